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


def sensible_moves(view: View, source: Place, cards: int | None = None) -> list[Move]:
    """Those, with a cell only as the last resort, and then the first."""
    found = targets(view, source, cards)
    elsewhere = [move for target, move in found.items() if target.kind != "cell"]
    return elsewhere or list(found.values())[: source.kind != "cell"]


def distinct_moves(view: View, source: Place, cards: int | None = None) -> list[Move]:
    """The choices that matter to the game, in which the first space stands for all."""
    moves: dict[Move | None, Move] = {}
    for move in sensible_moves(view, source, cards):
        is_space = move.target.is_tableau and not view.face_up(move.target)
        moves.setdefault(None if is_space else move, move)
    return list(moves.values())


def stock_move(view: View) -> Move:
    """What pressing the stock asks for. It may be refused."""
    return DRAW if view.stock or not view.rules.variant.draws_to_waste else RECYCLE
