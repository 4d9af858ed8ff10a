"""Finds the move that lost a game. A lost game stays lost, so a binary search does it."""

from itertools import pairwise, takewhile
from threading import Event

from kibitz.cards.phrase import Phrase
from kibitz.coach.solitaire.blame import better_move, judge
from kibitz.coach.solitaire.budget import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Budget
from kibitz.coach.solitaire.compiling import prepare, prepare_engines
from kibitz.coach.solitaire.engines import GENERAL
from kibitz.coach.solitaire.findings import Outcome, Review, Verdict
from kibitz.coach.solitaire.solver import best_line, solve_board
from kibitz.solitaire import DRAW, RECYCLE, Move, Solitaire, words
from kibitz.text import count

_FIRST_STATES = 50_000
_STATES_FOR_THE_BEST = 1_000_000
#: Undecided positions to put up with, before every position gets more states.
_PATIENCE = 3


def review(
    game: Solitaire,
    *,
    timeout: float | None = DEFAULT_SECONDS,
    memory_mb: int = DEFAULT_MEMORY_MB,
    cancel: Event | None = None,
) -> Review:
    """Where the game stopped being winnable, if it did. The game is not changed."""
    prepare(rules=game.rules)
    budget, made = Budget.starting_now(timeout, None, memory_mb, cancel), game.moves_made
    if game.is_won:
        summary = f"You won in {count(made, 'move')}, so no move lost this game."
        return Review(Outcome.WON, (Verdict.WINNABLE,) * (made + 1), summary)
    walker = game.copy()
    winnable, lost, win = _narrow(walker, budget)
    timeline = (
        *[Verdict.WINNABLE] * (winnable + 1),
        *[Verdict.UNKNOWN] * (lost - winnable - 1),
        *[Verdict.UNWINNABLE] * (made + 1 - lost),
    )
    if winnable == made:
        return Review(Outcome.STILL_WINNABLE, timeline, "This game can still be won.")
    if lost == 0:
        summary = "This deal was never winnable: no play could have won it." + _best(game, budget)
        return Review(Outcome.NEVER_WINNABLE, timeline, summary)
    if lost > winnable + 1:
        return Review(Outcome.UNDECIDED, timeline, _undecided(winnable, lost, made))
    _go_to(walker, winnable)
    view, played = walker.view(), game.moves[winnable]
    better = better_move(walker, played, win[0], budget)
    blame, why = judge(view, played, better)
    advice = words.instruction(view, better) + _aim(walker, better, win)
    summary = Phrase(
        "Move {lost} lost the game: you chose to {played}. To keep it winnable, {advice}. {why}",
        lost=lost,
        played=words.instruction(view, played),
        advice=advice,
        why=why,
    )
    return Review(Outcome.LOST_BY_MOVE, timeline, summary, lost, better, blame, advice, why)


def _best(game: Solitaire, budget: Budget) -> str:
    prepare_engines([GENERAL])
    best = best_line(game.replayed(()).board, budget.with_states(_STATES_FOR_THE_BEST))
    got = game.copy().view().cleared
    most = count(max(best.cleared or 0, got), "card")
    found = "" if best.proved else " that the coach found"
    return f" The best{found} was {most}, and you got {got}."


def _narrow(game: Solitaire, budget: Budget) -> tuple[int, int, tuple[Move, ...]]:
    """The last position proved winnable, the first proved lost, and a win from the former."""
    made, states = game.moves_made, _FIRST_STATES
    winnable, lost = -1, made + 1
    win: tuple[Move, ...] = ()
    undecided: list[int] = []
    is_out_of_memory = True
    while lost > winnable + 1 and not budget.is_over:
        at = _next_probe(winnable, lost, made, undecided)
        if at is None:
            if is_out_of_memory:
                break
            states, undecided, is_out_of_memory = states * 6, [], True
            continue
        _go_to(game, at)
        solution = solve_board(game.board, budget.with_states(states), shorten=True)
        if solution.verdict is Verdict.WINNABLE:
            winnable, win = at, solution.moves
        elif solution.verdict is Verdict.UNWINNABLE:
            lost = at
        else:
            undecided.append(at)
            is_out_of_memory &= solution.states < states
    return winnable, lost, win


def _next_probe(winnable: int, lost: int, made: int, undecided: list[int]) -> int | None:
    """The two ends first, then the middle of the widest stretch not yet tried."""
    marks = [winnable, *sorted(at for at in undecided if winnable < at < lost), lost]
    if len(marks) - 2 >= _PATIENCE:
        return None
    for end in (made, 0):
        if winnable < end < lost and end not in marks:
            return end
    low, high = max(pairwise(marks), key=lambda gap: gap[1] - gap[0])
    return (low + high) // 2 if high > low + 1 else None


def _go_to(game: Solitaire, moves_made: int) -> None:
    game.rewind(moves_made)
    while game.moves_made < moves_made:
        game.redo()


def _aim(game: Solitaire, better: Move, win: tuple[Move, ...]) -> str:
    """A draw says little by itself, so the move that it leads to is named as well."""
    if better not in (DRAW, RECYCLE) or better != win[0] or not game.variant.draws_to_waste:
        return ""
    game = game.copy()
    for move in takewhile(lambda move: move in (DRAW, RECYCLE), win):
        game.push(move)
    wanted = next(move for move in win if move not in (DRAW, RECYCLE))
    return ", and go on until you can " + words.instruction(game.view(), wanted)


def _undecided(winnable: int, lost: int, made: int) -> str:
    known = []
    if winnable >= 0:
        known.append(f"winnable {f'after move {winnable}' if winnable else 'at the deal'}")
    if lost <= made:
        known.append(f"lost after move {lost}")
    facts = f" The game was {' and '.join(known)}." if known else ""
    return f"The coach could not decide this game within its limits.{facts}"
