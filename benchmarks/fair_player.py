"""The fair player's win rate, with no undo, on fresh deals or on a file of layouts."""

import argparse
import json
import random
from math import sqrt
from pathlib import Path
from statistics import mean
from time import process_time

import report

from kibitz import Solitaire, coach
from kibitz.solitaire import from_record
from kibitz.study.pool import ordered_map


def play(game: Solitaire) -> tuple[bool, float]:
    coach.prepare()
    started = process_time()
    return coach.play_fair(game).is_won, process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--rules", default="klondike-3")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=random.randrange(10**6, 10**9))
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    coach.prepare()
    if options.file:
        games = [from_record(json.loads(line)) for line in options.file.read_text().splitlines()]
    else:
        print(f"From deal {options.first}")
        games = [Solitaire(options.rules, deal=options.first + n) for n in range(options.deals)]
    wins, seconds = zip(*ordered_map(play, games, options.jobs), strict=True)
    rules, won = games[0].rules.name, 100 * mean(wins)
    what = f"{rules}: won, of {len(wins):,} (± {1.96 * sqrt(won * (100 - won) / len(wins)):.1f})"
    if rules == "klondike-3":
        report.at_least(what, won, 48, "%")
    else:
        report.row(what, f"{won:.1f}%")
    report.at_most("CPU time a game, mean", mean(seconds), 3, " s")
    report.at_most("CPU time a game, longest", max(seconds), 3, " s")


if __name__ == "__main__":
    main()
