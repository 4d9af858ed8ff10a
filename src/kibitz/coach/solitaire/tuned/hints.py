"""Hints for aces-out and Klondike. Each keeps to the plan made at the last step of progress."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from kibitz.coach.solitaire import reasons
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Hint, Verdict
from kibitz.coach.solitaire.looking_back import stretch
from kibitz.coach.solitaire.tuned import fair_player
from kibitz.coach.solitaire.tuned.packing import pack
from kibitz.coach.solitaire.tuned.plans import Plan, carry_out, shortened
from kibitz.coach.solitaire.tuned.portfolio import decide
from kibitz.coach.solitaire.tuned.routine import homeward_move, routine_move
from kibitz.solitaire import Move, Solitaire, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.unseen import imagined, unseen_cards

Position = TypeVar("Position", View, Board)
#: The latest plans that peeked. A plan already in hand saves solving each position again.
_winning_plans: deque[tuple[object, Plan]] = deque(maxlen=64)


def winning_hint(game: Solitaire, budget: Budget) -> Hint | Verdict:
    verdict, steps = _winning_steps(game, budget)
    return _explain(game.board, steps, True) if verdict is Verdict.WINNABLE else verdict


def fair_hint(game: Solitaire, seed: int, budget: Budget) -> Hint | None:
    """The game serves only to give views: the present one, and those since the last new card."""
    view = game.view()
    if routine := routine_move(view):
        return routine
    unseen = len(unseen_cards(view))
    games = stretch(game, lambda earlier: len(unseen_cards(earlier.view())) == unseen)
    views = [earlier.view() for earlier in games][::-1]
    steps = _follow(views, imagined, lambda then: _fair_plan(then, seed), budget.share_of_time(0.5))
    if steps:
        return _explain(imagined(view), steps, not unseen)
    return homeward_move(view)


def fair_moves(view: View, seed: int) -> list[Move]:
    if routine := routine_move(view):
        return [routine.move]
    if steps := _fair_plan(view, seed).steps:
        return list(carry_out(imagined(view), steps))
    return [last.move] if (last := homeward_move(view)) else []


def _explain(board: Board, steps: Sequence[int], may_win: bool) -> Hint:
    return reasons.explain(board, list(carry_out(board.copy(), steps)), may_win)


def _fair_plan(view: View, seed: int) -> Plan:
    ways = fair_player.ways(view, seed)
    return Plan(*fair_player.starting_point(view), ways[0].steps if ways else ())


def _winning_steps(game: Solitaire, budget: Budget) -> tuple[Verdict, Sequence[int]]:
    key, now = (game.rules, game.layout), pack(game.board)[1]
    for known, plan in reversed(list(_winning_plans)):
        if known == key and (steps := plan.rest_from(now)):
            return Verdict.WINNABLE, steps
    verdict, for_the_past = Verdict.WINNABLE, budget.share_of_time(0.5)

    def plan_for(board: Board) -> Plan:
        nonlocal verdict
        deal, root = pack(board)
        verdict, steps, _ = decide(deal, root, budget if root == now else for_the_past)
        _winning_plans.append((key, plan := Plan(deal, root, shortened(deal, root, steps))))
        return plan

    unmoved = _unmoved(game.board)
    games = stretch(game, lambda earlier: _unmoved(earlier.board) == unmoved)
    boards = [earlier.board.copy() for earlier in games][::-1]
    steps = _follow(boards, lambda board: board, plan_for, for_the_past)
    return verdict, steps


def _follow(
    positions: Sequence[Position],
    board_of: Callable[[Position], Board],
    plan_for: Callable[[Position], Plan],
    budget: Budget,
) -> Sequence[int]:
    """The steps left of the plan in force at the last position.

    A plan is made at the first position, and again wherever the player left it. So the answer
    needs no memory of earlier hints, and yet agrees with them.
    """
    plan: Plan | None = None
    steps: Sequence[int] = ()
    planned_for = None
    for position in positions:
        if budget.is_over and position is not positions[-1]:
            continue
        state = pack(board_of(position))[1]
        steps = plan.rest_from(state) if plan else ()
        if not steps and (state[:7] != planned_for or position is positions[-1]):
            plan, planned_for = plan_for(position), state[:7]
            steps = plan.steps
    return steps


def _unmoved(board: Board) -> int:
    """The cards face down or in the stock and waste. No move puts one back."""
    face_down = sum(len(pile.queue) for pile in board.tableaus.values())
    return face_down + len(board.stock.stack) + len(board.waste.stack)
