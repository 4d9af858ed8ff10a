"""Hints, reviews and graded deals, on fresh deals, with a simple player at the table."""

import argparse
import random
from collections.abc import Callable
from statistics import mean, median
from time import perf_counter

import report

from kibitz import Solitaire, coach
from kibitz.solitaire import DRAW, RECYCLE, Move, Place, View
from kibitz.solitaire.rules import SHORTHAND_NAMES


def greed(view: View, move: Move) -> int:
    """Home first, then digging into a pile, then the waste, then the stock."""
    if move in (DRAW, RECYCLE):
        return 1
    if move.target.is_foundation:
        return 6
    if move.source is Place.WASTE:
        # Where runs cannot move, a card from the waste is in the way, so it must be of use.
        return 3 * (view.rules.runs_move or helps_to_dig(view, move))
    if not move.source.is_tableau:
        return 0
    source, target = (view.tableau[int(place[1])] for place in (move.source, move.target))
    is_whole, is_clear = move.cards == len(source.face_up), not target.face_down
    if is_whole and not source.face_down:
        return 5 * (bool(target.face_up) and (is_clear or view.rules.runs_move))
    if is_whole:
        return 5 if target.face_up else 2
    digs = source.face_down > 0 and is_clear and not view.rules.runs_move
    return digs * (4 if target.face_up else 2)


def helps_to_dig(view: View, move: Move) -> bool:
    roots = [c.face_up[0] for c in view.tableau if len(c.face_up) == 1]
    card, lands_on_a_card = view.leading_card(move), bool(view.face_up(move.target))
    return lands_on_a_card and any(view.rules.fits_tableau(root, card) for root in roots)


def play_greedily(game: Solitaire, before_move: Callable[[Solitaire], object] = id) -> Solitaire:
    """The reference player. It shares no code with the grading, and stops after an idle pass."""
    idle_recycles = 0
    while idle_recycles < 2 and (view := game.view()).legal_moves:
        move = max(view.legal_moves, key=lambda move: greed(view, move))
        if not greed(view, move):
            break
        before_move(game)
        game.push(move)
        idle_recycles = idle_recycles + (move == RECYCLE) if move in (DRAW, RECYCLE) else 0
    return game


def timed(times: list[float], call: Callable[..., object], **options: bool) -> Callable[..., None]:
    def run(game: Solitaire) -> None:
        started = perf_counter()
        call(game, **options)
        times.append(perf_counter() - started)

    return run


def measure_advice(rules: str, deals: range) -> None:
    hints: dict[str, list[float]] = {"fair hint": [], "peeking hint": []}
    reviews: list[float] = []
    asks = [timed(times, coach.hint, peek=name != "fair hint") for name, times in hints.items()]

    def ask_now_and_then(game: Solitaire) -> None:
        if random.random() < 0.1:
            random.choice(asks)(game)

    for deal in deals:
        game = play_greedily(Solitaire(rules, deal=deal), ask_now_and_then)
        if not game.is_won:
            timed(reviews, coach.review)(game)
    for name, times in hints.items():
        report.at_most(f"{rules}: {name}, median of {len(times)}", median(times), 0.2, " s")
        report.at_most(f"{rules}: {name}, slowest", max(times), 2, " s")
    report.at_most(f"{rules}: review, median of {len(reviews)} losses", median(reviews), 1, " s")


def measure_grades(rules: str, deals: int) -> None:
    rates = [
        mean(
            play_greedily(Solitaire(rules, deal=coach.winnable_deal(rules, grade))).is_won
            for _ in range(deals)
        )
        for grade in coach.GRADES
    ]
    figure, falls = ", ".join(f"{rate:.0%}" for rate in rates), rates[0] > rates[1] > rates[2]
    report.row(f"{rules}: greedy wins on easy, medium, hard", figure, "falling", falls)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for hints and reviews")
    parser.add_argument("--graded", type=int, default=200, help="deals of each grade")
    options = parser.parse_args()
    coach.prepare()
    first = random.randrange(10**6, 10**9)
    for rules in SHORTHAND_NAMES:
        if options.games:
            measure_advice(rules, range(first, first + options.games))
        if options.graded:
            measure_grades(rules, options.graded)


if __name__ == "__main__":
    main()
