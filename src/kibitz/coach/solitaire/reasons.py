"""Why a hinted move helps, in a sentence."""

from collections.abc import Sequence

from kibitz.cards import Card
from kibitz.coach.solitaire.findings import Hint, Verdict
from kibitz.coach.solitaire.plans import carry_out
from kibitz.coach.solitaire.wording import named
from kibitz.solitaire import DRAW, RECYCLE, Move
from kibitz.solitaire.board import Board
from kibitz.text import count

NO_WIN = {
    Verdict.UNWINNABLE: "This game can no longer be won.",
    Verdict.UNKNOWN: "No win was found in time, so this hint does not peek.",
}


def explain(board: Board, steps: Sequence[int], wins: bool) -> Hint:
    """The first move of a plan, what it does, and where the plan leads."""
    trial = board.copy()
    moves, purpose, goal = [], "", "to see the next card" + "s" * (board.rules.draw > 1)
    for move in carry_out(trial, steps):
        moves.append(move)
        if move not in (DRAW, RECYCLE):
            purpose = purpose or _purpose(trial, move, after_draws=len(moves) > 1)
            if _turns_a_card(trial, move):
                goal = f"to turn up a card in {move.source.label}"
    if wins:
        rest = f"wins in {count(len(moves), 'move')}"
        return Hint(moves[0], purpose + f", on a line that {rest}." if moves[1:] else "It wins.")
    if moves == [DRAW]:
        return Hint(DRAW, f"Nothing on the table is better than drawing {goal}.")
    if moves[1:]:
        return Hint(moves[0], purpose + f": the first of {len(moves)} moves {goal}.")
    return Hint(moves[0], purpose + ".")


def _purpose(board: Board, move: Move, after_draws: bool) -> str:
    card, left = (
        named(board.leading_card(move)),
        tuple(board.piles[move.source].stack)[: -move.cards],
    )
    top = board.piles[move.target].top()
    if after_draws:
        return "It heads for " + card + ", which goes " + _landing(move, top)
    if _turns_a_card(board, move):
        hidden = len(board.tableaus[move.source].queue)
        which = "the last face-down card" if hidden == 1 else f"one of {hidden} face-down cards"
        return f"It turns up {which} in {move.source.label}"
    if move.target.is_foundation:
        return "It gets " + card + " home"
    if move.source.is_tableau:
        return "It frees " + named(left[-1]) if left else f"It empties {move.source.label}"
    return "It brings " + card + f" {'back ' * move.source.is_foundation}into play"


def _landing(move: Move, top: Card | None) -> str:
    return "home" if move.target.is_foundation else "on " + named(top) if top else "in a space"


def _turns_a_card(board: Board, move: Move) -> bool:
    pile = board.tableaus.get(move.source)
    return pile is not None and move.cards == len(pile.stack) and not pile.queue.is_empty()
