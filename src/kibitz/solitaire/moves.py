"""A solitaire move: from one place to another."""

from enum import StrEnum
from typing import NamedTuple

from kibitz.cards import Suit


class Place(StrEnum):
    """The thirteen piles. Each value is the pile's name in the notation."""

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
        self.is_tableau = notation[0] == "t"
        self.is_foundation = notation[0] == "f"

    @property
    def label(self) -> str:
        """`T3`, `the waste`, `the hearts foundation`."""
        if self.is_tableau:
            return self.name
        return f"the {self.name.lower()}{' foundation' if self.is_foundation else ''}"


TABLEAU_PLACES = tuple(place for place in Place if place.is_tableau)
FOUNDATION_PLACES = {suit: Place[suit.name] for suit in Suit}


class Move(NamedTuple):
    source: Place
    target: Place
    #: How many cards move together as a run. Draws and recycles leave it at 1.
    cards: int = 1

    def __str__(self) -> str:
        if self == DRAW:
            return "d"
        if self == RECYCLE:
            return "r"
        target = "f" if self.target.is_foundation else self.target
        return f"{self.source}-{target}" + (f":{self.cards}" if self.cards != 1 else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


DRAW = Move(Place.STOCK, Place.WASTE)
RECYCLE = Move(Place.WASTE, Place.STOCK)
