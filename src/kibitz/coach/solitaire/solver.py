"""The exact solver's front door."""

from threading import Event
from time import perf_counter

from kibitz.coach.solitaire.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Budget
from kibitz.coach.solitaire.compiling import prepare
from kibitz.coach.solitaire.findings import Solution, Verdict
from kibitz.coach.solitaire.known import known_rules
from kibitz.coach.solitaire.packing import pack
from kibitz.coach.solitaire.plans import carry_out, shortened
from kibitz.coach.solitaire.portfolio import decide
from kibitz.solitaire import Solitaire
from kibitz.solitaire.board import Board


def solve(
    game: Solitaire,
    *,
    timeout: float | None = DEFAULT_SECONDS,
    states: int | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    shorten: bool = True,
    cancel: Event | None = None,
) -> Solution:
    """Whether the game can be won from where it stands, with every card known, and how.

    The verdict is unknown if a limit is reached or `cancel` is set. The game is not changed.
    """
    known_rules(game.rules)
    prepare()
    return solve_board(game.board, Budget.starting_now(timeout, states, memory_mb, cancel), shorten)


def solve_board(board: Board, budget: Budget, shorten: bool = False) -> Solution:
    started = perf_counter()
    deal, root = pack(board)
    verdict, steps, states = decide(deal, root, budget)
    ms = (perf_counter() - started) * 1000
    if verdict is not Verdict.WINNABLE:
        return Solution(verdict, (), states, ms)
    replay = board.copy()
    moves = tuple(carry_out(replay, shortened(deal, root, steps) if shorten else steps))
    if not replay.is_won:
        raise AssertionError("the search claimed a win that does not replay")
    return Solution(verdict, moves, states, ms)
