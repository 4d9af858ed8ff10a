"""Turns a choice of piles into a move, the same for keys and for the mouse.

It knows no rule: it picks among the legal moves, and the engine words every refusal.
"""

from kibitz.errors import IllegalMoveError
from kibitz.solitaire import Move, Place, Solitaire
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE
from kibitz.tui.solitaire.picture import Marks


class Selection:
    """The cards that the player has picked up, and the moves open to them."""

    def __init__(self, game: Solitaire, source: Place, cards: int | None = None) -> None:
        """With no number of cards, every run of the pile is in hand."""
        game.check_lift(source, cards or 1)
        self._game = game
        self.source = source
        self._cards = cards
        self.moves = [
            move
            for move in game.legal_moves()
            if move.source is source and move != RECYCLE and cards in (None, move.cards)
        ]

    @property
    def marks(self) -> Marks:
        cards = self._cards or max((move.cards for move in self.moves), default=1)
        return Marks(self.source, cards, [move.target for move in self.moves])

    @property
    def only_move(self) -> Move | None:
        """A card never comes off a foundation by one touch, which is too often a slip."""
        return self.moves[0] if len(self.moves) == 1 and not self.source.is_foundation else None

    @property
    def move_home(self) -> Move | None:
        return next((move for move in self.moves if move.target.is_foundation), None)

    def move_to(self, target: Place) -> Move:
        """Any foundation stands for the card's own."""
        return self._game.move_between(self.source, target, self._cards)


def stock_move(game: Solitaire) -> Move:
    return DRAW if game.view().stock else RECYCLE


def any_move_home(game: Solitaire) -> Move:
    for move in game.legal_moves():
        if move.target.is_foundation:
            return move
    raise IllegalMoveError("no card can go to a foundation now", "no-place")


def next_foundation(game: Solitaire, after: Place | None) -> Place:
    """Goes round the foundations whose top card could come back to a tableau."""
    sources = [move.source for move in game.legal_moves() if move.source.is_foundation]
    sources = list(dict.fromkeys(sources))
    if not sources:
        view = game.view()
        for place in filter(view.face_up, FOUNDATION_PLACES.values()):
            game.check_lift(place)
        raise IllegalMoveError("no card can come back from a foundation now", "no-place")
    return sources[(sources.index(after) + 1) % len(sources)] if after in sources else sources[0]
