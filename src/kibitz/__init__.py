"""Ninety-Nine and solitaire.

The public interface is the names in the `__all__` of this package and of the packages that
docs/library.md lists. Everything else may change.
"""

# Nothing is imported yet, not even `typing`, so that the command can take over Ctrl-C at once.
TYPE_CHECKING = False
if TYPE_CHECKING:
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
        StructureError,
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
    "StructureError",
    "Suit",
]
_HOMES = ("errors", "structures", "cards", "ninety_nine", "solitaire")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__, *_HOMES})


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in _HOMES:
            return import_module(f"kibitz.{name}")
        for home in _HOMES if name in __all__ else ():
            if name in (found := vars(import_module(f"kibitz.{home}"))):
                return globals().setdefault(name, found[name])
        raise AttributeError(f"module 'kibitz' has no attribute {name!r}")
