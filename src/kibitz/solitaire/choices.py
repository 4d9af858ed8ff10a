"""The legal moves as a player meets them: pick up some cards, and see where they can go."""

from kibitz.solitaire.moves import DRAW, RECYCLE, Move, Place
from kibitz.solitaire.view import View


def targets(view: View, source: Place, cards: int | None = None) -> dict[Place, Move]:
    """Where these cards can go. With no count, the longest run that each place takes.

    Either card of a pair can be picked up first.
    """
    is_pairs, found = view.rules.variant.goal == "pairs", {}
    for move in view.legal_moves:
        if move in (DRAW, RECYCLE):
            continue
        if move.source is source and (is_pairs or cards in (None, move.cards)):
            found[move.target] = move
        elif is_pairs and move.target is source and not source.is_foundation:
            found[move.source] = move
    return found


def distinct_moves(view: View, source: Place, cards: int | None = None) -> list[Move]:
    """The choices that matter: one space stands for all, and a cell is the last resort."""
    moves: dict[object, Move] = {}
    for target, move in targets(view, source, cards).items():
        is_empty = not view.face_up(target) and not target.is_foundation
        moves.setdefault(target.kind if is_empty else target, move)
    to_cell = moves.pop("cell", None)
    return list(moves.values()) or ([to_cell] if to_cell and source.kind != "cell" else [])


def stock_move(view: View) -> Move:
    """What pressing the stock asks for. It may be refused."""
    return DRAW if view.stock or not view.rules.variant.draws_to_waste else RECYCLE
