"""What one seat believes of the deck and of each rival: the reading, with the cards counted."""

import numpy as np

from kibitz.kernels.ninety_nine.book import (
    CARELESS,
    LARGEST_HAND,
    RANKS,
    ROLES,
    SAFE_ROLES,
    TOO_BIG,
    Role,
)
from kibitz.kernels.ninety_nine.reading import DOUBT
from kibitz.kernels.ninety_nine.shared import Record, shared
from kibitz.ninety_nine.rules import MOST_PLAYERS

#: Before any play: the chances that the rivals are all careful, all careless, or a mixture.
ALL_CAREFUL, ALL_CARELESS, MIXED = 0.5, 0.25, 0.25

#: A rival's profile: the cards that it should hold in each safe role and of the small ones; the
#: chance that each safe role is the first that it would spend; the chances of holding 0, 1 and 2
#: safe cards; and the chance that it is careless.
HOLDS = 0
SPENDS = HOLDS + Role.SMALL + 1
SAFE_COUNT = SPENDS + SAFE_ROLES
IS_CARELESS = SAFE_COUNT + 3
PROFILE = IS_CARELESS + 1

BELIEFS = np.dtype(
    [
        # What the seat knows.
        ("seat", "i8"),
        ("step", "i8"),
        ("ranks", "i8", LARGEST_HAND),
        # What it works out.
        ("deck", "f8", RANKS),
        ("deck_roles", "f8", ROLES),
        ("chances", "f8", (MOST_PLAYERS, 2, LARGEST_HAND, RANKS)),  # Seat, style, place, rank.
        ("profiles", "f8", (MOST_PLAYERS, PROFILE)),
        # Working space.
        ("unseen", "f8", RANKS),
        ("expected", "f8", RANKS),
        ("place_roles", "f8", ROLES),
        ("lacks", "f8", SAFE_ROLES),
    ],
    align=True,
)


@shared
def believe(book: Record, reading: Record, own: Record) -> None:
    """Fill in the beliefs of the seat whose own cards are in `own.ranks`."""
    _weigh_styles(reading, own)
    for rank in range(RANKS):
        own.unseen[rank] = reading.unplayed[rank] + DOUBT
    for place in range(book.hand_size):
        own.unseen[own.ranks[place]] -= 1
    for rank in range(RANKS):
        own.deck[rank] = own.unseen[rank]
    # Rivals hoard safe cards, so the deck has fewer than its share. Guess, count and correct.
    _share_out(book, reading, own)
    for rank in range(RANKS):
        own.deck[rank] *= own.unseen[rank] / own.expected[rank]
    _share_out(book, reading, own)

    for role in range(ROLES):
        own.deck_roles[role] = 0.0
    for rank in range(RANKS):
        own.deck_roles[book.role[rank]] += own.deck[rank]
    for seat in range(reading.seats):
        if seat != own.seat:
            for style in range(2):
                _add_to_profile(book, own, seat, style)


@shared
def chance_stuck(book: Record, own: Record, seat: int, total: int) -> float:
    """The chance that none of this rival's cards fits on the total."""
    chance, row = 0.0, max(total, 0)
    for style in range(2):
        stuck = _style_chance(own, seat, style)
        for place in range(book.hand_size):
            too_big = 0.0
            for rank in range(RANKS):
                is_too_big = book.priority[CARELESS, row, rank] == TOO_BIG
                too_big += own.chances[seat, style, place, rank] if is_too_big else 0.0
            stuck *= too_big
        chance += stuck
    return chance


@shared
def _weigh_styles(reading: Record, own: Record) -> None:
    """Start each profile afresh, with Bayes' rule for how its rival plays."""
    all_careless, mixed = ALL_CARELESS, MIXED
    for seat in range(reading.seats):
        if seat != own.seat:
            all_careless *= reading.careless_odds[seat]
            mixed *= (1 + reading.careless_odds[seat]) / 2
    for seat in range(reading.seats):
        odds = reading.careless_odds[seat]
        for entry in range(PROFILE):
            own.profiles[seat, entry] = 0.0
        careless = all_careless + mixed * odds / (1 + odds)
        own.profiles[seat, IS_CARELESS] = careless / (ALL_CAREFUL + all_careless + mixed)


@shared
def _style_chance(own: Record, seat: int, style: int) -> float:
    careless: float = own.profiles[seat, IS_CARELESS]
    return careless if style == CARELESS else 1 - careless


@shared
def _share_out(book: Record, reading: Record, own: Record) -> None:
    """From a guess at the deck: the chances in each hand, and the cards that this accounts for."""
    cards = 0.0
    for rank in range(RANKS):
        cards += own.deck[rank]
    for rank in range(RANKS):
        own.deck[rank] /= cards
        own.expected[rank] = own.deck[rank] * (reading.deck_size + DOUBT)
    for seat in range(reading.seats):
        if seat != own.seat:
            for style in range(2):
                for place in range(book.hand_size):
                    _fill_place(reading, own, seat, style, place)


@shared
def _fill_place(reading: Record, own: Record, seat: int, style: int, place: int) -> None:
    whole = 0.0
    for rank in range(RANKS):
        whole += reading.leanings[seat, style, place, rank] * own.deck[rank]
    scale, weight = 1 / whole, _style_chance(own, seat, style)
    for rank in range(RANKS):
        chance = reading.leanings[seat, style, place, rank] * own.deck[rank] * scale
        own.chances[seat, style, place, rank] = chance
        own.expected[rank] += weight * chance


@shared
def _add_to_profile(book: Record, own: Record, seat: int, style: int) -> None:
    profiles, weight = own.profiles, _style_chance(own, seat, style)
    none, one, two = weight, 0.0, 0.0
    for role in range(SAFE_ROLES):
        own.lacks[role] = weight  # The chance of no card in this role or an earlier one.
    for place in range(book.hand_size):
        for role in range(ROLES):
            own.place_roles[role] = 0.0
        for rank in range(RANKS):
            own.place_roles[book.role[rank]] += own.chances[seat, style, place, rank]
        for role in range(SPENDS):
            profiles[seat, HOLDS + role] += weight * own.place_roles[role]
        plain = 1.0
        for role in range(SAFE_ROLES):
            plain -= own.place_roles[role]
            own.lacks[role] *= plain
        safe = 1 - plain
        none, one, two = none * plain, one * plain + none * safe, two * plain + one * safe
    for role in range(SAFE_ROLES):
        profiles[seat, SPENDS + role] += (own.lacks[role - 1] if role else weight) - own.lacks[role]
    profiles[seat, SAFE_COUNT] += none
    profiles[seat, SAFE_COUNT + 1] += one
    profiles[seat, SAFE_COUNT + 2] += two
