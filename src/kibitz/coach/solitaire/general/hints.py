"""Hints for any game. Each keeps to the plan that was made at the last step of progress."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from kibitz.coach.solitaire import reasons
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Hint, Verdict
from kibitz.coach.solitaire.general import fair_player, portfolio
from kibitz.coach.solitaire.general.fair_player import Line
from kibitz.coach.solitaire.looking_back import stretch
from kibitz.solitaire import DRAW, Move, Solitaire, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.unseen import imagined, is_all_known, unseen_cards

Position = TypeVar("Position", View, Board)
#: The latest wins that peeked, each with the game and the moves that led to its start.
_wins: deque[tuple[object, Line]] = deque(maxlen=64)


def fair_hint(game: Solitaire, seed: int, budget: Budget) -> Hint | None:
    """The game serves only to give views: the present one, and those since the last new card."""
    view = game.view()
    unseen = len(unseen_cards(view))
    games = stretch(game, lambda earlier: len(unseen_cards(earlier.view())) == unseen)
    views = [earlier.view() for earlier in games][::-1]
    line = _follow(views, game.moves, lambda then: fair_player.plan(then, seed), budget)
    if line == (DRAW,) and fair_player.is_free_look(view):
        return Hint(DRAW, reasons.FREE_LOOK)
    return reasons.explain(imagined(view), line, may_win=is_all_known(view)) if line else None


def fair_moves(view: View, seed: int) -> list[Move]:
    return list(fair_player.plan(view, seed))


def winning_hint(game: Solitaire, budget: Budget) -> Hint | Verdict:
    key, made = (game.rules, game.layout), tuple(game.moves)
    for known, line in reversed(list(_wins)):
        if known == key and line[: len(made)] == made:
            return reasons.explain(game.board, line[len(made) :], may_win=True)
    verdict, for_the_past = Verdict.WINNABLE, budget.share_of_time(0.5)
    boards = [earlier.board.copy() for earlier in stretch(game, lambda _: True)][::-1]

    def plan_for(board: Board) -> Line:
        nonlocal verdict
        found = portfolio.solve(board, budget if board is boards[-1] else for_the_past, True)
        verdict = found.verdict
        return found.moves

    if not (line := _follow(boards, made, plan_for, budget)):
        return verdict
    _wins.append((key, made + line))
    return reasons.explain(game.board, line, may_win=True)


def _follow(
    positions: Sequence[Position],
    made: Sequence[Move],
    plan_for: Callable[[Position], Line],
    budget: Budget,
) -> Line:
    """What is left of the plan in force at the last position.

    A plan is made at the first position, and again wherever the player left it. So the answer
    needs no memory of earlier hints, and yet agrees with them.
    """
    for_the_past, line = budget.share_of_time(0.4), Line()
    played = made[len(made) - len(positions) + 1 :]
    for position, move in zip(positions, played, strict=False):
        if not line and not for_the_past.is_over:
            line = plan_for(position)
        line = line[1:] if line[:1] == (move,) else ()
    return line or plan_for(positions[-1])
