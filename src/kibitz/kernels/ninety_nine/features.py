"""A position just after a play, as the numbers that `expert`'s network takes in.

Each feature is a row of the network's weights and a value to multiply it by. Most are zero and are
left out. The hand is the cards that stay: the replacement is not known yet.
"""

from itertools import accumulate

import numpy as np

from kibitz.kernels.ninety_nine.book import KINDS, LARGEST_HAND, RANKS, ROLES, SAFE_ROLES
from kibitz.kernels.ninety_nine.reading import chance_stuck, estimate_deck
from kibitz.kernels.ninety_nine.shared import Record, shared
from kibitz.ninety_nine.rules import LIMIT, MOST_PLAYERS

#: The next four to play and the two behind them each have a post. All the others share one.
POSTS = 7
_PER_POST = SAFE_ROLES + 3
_MANY = 7
_ROOMS = 56

#: Where each block of rows starts. The network's last row, OUTPUT, weighs its hidden units.
(
    _TABLE,
    _HAND_SIZE,
    _ROOM,
    _KIND,
    _SAFE_CARDS,
    _DECK,
    _RIVAL,
    _BIAS,
    _DISTANCE,
    _PACE,
    _NEXT_STUCK,
    _ANY_CARELESS,
    OUTPUT,
) = accumulate(
    (0, 2 * MOST_PLAYERS + 2, _MANY + 1, _ROOMS, KINDS, _MANY + 1, ROLES, POSTS * _PER_POST)
    + (1,) * 5
)
HIDDEN = 64
NETWORK_SHAPE = (OUTPUT + 1, HIDDEN)
_MOST_FEATURES = 16 + LARGEST_HAND + ROLES + MOST_PLAYERS * _PER_POST

#: All that a seat knows, beside the reading.
SITUATION = np.dtype(
    [("seat", "i8"), ("step", "i8"), ("ranks", "i8", LARGEST_HAND), ("deck", "f8", ROLES)],
    align=True,
)
FEATURES = np.dtype(
    [("count", "i8"), ("rows", "u4", _MOST_FEATURES), ("values", "f4", _MOST_FEATURES)], align=True
)


@shared
def count_deck(book: Record, reading: Record, own: Record) -> None:
    """Work out each role's share of the deck, knowing one's own hand."""
    estimate_deck(reading, own.seat)
    for place in range(book.hand_size):
        reading.in_deck[own.ranks[place]] -= 1
    cards = 1e-6
    for role in range(ROLES):
        own.deck[role] = 0.0
    for rank in range(RANKS):
        own.deck[book.role[rank]] += max(reading.in_deck[rank], 0.0)
        cards += max(reading.in_deck[rank], 0.0)
    for role in range(ROLES):
        own.deck[role] /= cards


@shared
def describe(
    book: Record, reading: Record, own: Record, played: int, total: int, features: Record
) -> None:
    """The position once the card at place `played` has made `total`. Call `count_deck` first."""
    features.count = 0
    room = LIMIT - total
    _put(features, _BIAS, 1.0)
    _put(features, _ROOM + (room if room < 32 else min(24 + room // 4, _ROOMS - 1)), 1.0)
    _put(features, _DISTANCE, min(room, 150) / 50)
    _put(features, _PACE, min(book.pace, 25.0) / 8 - 1)
    for role in range(ROLES):
        _put(features, _DECK + role, own.deck[role] * (8 if role < SAFE_ROLES else 3))
    _describe_hand(book, own, played, features)
    _describe_rivals(book, reading, own, own.ranks[played], total, features)


@shared
def _describe_hand(book: Record, own: Record, played: int, features: Record) -> None:
    safe = 0
    for place in range(book.hand_size):
        if place != played:
            rank = own.ranks[place]
            safe += book.role[rank] < SAFE_ROLES
            _put(features, _KIND + book.kind[rank], _card_weight(book))
    _put(features, _SAFE_CARDS + min(safe, _MANY), 1.0)
    _put(features, _HAND_SIZE + min(book.hand_size, _MANY), 1.0)


@shared
def _describe_rivals(
    book: Record, reading: Record, own: Record, rank: int, total: int, features: Record
) -> None:
    seats, skips = reading.seats, book.skips[rank]
    step = -own.step if book.reverses[rank] else own.step
    _put(features, _TABLE + 2 * seats + skips, 1.0)
    most_careless = 0.0
    for wait in range(seats):
        seat = (own.seat + step * (1 + skips + wait)) % seats
        if seat == own.seat:
            continue
        if wait == 0:
            _put(features, _NEXT_STUCK, 2 * chance_stuck(book, reading, seat, total))
        post = wait if wait < 4 else min(3 + seats - wait, POSTS - 1)
        row = _RIVAL + post * _PER_POST
        for role in range(SAFE_ROLES + 1):
            _put(features, row + role, 2 * _card_weight(book) * reading.roles_held[seat, role])
        _put(features, row + SAFE_ROLES + 1, 2 * reading.defenceless[seat])
        _put(features, row + SAFE_ROLES + 2, reading.careless[seat])
        most_careless = max(most_careless, reading.careless[seat])
    _put(features, _ANY_CARELESS, most_careless)


@shared
def _card_weight(book: Record) -> float:
    """Cards count for less in a big hand, which keeps the inputs in the range that was learned."""
    weight: float = min(1.0, 4 / book.hand_size)
    return weight


@shared
def _put(features: Record, row: int, value: float) -> None:
    if value != 0:
        features.rows[features.count] = row
        features.values[features.count] = value
        features.count += 1
