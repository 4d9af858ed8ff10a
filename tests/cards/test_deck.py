from collections import Counter

import pytest

from kibitz import Deck
from kibitz.cards import PACK
from kibitz.cards.shuffle import SplitMix64, shuffle


def shuffled(seed):
    deck = Deck()
    deck.shuffle(seed)
    return deck.cards


def test_draws_all_52_from_the_front():
    deck = Deck()
    assert tuple(deck.draw() for _ in range(len(deck))) == PACK
    assert deck.is_empty()
    with pytest.raises(IndexError, match="the deck is empty"):
        deck.draw()


def test_only_a_seed_repeats_a_shuffle():
    assert shuffled(7) == shuffled(7) != shuffled(8)
    assert shuffled(None) != shuffled(None)
    assert Counter(shuffled(None)) == Counter(PACK)


def test_the_generator_is_splitmix64():
    source = SplitMix64(1234567)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [source.next() for _ in expected] == expected


def test_consecutive_seeds_give_every_order_equally_often():
    orders = Counter()
    for seed in range(12_000):
        items = list("abcd")
        shuffle(items, SplitMix64(seed))
        orders["".join(items)] += 1
    assert len(orders) == 24
    chi_squared = sum((seen - 500) ** 2 / 500 for seen in orders.values())
    assert chi_squared < 49.7  # One chance in a thousand, with 23 degrees of freedom.
