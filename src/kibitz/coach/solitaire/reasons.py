"""Why a hinted move helps, in a sentence."""

from collections.abc import Sequence

from kibitz.cards import Card
from kibitz.coach.solitaire.findings import Hint, Verdict
from kibitz.coach.solitaire.wording import named
from kibitz.solitaire import DRAW, RECYCLE, Move
from kibitz.solitaire.board import Board
from kibitz.text import count

FREE_LOOK = "Look through the stock before you commit: it comes round again unchanged."
NO_WIN = {
    Verdict.UNWINNABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "No win was found in time, so this hint does not peek.",
}


def explain(board: Board, plan: Sequence[Move], may_win: bool) -> Hint:
    """The first move of a plan, what it does, and where the plan leads.

    Unless `may_win`, the board holds guesses, so nothing is said of what a new card will be.
    """
    trial, variant, first = board.copy(), board.variant, plan[0]
    purpose, goal = "", ""
    for number, move in enumerate(plan):
        is_play = move not in (DRAW, RECYCLE)
        if is_play and not purpose:
            purpose = _purpose(trial, move, after_draws=number > 0 and variant.draws_to_waste)
        transfers = trial.apply(move)
        if move == DRAW and not variant.draws_to_waste:
            purpose, goal = purpose or "It deals a new row", "to deal the next row"
        elif move == DRAW and trial.pass_number == 1:
            goal = "to see the next card" + "s" * (variant.draw > 1)
        for turned in (each.source for each in transfers if each.way == "turn-up"):
            goal = f"to turn up a card in {turned.label}"
    if may_win and trial.is_won:
        rest = f"wins in {count(len(plan), 'move')}"
        return Hint(first, purpose + f", on a line that {rest}." if plan[1:] else "It wins.")
    cleared = board.cards_left - trial.cards_left
    if not may_win and not goal and len(plan) == 1:
        return Hint(first, purpose + ".")
    if may_win or not goal:
        more = count(cleared, "more card")
        return Hint(first, "No win is in sight. " + purpose + f", on a line that clears {more}.")
    if list(plan) == [DRAW]:
        turning = f"drawing {goal}" if variant.draws_to_waste else "dealing the next row"
        return Hint(DRAW, f"Nothing on the table is better than {turning}.")
    purpose = purpose or "It turns the stock"
    if plan[1:] and cleared > 1 and variant.goal in ("neighbours", "pairs"):
        return Hint(first, purpose + f": {len(plan)} moves clear {cleared} cards, up to a new one.")
    return Hint(first, purpose + (f": the first of {len(plan)} moves {goal}." if plan[1:] else "."))


def _purpose(board: Board, move: Move, after_draws: bool) -> str:
    source, goal = move.source, board.variant.goal
    cards = move.cards if source.is_tableau else 1
    *left, lifted = board.piles[source].snapshot().stack[: 1 - cards or None]
    card, top = named(lifted), board.piles[move.target].top()
    if goal == "pairs":
        pair = card if move.target.is_foundation or top is None else card + " and " + named(top)
        if after_draws:
            return "It heads for " + pair
        return "That card needs no partner" if move.target.is_foundation else "It makes a pair"
    if after_draws:
        return "It heads for " + card + ", which goes " + _landing(move, top)
    hidden = len(board.piles[source].snapshot().queue)
    if hidden and not left:
        which = "the last face-down card" if hidden == 1 else f"one of {hidden} face-down cards"
        return f"It turns up {which} in {source.label}"
    if move.target.is_foundation:
        return "It gets " + card + " home"
    if goal == "neighbours":
        return "It frees " + named(left[-1]) if left else "It takes a card off the table"
    if source.is_tableau:
        return "It frees " + named(left[-1]) if left else f"It empties {source.label}"
    if source.kind == "cell":
        return f"It frees the cell {source.label}"
    return "It brings " + card + f" {'back ' * source.is_foundation}into play"


def _landing(move: Move, top: Card | None) -> str:
    if move.target.is_foundation:
        return "home"
    return (
        "on " + named(top)
        if top
        else "in a space"
        if move.target.is_tableau
        else f"to {move.target.label}"
    )
