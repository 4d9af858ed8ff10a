"""Turns a choice of piles into a move, the same for keys and for the mouse.

It knows no rule: it picks among the legal moves, and the engine words every refusal.
"""

from kibitz.errors import IllegalMoveError
from kibitz.solitaire import Move, Place, Solitaire
from kibitz.solitaire.moves import DRAW, RECYCLE
from kibitz.tui.solitaire.picture import Marks


class Selection:
    """The cards that the player has picked up, and the moves open to them."""

    def __init__(self, game: Solitaire, source: Place, cards: int | None = None) -> None:
        """With no number of cards, every run of the pile is in hand."""
        self._game = game
        self.source = source
        self._cards = cards
        if all(place is not source for place, _, _ in game.board.movable_cards()):
            game.parse(Move(source, Place.T0))  # Its refusal says why nothing can be lifted.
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
        run = f":{self._cards}" if self._cards else ""
        return self._game.parse(f"{self.source}-{'f' if target.is_foundation else target}{run}")


def stock_move(game: Solitaire) -> Move:
    return game.parse(DRAW if game.is_legal(DRAW) else RECYCLE)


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
        if not game.rules.cards_leave_foundations:
            game.parse(Move(Place.CLUBS, Place.T0))  # Its refusal names the rule.
        raise IllegalMoveError("no card can come back from a foundation now", "no-place")
    return sources[(sources.index(after) + 1) % len(sources)] if after in sources else sources[0]
