"""The general solver on one core: Microsoft's FreeCell deals, and Spider.

python benchmarks/general_solver.py freecell [--last 32000]
python benchmarks/general_solver.py spider [--deals 100]
"""

import argparse
import random
import shutil
import sys
from functools import cache
from statistics import mean
from time import process_time

import peers
import report

from kibitz import Solitaire, coach
from kibitz.solitaire import Move

FREECELL_SOLVER = "freecell-solver-range-parallel-solve"
#: The two solvers take turns at this many deals, so that both meet the same state of the machine.
TURN = 1_000
LOST_DEAL = 11_982


@cache
def single_moves(cards: int, cells: int, spaces: int) -> float:
    """To move a run a card at a time. What the cells cannot hold waits in a space."""
    if cards <= cells + 1:
        return 2 * cards - 1
    ways = [
        2 * single_moves(waiting, cells, spaces - 1)
        + single_moves(cards - waiting, cells, spaces - 1)
        for waiting in range(1, cards * bool(spaces))
    ]
    return min(ways, default=float("inf"))


def single_moves_in(game: Solitaire, win: tuple[Move, ...]) -> float:
    board, total = game.board.copy(), 0.0
    for move in win:
        empty = [place for place, pile in board.piles.items() if pile.is_empty()]
        spaces = sum(place.is_tableau and place != move.target for place in empty)
        total += single_moves(move.cards, sum(place in board.cells for place in empty), spaces)
        board.apply(move)
    return total


def freecell(last: int) -> None:
    if not shutil.which(FREECELL_SOLVER):
        sys.exit(f"{FREECELL_SOLVER} is not on PATH; Debian has it in freecell-solver-bin")
    ours, theirs, whole, lengths, not_won = [], [], [], [], {}
    for first in range(1, last + 1, TURN):
        numbers = range(first, min(first + TURN, last + 1))
        cost = report.run([FREECELL_SOLVER, first, numbers[-1], TURN, "-l", "lg"])
        theirs.append(1000 * cost.cpu_seconds / len(numbers))
        times = []
        for number in numbers:
            game = Solitaire("freecell", deal=number)
            found, timed = peers.ours(game, 60, shorten=False)
            times.append(timed.ms)
            if not found.moves:
                not_won[number] = found.verdict.value
            elif number % 16 == 1:
                began, win = process_time(), coach.solve(game).moves
                whole.append(1000 * (process_time() - began))
                lengths.append(single_moves_in(game, win))
        ours.append(mean(times))
    expected = {LOST_DEAL: "unwinnable"} if last >= LOST_DEAL else {}
    report.row("deals not won", str(not_won), str(expected), not_won == expected)
    ratio, low, high = peers.speed_ratio(theirs, ours)
    what = f"search, {mean(ours):.2f} against {mean(theirs):.2f} ms (95%: {low:.2f} to {high:.2f})"
    report.at_most(what, ratio, 2, "x")
    what = f"every 16th, shortened and replayed, {mean(whole):.1f} ms"
    report.at_most(what, mean(whole) / mean(theirs), 40, "x")
    report.at_most("single-card moves in those wins, mean", mean(lengths), 110)


def spider(numbers: range) -> None:
    for rules, target in (("spider-1", 99), ("spider-2", 90), ("spider-4", 60)):
        found = [peers.ours(Solitaire(rules, deal=n), 10, shorten=False)[1] for n in numbers]
        won = 100 * mean(each.verdict == "winnable" for each in found)
        what = f"{rules}: won in 10 s, of {len(numbers)} from {numbers.start}"
        report.at_least(what, won, target, "%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["freecell", "spider"])
    parser.add_argument("--last", type=int, default=32_000)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first", type=int, default=random.randrange(10**6, 10**9))
    asked = parser.parse_args()
    coach.prepare(rules="freecell")
    if asked.what == "freecell":
        freecell(asked.last)
    else:
        spider(range(asked.first, asked.first + asked.deals))


if __name__ == "__main__":
    main()
