"""Ninety-Nine and solitaire.

The public interface is the names in the `__all__` of this package and of the packages that
docs/library.md lists. Everything else may change.
"""

from kibitz.cards import Card, Deck, Rank, Suit
from kibitz.errors import (
    AmbiguousMoveError,
    CancelledError,
    CardError,
    FormatError,
    IllegalMoveError,
    KibitzError,
    MalformedMoveError,
    MissingPackageError,
    MoveError,
    SetupError,
)
from kibitz.ninety_nine import GameSim, Match, Player
from kibitz.solitaire import Solitaire
from kibitz.structures import CircularDoublyLinkedList, Queue, Stack

__version__ = "1.0.0"

__all__ = [
    "AmbiguousMoveError",
    "CancelledError",
    "Card",
    "CardError",
    "CircularDoublyLinkedList",
    "Deck",
    "FormatError",
    "GameSim",
    "IllegalMoveError",
    "KibitzError",
    "MalformedMoveError",
    "Match",
    "MissingPackageError",
    "MoveError",
    "Player",
    "Queue",
    "Rank",
    "SetupError",
    "Solitaire",
    "Stack",
    "Suit",
]
