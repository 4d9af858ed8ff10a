"""How `expert` does among three other bots, with the start rotating: rounds, and whole matches.

python benchmarks/expert.py [--rounds N] [--matches N] [--knockouts N] [--seed N] [--jobs N]

Matches are also played by the released `expert`, which ignores tokens. A count of 0 leaves a part
out. Without --seed, each run takes a fresh one.
"""

import argparse
import json
import os
import random
import tempfile
from pathlib import Path

from release import RELEASED, ROOT, source_of
from report import KIBITZ, row, run

from kibitz.study import Runner, study_ninety_nine

TARGETS = {"keeper": 0.24, "first-card": 0.137}


def rounds(count: int, seed: int, jobs: int) -> None:
    for rival, target in TARGETS.items():
        bots = ["expert", *[rival] * 3]
        result = study_ninety_nine(bots, count, seed=seed, rotate=True, runner=Runner(jobs))
        share = result.loss_shares[0]
        figure = f"{share.value:.2%} ± {100 * (share.high - share.value):.2f}"
        limit = f"at most {target:.1%}"
        row(f"rounds lost among three {rival}s", figure, limit, share.value <= target)
        row("  rounds a second", f"{result.rounds / result.seconds:,.0f}")


def matches_won(tree: Path, rules: str, count: int, seed: int, jobs: int) -> tuple[float, ...]:
    """Among three keepers: the share, and the ends of its 95% interval."""
    table = ["--bots", "expert,keeper", "--seats", 4, "--rotate", "--rules", rules]
    size = ["--matches", count, "--seed", seed, "--jobs", jobs]
    command = [*KIBITZ, "study", "ninety-nine", *table, *size, "--json"]
    result = json.loads(run(command, env=os.environ | {"PYTHONPATH": str(tree)}).stdout)
    return result["win_share"][0], *result["win_interval"][0]


def matches(count: int, seed: int, jobs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        then = matches_won(source_of(RELEASED, Path(folder)), "classic", count, seed, jobs)
    now = matches_won(ROOT / "src", "classic", count, seed, jobs)
    row("matches won among three keepers, as released", _interval(*then))
    row("  weighing tokens", _interval(*now), "wholly above that", now[1] > then[2])


def knockouts(count: int, seed: int, jobs: int) -> None:
    won = matches_won(ROOT / "src", "taiwanese", count, seed, jobs)
    row("games of taiwanese won among three keepers", _interval(*won), "above 25%", won[1] > 0.25)


def _interval(share: float, low: float, high: float) -> str:
    return f"{share:.2%} ± {50 * (high - low):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--matches", type=int, default=300_000)
    parser.add_argument("--knockouts", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    given = parser.parse_args()
    row("seed", str(given.seed))
    for part in (rounds, matches, knockouts):
        if count := getattr(given, part.__name__):
            part(count, given.seed, given.jobs)


if __name__ == "__main__":
    main()
