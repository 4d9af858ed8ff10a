"""Numbered deals. A number's cards never change."""

from collections.abc import Sequence

from kibitz.cards import Card, Deck
from kibitz.cards.shuffle import randomness
from kibitz.errors import SetupError
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.pysol import MICROSOFT_GAMES, microsoft_order
from kibitz.solitaire.rules import AnyRules
from kibitz.text import quote

LAST_DEAL = 2**64 - 1
#: Deals picked at random stay short enough to read out to a friend.
RANDOM_DEALS = 999_999_999


def numbered_layout(rules: AnyRules, number: int) -> Layout:
    check_deal_number(number)
    variant = rules.variant
    if variant.shuffle == "microsoft" and number in MICROSOFT_GAMES:
        deck = Deck(reversed(microsoft_order(number)))
        tableau = _in_rows(deck, variant.tableau)
    else:
        deck = Deck(rules.pack)
        deck.shuffle(number)
        # The first card dealt to a tableau is the first out of its queue, so it lies on top.
        tableau = [_drawn(deck, size)[::-1] for size in variant.tableau]
    if variant.kings_sink:
        tableau = [_kings_sunk(pile, variant.ranks) for pile in tableau]
    cells, reserve, waste, home = (
        _drawn(deck, cards)
        for cards in (
            variant.cells_filled,
            variant.reserve,
            variant.waste,
            variant.home == "one-card",
        )
    )
    return Layout(tuple(tableau), tuple(deck), f"deal-{number}", cells, reserve, waste, home)


def check_deal_number(number: int) -> None:
    if type(number) is not int or not 0 <= number <= LAST_DEAL:
        raise SetupError(f"a deal number runs from 0 to {LAST_DEAL}, not {quote(number)}")


def random_deal_number() -> int:
    return 1 + randomness(None).randrange(RANDOM_DEALS)


def _drawn(deck: Deck, cards: int) -> tuple[Card, ...]:
    return tuple(deck.draw() for _ in range(cards))


def _in_rows(deck: Deck, sizes: Sequence[int]) -> list[tuple[Card, ...]]:
    piles: list[tuple[Card, ...]] = [() for _ in sizes]
    for row in range(max(sizes)):
        piles = [pile + _drawn(deck, row < size) for pile, size in zip(piles, sizes, strict=True)]
    return piles


def _kings_sunk(pile: tuple[Card, ...], king: int) -> tuple[Card, ...]:
    return tuple(sorted(pile, key=lambda card: card.rank.number != king))
