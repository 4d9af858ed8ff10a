"""Numbered deals. A number's cards never change."""

from kibitz.cards import Deck
from kibitz.cards.shuffle import randomness
from kibitz.errors import SetupError
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.rules import TABLEAUS, Rules
from kibitz.text import quote

LAST_DEAL = 2**64 - 1
#: Deals picked at random stay short enough to read out to a friend.
RANDOM_DEALS = 999_999_999


def numbered_layout(rules: Rules, number: int) -> Layout:
    check_deal_number(number)
    deck = Deck(rules.pack)
    deck.shuffle(number)
    # The first card dealt to a tableau is the first out of its queue, so it lies on top.
    dealt = [[deck.draw() for _ in range(index + 1)] for index in range(TABLEAUS)]
    return Layout(tuple(tuple(reversed(pile)) for pile in dealt), tuple(deck), f"deal-{number}")


def check_deal_number(number: int) -> None:
    if type(number) is not int or not 0 <= number <= LAST_DEAL:
        raise SetupError(f"a deal number runs from 0 to {LAST_DEAL}, not {quote(number)}")


def random_deal_number() -> int:
    return 1 + randomness(None).randrange(RANDOM_DEALS)
