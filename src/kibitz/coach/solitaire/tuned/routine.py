"""Fair moves that need no search: the free look through the stock, and the last cards home."""

from kibitz.coach.solitaire.findings import Hint
from kibitz.coach.solitaire.reasons import FREE_LOOK
from kibitz.coach.solitaire.wording import named
from kibitz.solitaire import DRAW, RECYCLE, Move, Place, View
from kibitz.solitaire.referee import legal_moves
from kibitz.solitaire.unseen import imagined


def routine_move(view: View) -> Hint | None:
    """While drawing costs nothing and shows new cards, draw; but first send aces and twos home."""
    in_step = len(view.waste) % view.rules.draw == 0
    if None not in view.stock or view.passes_left is not None or not in_step:
        return None
    for move in view.legal_moves:
        keeps_order = view.rules.draw == 1 or move.source is not Place.WASTE
        if move.target.is_foundation and keeps_order and view.leading_card(move).rank.number <= 2:
            card = named(view.leading_card(move))
            return Hint(move, "Nothing will need " + card + " on the table, so it can go home now.")
    return Hint(DRAW, FREE_LOOK)


def homeward_move(view: View) -> Hint | None:
    """When no win is in sight, each card that can still go home adds to the score."""
    board, first = imagined(view), None
    for _ in range(2 * (len(view.stock) + len(view.waste) + 1)):
        legal = legal_moves(board)
        for move in legal:
            if move.target.is_foundation:
                card = named(board.leading_card(move))
                return Hint(
                    first or move, "No win is in sight, but " + card + " can still go home."
                )
        turn: Move | None = next((move for move in legal if move in (DRAW, RECYCLE)), None)
        if turn is None or None in view.stock:
            break
        board.apply(turn)
        first = first or turn
    return None
