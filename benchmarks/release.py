"""Solving, replay and start-up for aces-out and Klondike, beside an earlier commit of ours.

python benchmarks/release.py [COMMIT]
"""

import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from statistics import median

import report

from kibitz import Solitaire, coach
from kibitz.solitaire import to_record
from kibitz.solitaire.rules import SHORTHAND_NAMES

ROOT = Path(__file__).resolve().parent.parent
RELEASED = "6bdbc4e"
DEALS, RUNS = range(7_001, 7_041), 21
_REPLAY = """
import json, sys, time
from kibitz.solitaire import from_record
records = json.load(sys.stdin)
start = time.process_time()
assert all(from_record(record).is_won for record in records)
print(time.process_time() - start)
"""
_SOLVE = """
import sys, time
from kibitz import Solitaire, coach
rules, shorten, first = sys.argv[1], sys.argv[2] == "True", int(sys.argv[3])
games = [Solitaire(rules, deal=number) for number in range(first, first + 200)]
coach.solve(Solitaire(rules, deal=1))
start = time.process_time()
for game in games:
    coach.solve(game, timeout=None, states=3_000_000, shorten=shorten)
print(time.process_time() - start)
"""


def won_records(rules: str) -> str:
    games = [Solitaire(rules, deal=number) for number in DEALS]
    wins = [(game, coach.solve(game).moves) for game in games]
    return json.dumps([to_record(game.replayed(moves)) for game, moves in wins if moves])


def source_of(commit: str, folder: Path) -> Path:
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder / "src"


def compare(
    what: str, command: list[str], typed: str, trees: list[Path], most: float, runs: int = RUNS
) -> None:
    """The two trees take turns, so that other load falls on both. The first turn warms caches."""

    def seconds(tree: Path) -> float:
        with tempfile.TemporaryDirectory() as home:
            cost = report.run(
                command, typed, env=os.environ | {"PYTHONPATH": str(tree), "KIBITZ_HOME": home}
            )
        return float(cost.stdout) if {_REPLAY, _SOLVE} & {*command} else cost.cpu_seconds

    _, *pairs = [[seconds(tree) for tree in trees] for _ in range(runs + 1)]
    now, then = (median(times) * 1000 for times in zip(*pairs, strict=True))
    report.at_most(f"{what}: {now:.0f} ms against {then:.0f} ms", now / then, most, "x")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        trees = [ROOT / "src", source_of(sys.argv[1] if sys.argv[1:] else RELEASED, Path(folder))]
        for tree in trees:
            subprocess.run([sys.executable, "-m", "compileall", "-q", tree], check=True)
        first = random.randrange(10**6, 10**9)
        for rules in SHORTHAND_NAMES:
            for shorten in (False, True):
                solve = [sys.executable, "-c", _SOLVE, rules, str(shorten), str(first)]
                what = f"200 deals from {first}, {rules}, {shorten=}"
                compare(what, solve, "", trees, 1, runs=3)
            compare(
                f"replay, {rules}", [sys.executable, "-c", _REPLAY], won_records(rules), trees, 1.5
            )
            start = [*report.KIBITZ, "solitaire", "--rules", rules, "--deal", "1"]
            compare(f"start-up, {rules}", start, "quit\n", trees, 1.2)


if __name__ == "__main__":
    main()
