"""A deck to shuffle and draw from."""

from collections.abc import Iterable, Iterator

from kibitz.cards.card import PACK, Card
from kibitz.cards.shuffle import randomness, shuffle


class Deck:
    """A list of cards, drawn from the front. It starts as the 52, unless given others."""

    def __init__(self, cards: Iterable[Card] = PACK) -> None:
        self.cards = list(cards)

    def shuffle(self, seed: int | None = None) -> None:
        """A seed gives the same order on every machine and in every release."""
        shuffle(self.cards, randomness(seed))

    def draw(self) -> Card:
        if not self.cards:
            raise IndexError("the deck is empty")
        return self.cards.pop(0)

    def is_empty(self) -> bool:
        return not self.cards

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __repr__(self) -> str:
        return f"Deck({self.cards!r})"
