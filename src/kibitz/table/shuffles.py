"""The shuffles of a saved game of Ninety-Nine: writing them down, and dealing them again."""

from collections.abc import Iterable, Sequence

from kibitz.cards import Card, Deck
from kibitz.cards.lists import codes, parse_cards
from kibitz.cards.shuffle import shuffle
from kibitz.ninety_nine.dealer import Dealer

SHUFFLE = "shuffle"


def shuffle_action(order: Iterable[Card]) -> str:
    return " ".join([SHUFFLE, *codes(order)])


class ResumedDealer(Dealer):
    """Deals the saved orders, and then the cards that the game would have had without a break."""

    def __init__(self, seed: int | None, deck: Sequence[Card], actions: Iterable[str]) -> None:
        written = (action.split() for action in actions)
        later = [parse_cards(words[1:], SHUFFLE) for words in written if words[:1] == [SHUFFLE]]
        super().__init__(seed, [deck, *later])
        self._seed = seed

    def shuffled(self, cards: Iterable[Card]) -> Deck:
        cards, is_first, is_saved = list(cards), not self.orders, self.has_stacked_order
        deck = super().shuffled(cards)
        # A first deck that came from a file used none of the seed's numbers.
        if is_saved and not (is_first and deck.cards != Dealer(self._seed).shuffled(cards).cards):
            shuffle(cards, self._randomness)
        return deck
