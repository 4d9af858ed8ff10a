"""A card, and its two spellings: `Q♦` on screens and `12D` in files."""

from enum import Enum
from typing import NamedTuple

from kibitz.errors import CardError
from kibitz.text import quote, tidy


class _Printed(Enum):
    """An enum whose members' values are their display text."""

    # Members are singletons, so this is safe, and cards hash many times faster for it.
    __hash__ = object.__hash__

    def __str__(self) -> str:
        return str(self._value_)


class Suit(_Printed):
    CLUBS = "♣"
    SPADES = "♠"
    HEARTS = "♥"
    DIAMONDS = "♦"

    def __init__(self, symbol: str) -> None:
        self.letter = self.name[0]
        self.is_red = symbol in "♥♦"


class Rank(_Printed):
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"

    def __init__(self, text: str) -> None:
        #: From 1 for the ace to 13 for the king.
        self.number = {"A": 1, "J": 11, "Q": 12, "K": 13}.get(text) or int(text)


RANK_SPELLINGS = {
    spelling: rank
    for rank in Rank
    for spelling in (rank.value.lower(), str(rank.number), rank.name.lower())
} | {"t": Rank.TEN}
SUIT_SPELLINGS = {
    spelling: suit
    for suit, outline in zip(Suit, "♧♤♡♢", strict=True)
    for spelling in (suit.value, outline, suit.letter.lower(), suit.name.lower())
}


class Card(NamedTuple):
    """A rank and a suit.

    >>> card = Card.parse("qd")
    >>> str(card), card.code, card.name
    ('Q♦', '12D', 'queen of diamonds')
    """

    rank: Rank
    suit: Suit

    @staticmethod
    def parse(text: str) -> "Card":
        """Read `Q♦`, `12D` or `QD`, in any letter case."""
        card = CARD_SPELLINGS.get(tidy(text).replace(" ", "")) if isinstance(text, str) else None
        if card is None:
            raise CardError(f"{quote(text)} is not a card; cards look like 7H, 12D or QD")
        return card

    @property
    def code(self) -> str:
        """Number and letter, as in files."""
        return f"{self.rank.number}{self.suit.letter}"

    @property
    def name(self) -> str:
        """In words, for screen readers."""
        return f"{self.rank.name} of {self.suit.name}".lower()

    @property
    def is_red(self) -> bool:
        return self.suit.is_red

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __deepcopy__(self, memo: object) -> "Card":
        return self

    def __repr__(self) -> str:
        return f"<Card {self.code}>"


#: A new pack: each suit from ace to king. Numbered deals start from this order.
PACK = tuple(
    Card(rank, suit) for suit in Suit for rank in sorted(Rank, key=lambda rank: rank.number)
)
CARD_SPELLINGS = {
    rank_text + joint + suit_text: Card(rank, suit)
    for rank_text, rank in RANK_SPELLINGS.items()
    for suit_text, suit in SUIT_SPELLINGS.items()
    for joint in (("", "of") if len(suit_text) > 1 else ("",))
}
