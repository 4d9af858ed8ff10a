"""How often `expert` loses a round among three other bots, with the start rotating.

python benchmarks/expert.py [--rounds N] [--seed N]

Without --seed, each run takes a fresh one.
"""

import argparse
import random

from report import row

from kibitz.study import study_ninety_nine

TARGETS = {"keeper": 0.24, "first-card": 0.137}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    given = parser.parse_args()
    row("seed", str(given.seed))
    for rival, target in TARGETS.items():
        bots = ["expert", *[rival] * 3]
        result = study_ninety_nine(bots, given.rounds, seed=given.seed, rotate=True)
        share = result.loss_shares[0]
        figure = f"{share.value:.2%} ± {100 * (share.high - share.value):.2f}"
        row(
            f"rounds lost among three {rival}s",
            figure,
            f"at most {target:.1%}",
            share.value <= target,
        )
        row("  rounds a second, on all cores", f"{result.rounds / result.seconds:,.0f}")


if __name__ == "__main__":
    main()
