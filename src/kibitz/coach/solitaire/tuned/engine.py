"""The `Engine` for aces-out and Klondike."""

from time import perf_counter

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Solution, Verdict
from kibitz.coach.solitaire.tuned import fair_player, searches
from kibitz.coach.solitaire.tuned.ease import ease
from kibitz.coach.solitaire.tuned.fair_player import chance, odds_after
from kibitz.coach.solitaire.tuned.packing import pack
from kibitz.coach.solitaire.tuned.plans import carry_out, shortened
from kibitz.coach.solitaire.tuned.portfolio import decide
from kibitz.coach.solitaire.tuned.short_wins import short_win
from kibitz.coach.solitaire.tuned.ways import ways
from kibitz.solitaire import Solitaire
from kibitz.solitaire.board import Board

__all__ = [
    "POOL",
    "REVIEW_STATES",
    "chance",
    "ease",
    "odds_after",
    "solve",
    "ways",
]
POOL = 15
REVIEW_STATES = 30_000_000


def solve(board: Board, budget: Budget, shorten: bool) -> Solution:
    started = perf_counter()
    deal, root = pack(board)
    found, steps, states = decide(deal, root, budget)
    ms = (perf_counter() - started) * 1000
    if found is not Verdict.WINNABLE:
        return Solution(found, (), states, ms)
    if shorten:
        steps = short_win(board, steps) if deal.is_klondike else shortened(deal, root, steps)
    moves = tuple(carry_out(replay := board.copy(), steps))
    if not replay.is_won:
        raise AssertionError("the search claimed a win that does not replay")
    return Solution(found, moves, states, ms)


def exercise_solver() -> None:
    for rules in ("aces-out", "klondike-1"):
        deal, state = pack(Solitaire(rules, deal=1).board)
        search = searches.start(deal, state, 2**22)
        search.advance(1)
        search.grow()
        shortened(deal, state, [])
    short_win(Solitaire("klondike-1", deal=1).board, [])
    ease(Solitaire("klondike-1", deal=1))


def exercise_player() -> None:
    fair_player.exercise(Solitaire("klondike-1", deal=1).view())
