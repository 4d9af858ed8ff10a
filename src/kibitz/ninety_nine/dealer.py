"""The source of every shuffle in a game."""

from collections.abc import Iterable, Sequence

from kibitz.cards import Card, Deck
from kibitz.cards.lists import check_same_cards
from kibitz.cards.shuffle import randomness, shuffle
from kibitz.errors import CardError
from kibitz.structures import Queue


class Dealer:
    """Shuffles, and remembers each order so that a record can repeat it.

    Orders in `stacked`, from a deck file or a record, are used first.
    """

    def __init__(self, seed: int | None = None, stacked: Iterable[Sequence[Card]] = ()) -> None:
        self._randomness = randomness(seed)
        self._stacked = Queue(stacked)
        self.orders: list[tuple[Card, ...]] = []

    @property
    def has_stacked_order(self) -> bool:
        return not self._stacked.is_empty()

    def is_stacked_with(self, cards: Sequence[Card]) -> bool:
        """Whether the next stacked order is of just so many cards."""
        return self.has_stacked_order and len(next(iter(self._stacked))) == len(cards)

    def shuffled(self, cards: Iterable[Card]) -> Deck:
        if self.has_stacked_order:
            deck = Deck(self._stacked.dequeue())
            try:
                check_same_cards(deck, cards)
            except CardError as error:
                which = f"shuffle {len(self.orders)}" if self.orders else "the deck"
                raise CardError(f"in {which}, {error}") from None
        else:
            deck = Deck(cards)
            shuffle(deck.cards, self._randomness)
        self.orders.append(tuple(deck))
        return deck
