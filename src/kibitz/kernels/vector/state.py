"""A game of solitaire and its rules, each packed into one NumPy record."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kibitz.cards import PACK, Rank, Suit
from kibitz.solitaire import Move, Place, Rules
from kibitz.solitaire.rules import TABLEAUS

#: One record of `TABLE` or `RULE_BOOK`, and an array of them.
Record: TypeAlias = Any
Records: TypeAlias = NDArray[np.void]

#: Cards are 1 to 52, in the order of a new pack. 0 is no card.
CARD_NUMBERS = {card: number for number, card in enumerate(PACK, 1)}
CARDS, RANKS, SUITS = len(PACK), len(Rank), len(Suit)
UNSEEN = CARDS + 1
LONGEST_PILE = CARDS - sum(range(TABLEAUS + 1))

#: Piles are numbered in the order of `Place`.
PILE_NUMBERS = {place: number for number, place in enumerate(Place)}
PILES = len(Place)
STOCK, WASTE, FOUNDATION, TABLEAU = (
    PILE_NUMBERS[place] for place in (Place.STOCK, Place.WASTE, Place.CLUBS, Place.T0)
)

TABLE = np.dtype(
    [
        # Each pile from its bottom card, face-down ones included.
        ("cards", np.int8, (PILES, LONGEST_PILE)),
        ("sizes", np.int8, PILES),
        ("face_down", np.int8, PILES),
        ("pass_number", np.int64),
        ("cards_home", np.int64),
        # Steps count illegal actions too, and moves do not.
        ("steps", np.int64),
        ("moves", np.int64),
        ("was_illegal", np.bool_),
        ("is_over", np.bool_),
    ],
    align=True,
)
RULE_BOOK = np.dtype(
    [
        # Whether a card may go on a pile, by the card and then by the pile's top card.
        ("fits_tableau", np.int8, (CARDS + 1, CARDS + 1)),
        ("fits_foundation", np.int8, (CARDS + 1, CARDS + 1)),
        # The action from one pile to another, and each action's two piles.
        ("actions", np.int8, (PILES, PILES)),
        ("routes", np.int8, (PILES * PILES, 2)),
        ("draw", np.int64),
        # 0 is unlimited.
        ("passes", np.int64),
        ("aces_start_home", np.bool_),
        ("runs_move", np.bool_),
        ("cards_leave_foundations", np.bool_),
    ],
    align=True,
)


def rule_book(rules: Rules, routes: Sequence[Move]) -> Records:
    """The readable rules, asked about every pair of cards, as an array of one record."""
    books = np.zeros(1, RULE_BOOK)
    book = books[0]
    for card, number in CARD_NUMBERS.items():
        for under, top in enumerate((None, *PACK)):
            book["fits_tableau"][number, under] = not rules.tableau_refusal(card, top)
            book["fits_foundation"][number, under] = not rules.foundation_refusal(card, top)
    for action, route in enumerate(routes):
        piles = PILE_NUMBERS[route.source], PILE_NUMBERS[route.target]
        book["actions"][piles], book["routes"][action] = action, piles
    for setting in ("draw", "aces_start_home", "runs_move", "cards_leave_foundations"):
        book[setting] = getattr(rules, setting)
    book["passes"] = rules.passes or 0
    return books
