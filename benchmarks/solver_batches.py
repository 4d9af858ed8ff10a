"""`kibitz solve` as a whole command: its memory over long batches, and its use of two cores."""

import argparse
import random

import report

from kibitz import coach

#: Hard enough to fill the largest table that the default limit allows.
TABLE_FILLERS = (("aces-out", 222), ("klondike-3", 43))


def solve(rules: str, deals: str, *flags: object) -> report.Cost:
    return report.run(
        [*report.KIBITZ, "solve", "--rules", rules, "--deal", deals, "--json", *flags]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000, help="in the longer batch")
    parser.add_argument("--first", type=int, default=random.randrange(10**6, 10**9))
    options = parser.parse_args()
    coach.prepare()
    for rules, deal in TABLE_FILLERS:
        peak = solve(rules, str(deal), "--timeout", 60).peak_mb
        report.at_most(f"peak memory on a very hard deal, {rules}", peak, 512, " MB")
    # A budget of states gives every run the same work, and the same largest table.
    first, limit = options.first, ("--states", 300_000)
    short = solve("klondike-3", f"{first}..{first + options.deals // 10 - 1}", *limit, "--jobs", 1)
    deals = f"{first}..{first + options.deals - 1}"
    one, two = (solve("klondike-3", deals, *limit, "--jobs", jobs) for jobs in (1, 2))
    report.row("peak memory, short and long batch", f"{short.peak_mb:.0f}, {one.peak_mb:.0f} MB")
    report.at_most("memory over a batch ten times longer", one.peak_mb / short.peak_mb, 1.1, "x")
    report.row("seconds on one core and on two", f"{one.seconds:.1f}, {two.seconds:.1f}")
    report.at_least("two cores / one", one.seconds / two.seconds, 1.8, "x")


if __name__ == "__main__":
    main()
