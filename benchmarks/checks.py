"""`kibitz check` from start to exit, on our own classes and on each faulty one in the tests.

python benchmarks/checks.py
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import report

sys.path.append(str(Path(__file__).parent.parent))
from tests.classroom.faulty import FAULTS
from tests.classroom.handed_in import hand_in

OURS = {"ring": "CircularDoublyLinkedList", "stack": "Stack", "queue": "Queue"}
FEW_CALLS, SECONDS = 8, 5


def check(kind: str, spec: str) -> tuple[bool, int, float]:
    start = perf_counter()
    done = subprocess.run([*report.KIBITZ, "check", kind, spec, "--json"], capture_output=True)
    found = json.loads(done.stdout)
    return found["passed"], len(found["calls"]), perf_counter() - start


def main() -> None:
    ours = [check(kind, f"kibitz.structures:{name}") for kind, name in OURS.items()]
    with TemporaryDirectory() as folder:
        faulty = [
            check(kind, hand_in(Path(folder), kind, *edits)) for kind, _, edits in FAULTS.values()
        ]
    found = zip(FAULTS.values(), faulty, strict=True)
    lengths = [calls for fault, (_, calls, _) in found if fault.calls <= FEW_CALLS]
    report.at_least("our classes that pass", sum(passed for passed, *_ in ours), len(ours))
    report.at_least("faults caught", sum(not passed for passed, *_ in faulty), len(FAULTS))
    report.at_most(f"most calls, of the {len(lengths)} that few can show", max(lengths), FEW_CALLS)
    report.at_most("slowest check that passes", max(seconds for *_, seconds in ours), SECONDS, " s")
    report.at_most(
        "slowest check that fails", max(seconds for *_, seconds in faulty), SECONDS, " s"
    )


if __name__ == "__main__":
    main()
