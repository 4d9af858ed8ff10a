"""`kibitz ninety-nine` from start to exit, beside a Python that only imports Typer.

python benchmarks/startup.py
"""

import sys
from pathlib import Path
from statistics import median

import report

RUNS = 25


def main() -> None:
    demo = [Path(sys.executable).with_name("kibitz"), "ninety-nine"]
    bare = [sys.executable, "-c", "import typer"]
    # Taking turns spreads any other load on the machine over both. The first pair warms the caches.
    _, *pairs = [(report.run(demo), report.run(bare)) for _ in range(RUNS + 1)]
    ours, theirs = (median(cost.seconds for cost in costs) for costs in zip(*pairs, strict=True))
    report.row("kibitz ninety-nine, median", f"{ours * 1000:.0f} ms")
    report.row('python -c "import typer", median', f"{theirs * 1000:.0f} ms")
    report.at_most("ratio", ours / theirs, 3, "x")
    report.at_most("peak memory", max(cost.peak_mb for cost, _ in pairs), 60, " MB")


if __name__ == "__main__":
    main()
