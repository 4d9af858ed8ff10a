"""A solitaire move: from one place to another."""

from enum import StrEnum
from typing import Any, NamedTuple

from kibitz.cards import Suit

MOST_TABLEAUS, MOST_CELLS, MOST_FOUNDATIONS = 60, 10, 16
_KINDS = {
    "s": "stock",
    "w": "waste",
    "r": "reserve",
    "c": "cell",
    "f": "foundation",
    "t": "tableau",
}


class Place(StrEnum):
    """A pile, by its name in the notation.

    The members are the thirteen piles of aces-out and Klondike. Other games' piles are made from
    their names: `Place("t9")`, `Place("c0")`, `Place("rs")`, `Place("fH2")`, and `Place("f")`,
    where runs and pairs go.
    """

    STOCK = "s"
    WASTE = "w"
    CLUBS = "fC"
    SPADES = "fS"
    HEARTS = "fH"
    DIAMONDS = "fD"
    T0 = "t0"
    T1 = "t1"
    T2 = "t2"
    T3 = "t3"
    T4 = "t4"
    T5 = "t5"
    T6 = "t6"

    def __init__(self, notation: str) -> None:
        #: `stock`, `waste`, `reserve`, `cell`, `foundation` or `tableau`.
        self.kind = _KINDS[notation[0]]
        self.is_tableau = self.kind == "tableau"
        self.is_foundation = self.kind == "foundation"

    @property
    def label(self) -> str:
        """`T3`, `C0`, `the waste`, `the hearts foundation`."""
        if self.kind in ("tableau", "cell"):
            return self.upper()
        suit = next((f"{suit.name.lower()} " for suit in Suit if suit.letter == self[1:2]), "")
        return f"the {suit}{self.kind}" + (f" {self[2:]}" if self[2:] else "")

    @classmethod
    def _missing_(cls, notation: object) -> "Place | None":
        return _OTHER_PLACES.get(str(notation))

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return Place, (self.value,)


def _other_place(notation: str) -> Place:
    place = str.__new__(Place, notation)
    place._name_, place._value_ = notation.upper(), notation
    Place.__init__(place, notation)
    return place


_OTHER_PLACES = {
    notation: _other_place(notation)
    for notation in (
        *("rs", "f"),
        *(f"c{at}" for at in range(MOST_CELLS)),
        *(f"t{at}" for at in range(7, MOST_TABLEAUS)),
        *(f"f{suit.letter}{copy}" for suit in Suit for copy in range(2, MOST_FOUNDATIONS + 1)),
    )
}
RESERVE, DISCARD = Place("rs"), Place("f")
TABLEAU_PLACES = tuple(place for place in Place if place.is_tableau)
FOUNDATION_PLACES = {suit: Place[suit.name] for suit in Suit}


class Move(NamedTuple):
    """In a game of pairs, the top cards of both places leave together."""

    source: Place
    target: Place
    #: How many cards move together as a run. Draws and recycles leave it at 1.
    cards: int = 1

    def __str__(self) -> str:
        if self in _SPELLED:
            return _SPELLED[self]
        target = "f" if self.target.is_foundation else self.target
        return f"{self.source}-{target}" + (f":{self.cards}" if self.cards != 1 else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW = Move(Place.STOCK, Place.WASTE)
RECYCLE = Move(Place.WASTE, Place.STOCK)
#: The top cards of the stock and the waste leave as a pair. Its count tells it from a draw.
STOCK_PAIR = Move(Place.STOCK, Place.WASTE, 2)
_SPELLED = {DRAW: "d", RECYCLE: "r", STOCK_PAIR: "s-w"}
