"""Rounds of Ninety-Nine a second, on one core and two, and the memory of a long study.

    python benchmarks/simulation.py --baseline PROGRAM

PROGRAM is a C simulation of four first-card bots that takes a number of rounds and prints JSON with
`loss_share` and `seconds`. It and a one-core study take turns. Both are timed in CPU seconds
without start-up, and the ratio is the median over the turns.
"""

import argparse
import json
from statistics import median
from time import process_time

from report import KIBITZ, at_least, at_most, row, run

from kibitz.study import Runner, study_ninety_nine


def study(rounds: int, jobs: int) -> tuple[dict, float]:
    cost = run([*KIBITZ, "study", "ninety-nine", "--rounds", rounds, "--jobs", jobs, "--json"])
    return json.loads(cost.stdout), cost.peak_mb


def study_here(rounds: int) -> dict:
    began = process_time()
    result = study_ninety_nine(games=rounds, runner=Runner(jobs=1))
    return result.to_json() | {"seconds": process_time() - began}


def beside_baseline(program: str, rounds: int, turns: int) -> None:
    pairs = [(study_here(rounds), json.loads(run([program, rounds]).stdout)) for _ in range(turns)]
    for at, name in enumerate(("kibitz", "the C baseline")):
        speed = rounds / median(pair[at]["seconds"] for pair in pairs)
        row(f"{name}, rounds a second on one core", f"{speed:,.0f}")
    ratio = median(theirs["seconds"] / ours["seconds"] for ours, theirs in pairs)
    at_least("speed / the C baseline's", ratio, 1, "x")
    ours, theirs = (result["loss_share"] for result in pairs[0])
    gap = max(abs(one - other) for one, other in zip(ours, theirs, strict=True))
    three_deviations = 3 * (2 * 0.25 * 0.75 / rounds) ** 0.5 + 0.00005  # It prints four places.
    at_most("largest gap between the loss shares", 100 * gap, 100 * three_deviations, " points")


def at_scale(rounds: int) -> None:
    _, short_peak = study(rounds // 10, 2)
    (one, _), (two, long_peak) = study(rounds, 1), study(rounds, 2)
    at_least("two cores / one", one["seconds"] / two["seconds"], 1.8, "x")
    row("the same result on both", "", "", one["losses"] == two["losses"])
    row(f"peak memory of a process, {rounds // 10:,} rounds", f"{short_peak:.0f} MB")
    at_most(f"the same at {rounds:,} rounds, over that", long_peak / short_peak, 1.05, "x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="PROGRAM")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--long", type=int, default=100_000_000, help="0 leaves the long runs out")
    given = parser.parse_args()
    study_here(1)  # Compile.
    if given.baseline:
        beside_baseline(given.baseline, 10_000_000, given.turns)
    if given.long:
        at_scale(given.long)


if __name__ == "__main__":
    main()
