"""The next move. A hint follows a plan, so that taking hint after hint never goes in a circle."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from threading import Event
from typing import TypeVar

from kibitz.coach.solitaire import fair_player, reasons
from kibitz.coach.solitaire.budget import DEFAULT_MEMORY_MB, Budget
from kibitz.coach.solitaire.compiling import prepare
from kibitz.coach.solitaire.findings import Hint, Verdict
from kibitz.coach.solitaire.known import known_rules
from kibitz.coach.solitaire.packing import card_set, pack
from kibitz.coach.solitaire.plans import Plan, carry_out, shortened
from kibitz.coach.solitaire.portfolio import decide
from kibitz.coach.solitaire.routine import homeward_move, routine_move
from kibitz.kernels.solitaire.state import UNLIMITED
from kibitz.solitaire import Solitaire, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.unseen import imagined, unseen_cards

Position = TypeVar("Position", View, Board)
HINT_SECONDS = 1.5
#: With every card seen, the fair player solves the game, within this many states.
_ENDGAME_STATES = 1_000_000
_LONGEST_LOOK_BACK = 300
#: The latest plans that peeked. A plan already in hand saves solving each position again.
_winning_plans: deque[tuple[object, Plan]] = deque(maxlen=64)


def hint(
    game: Solitaire,
    *,
    peek: bool = False,
    seed: int = 0,
    timeout: float | None = HINT_SECONDS,
    memory_mb: int = DEFAULT_MEMORY_MB,
    cancel: Event | None = None,
) -> Hint | None:
    """The next move and why; None if the game is won or no useful move is left.

    Unless `peek` is set, it depends only on cards that the player has seen, and on `seed`.
    """
    known_rules(game.rules)
    prepare()
    budget = Budget.starting_now(timeout, None, memory_mb, cancel)
    if game.is_won:
        return None
    game = game.copy()  # Judging a move lifts cards, which another thread must not see.
    if not peek:
        return fair_hint(game, seed, budget)
    verdict, steps = _winning_steps(game, budget.share_of_time(0.85))
    if verdict is Verdict.WINNABLE:
        return reasons.explain(game.board, steps, wins=True)
    fallback = fair_hint(game, seed, budget)
    return fallback and Hint(fallback.move, f"{reasons.NO_WIN[verdict]} " + fallback.reason)


def fair_hint(game: Solitaire, seed: int, budget: Budget) -> Hint | None:
    """The game serves only to give views: the present one, and those since the last new card."""
    view = game.view()
    if routine := routine_move(view):
        return routine
    unseen = len(unseen_cards(view))
    games = _stretch(game, lambda earlier: len(unseen_cards(earlier.view())) == unseen)
    views = [earlier.view() for earlier in games][::-1]
    steps = _follow(views, imagined, lambda then: _fair_plan(then, seed), budget.share_of_time(0.5))
    if steps:
        return reasons.explain(imagined(view), steps, wins=not unseen)
    return homeward_move(view)


def play_fair(game: Solitaire, *, seed: int = 0) -> Solitaire:
    """A copy of the game, played on as the fair hints would play it, with no undo, to its end."""
    known_rules(game.rules)
    prepare()
    game = game.copy()
    while not game.is_won:
        view = game.view()
        if routine := routine_move(view):
            game.push(routine.move)
        elif steps := _fair_plan(view, seed).steps:
            for move in carry_out(imagined(view), steps):
                game.push(move)
        elif last := homeward_move(view):
            game.push(last.move)
        else:
            break
    return game


@lru_cache(maxsize=256)
def _fair_plan(view: View, seed: int) -> Plan:
    deal, root = pack(imagined(view))
    if None in view.stock:  # Until the stock has been seen, the place in it always matters.
        root = root._replace(recycles=min(root.recycles, UNLIMITED - 1))
    if unseen := card_set(unseen_cards(view)):
        return Plan(deal, root, fair_player.choose(deal, root, unseen, seed))
    steps = decide(deal, root, Budget(states=_ENDGAME_STATES)).steps
    return Plan(deal, root, shortened(deal, root, steps))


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
    games = _stretch(game, lambda earlier: _unmoved(earlier.board) == unmoved)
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


def _stretch(game: Solitaire, is_alike: Callable[[Solitaire], bool]) -> Iterator[Solitaire]:
    """The game as it stands, then as it stood a move earlier, and so on while it is alike."""
    earlier = game.copy()
    yield earlier
    while earlier.moves_made % _LONGEST_LOOK_BACK:
        earlier.undo()
        if not is_alike(earlier):
            return
        yield earlier


def _unmoved(board: Board) -> int:
    """The cards face down or in the stock and waste. No move puts one back."""
    face_down = sum(len(pile.queue) for pile in board.tableaus.values())
    return face_down + len(board.stock.stack) + len(board.waste.stack)
