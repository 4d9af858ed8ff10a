"""The Klondike layout that PySolFC deals for a game number."""

import re
from collections.abc import Callable
from random import Random

from kibitz.cards import PACK, Card
from kibitz.cards.shuffle import shuffle
from kibitz.errors import SetupError
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.rules import TABLEAUS
from kibitz.text import quote, tidy

# The program gives 32000 itself to the twister, though the pysol-cards package does not.
_FIRST_TWISTER_GAME = 32_000
_MS_GAMES, _GAMES = 2**33, 10**20
_NUMBER = re.compile(r"(ms)?([0-9]{1,30})")


def pysol_layout(game: int | str) -> Layout:
    """`game` is a number as PySolFC shows it, or `ms` and a number."""
    parts = _NUMBER.fullmatch(re.sub(r"(?<=.)-|[ #_.,]", "", tidy(str(game))))
    is_ms, number = (bool(parts[1]), int(parts[2])) if parts else (False, 0)
    if not 0 < number < (_MS_GAMES if is_ms else _GAMES):
        raise SetupError(
            f"{quote(game)} is not a PySolFC game: give a number from 1 with up to 20 digits, "
            f"or ms1 to ms{_MS_GAMES - 1}"
        )
    if is_ms or number < _FIRST_TWISTER_GAME:
        cards = sorted(PACK, key=lambda card: (card.rank.number, card.suit.letter))
        shuffle(cards, _Congruential(number))
    else:
        cards = list(PACK)
        shuffle(cards, _Twister(number))
    tableau = _deal_tableau(cards.pop)
    return Layout(tableau, tuple(reversed(cards)), f"pysol-{'ms' if is_ms else ''}{number}")


def _deal_tableau(next_card: Callable[[], Card]) -> tuple[tuple[Card, ...], ...]:
    """Six face-down passes and one face up, each from right to left."""
    piles: list[list[Card]] = [[] for _ in range(TABLEAUS)]
    for leftmost in (*range(1, TABLEAUS), 0):
        for pile in reversed(piles[leftmost:]):
            pile.append(next_card())
    return tuple(map(tuple, piles))


class _Congruential:
    """The generator of Microsoft's FreeCell, with its extension to 33-bit numbers."""

    def __init__(self, number: int) -> None:
        self._state = number % 2**32
        self._span = 2**16 if number >= 2**32 else 2**15
        self._offset = 1 if number >= 2**32 else 2**15 if number >= 2**31 else 0

    def randrange(self, stop: int, /) -> int:
        self._state = (self._state * 214013 + 2531011) % 2**33
        return ((self._state >> 16) % self._span + self._offset) % stop


class _Twister:
    """Only `random()` matches PySolFC, and only it is promised never to change in Python."""

    def __init__(self, number: int) -> None:
        self._fraction = Random(number).random

    def randrange(self, stop: int, /) -> int:
        return int(self._fraction() * stop)
