"""What the player may know. Hints, screens and agents get this and never the game itself."""

from dataclasses import dataclass
from typing import NamedTuple

from kibitz.cards import Card
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import Move, Place
from kibitz.solitaire.rules import Rules

_PLACES = tuple(Place)


class Column(NamedTuple):
    face_down: int
    #: From the deepest to the top.
    face_up: tuple[Card, ...]


@dataclass(frozen=True)
class View:
    rules: Rules
    tableau: tuple[Column, ...]
    #: Clubs, spades, hearts and diamonds, each from its ace up.
    foundations: tuple[tuple[Card, ...], ...]
    #: From the bottom to the top. Every card in it has been drawn, and so seen.
    waste: tuple[Card, ...]
    #: In the order drawn. Each is None until a recycle, when all have been seen.
    stock: tuple[Card | None, ...]
    pass_number: int
    legal_moves: tuple[Move, ...]
    is_won: bool
    score: int | None
    moves_made: int

    @property
    def passes_left(self) -> int | None:
        """Recycles still allowed, or None for no limit."""
        return None if self.rules.passes is None else self.rules.passes - self.pass_number

    def face_up(self, place: Place) -> tuple[Card, ...]:
        """The face-up cards of any pile, from the deepest to the top."""
        piles = ((), self.waste, *self.foundations, *(column.face_up for column in self.tableau))
        return piles[_PLACES.index(place)]

    def leading_card(self, move: Move) -> Card:
        """The card that a move lays down; of a run, the highest. Not for a draw."""
        return self.face_up(move.source)[-move.cards]


def view_of(board: Board, score: int | None = None, moves_made: int = 0) -> View:
    stock = tuple(board.stock.stack)[::-1]
    return View(
        rules=board.rules,
        tableau=tuple(Column(len(t.queue), tuple(t.stack)) for t in board.tableaus.values()),
        foundations=tuple(tuple(pile.stack) for pile in board.foundations.values()),
        waste=tuple(board.waste.stack),
        stock=stock if board.pass_number > 1 else (None,) * len(stock),
        pass_number=board.pass_number,
        legal_moves=tuple(board.legal_moves()),
        is_won=board.is_won,
        score=score,
        moves_made=moves_made,
    )
