"""Counting cards and reading hands, from nothing but the plays that the whole table saw.

For each place in each hand, the reading holds the chance of every rank. A play is evidence about
the cards that stayed: a careful player who sheds a 3 has no queen, and one who spends a king early
has only safe cards. A careless player gives less away, so both stories are kept, and Bayes' rule
weighs them.
"""

import numpy as np

from kibitz.kernels.ninety_nine.book import (
    CAREFUL,
    CARELESS,
    LARGEST_HAND,
    RANKS,
    ROLES,
    TOO_BIG,
)
from kibitz.kernels.ninety_nine.shared import Record, shared
from kibitz.ninety_nine.rules import LIMIT, MOST_PLAYERS

#: How likely a player is to hold back a card that their style would have played.
SLIP = 0.03
CARELESS_AT_FIRST = 0.35
#: No count or chance may reach zero, as the model can be wrong and must recover.
DOUBT = 0.01

READING = np.dtype(
    [
        ("seats", "i8"),
        ("turns", "i8"),
        ("deck_size", "i8"),
        ("unplayed", "f8", RANKS),
        ("chances", "f8", (MOST_PLAYERS, 2, LARGEST_HAND, RANKS)),  # Seat, style, place, rank.
        ("careless", "f8", MOST_PLAYERS),
        # Summaries of each hand: the cards that it should hold, and its chance of no safe one.
        ("ranks_held", "f8", (MOST_PLAYERS, RANKS)),
        ("roles_held", "f8", (MOST_PLAYERS, ROLES)),
        ("defenceless", "f8", MOST_PLAYERS),
        # Working space. A pair of rows is for the places before and after the card played.
        ("stays", "f8", (2, RANKS)),
        ("place_stays", "f8", (2, LARGEST_HAND)),
        ("came_from", "f8", LARGEST_HAND),
        ("in_deck", "f8", RANKS),
    ],
    align=True,
)


@shared
def start_reading(book: Record, reading: Record, seats: int) -> None:
    reading.seats, reading.turns = seats, 0
    reading.deck_size = 52 * book.decks - seats * book.hand_size
    for rank in range(RANKS):
        reading.unplayed[rank] = 4 * book.decks
    for seat in range(seats):
        reading.careless[seat] = CARELESS_AT_FIRST
        for style in range(2):
            for place in range(book.hand_size):
                for rank in range(RANKS):
                    reading.chances[seat, style, place, rank] = 1 / RANKS
        _count_ranks(reading, seat, book.hand_size)
        _summarise(book, reading, seat)


@shared
def watch(book: Record, reading: Record, seat: int, rank: int, total: int) -> None:
    """Learn from `seat` playing `rank` on `total`, and drawing a card."""
    careless = reading.careless[seat]
    if_careless = careless * _sift(book, reading, seat, np.int64(CARELESS), rank, total)
    if_careful = (1 - careless) * _sift(book, reading, seat, np.int64(CAREFUL), rank, total)
    reading.careless[seat] = min(max(if_careless / (if_careless + if_careful), DOUBT), 1 - DOUBT)

    reading.turns += 1
    reading.unplayed[rank] -= 1
    if reading.deck_size == 0:
        reading.deck_size = 52 * book.decks - reading.seats * book.hand_size + 1
        for each in range(RANKS):
            reading.unplayed[each] = 4 * book.decks
    reading.deck_size -= 1
    _draw(book, reading, seat)
    _summarise(book, reading, seat)


@shared
def chance_stuck(book: Record, reading: Record, seat: int, total: int) -> float:
    """The chance that none of this seat's cards fits on the total."""
    chance, row = 0.0, max(total, 0)
    for style in range(2):
        stuck = reading.careless[seat] if style == CARELESS else 1 - reading.careless[seat]
        for place in range(book.hand_size):
            too_big = 0.0
            for rank in range(RANKS):
                if book.priority[CARELESS, row, rank] == TOO_BIG:
                    too_big += reading.chances[seat, style, place, rank]
            stuck *= too_big
        chance += stuck
    return chance


@shared
def estimate_deck(reading: Record, left_out: int) -> None:
    """Fill `in_deck` with the cards that are neither played nor likely to be in a hand."""
    for rank in range(RANKS):
        cards = reading.unplayed[rank]
        for seat in range(reading.seats):
            if seat != left_out:
                cards -= reading.ranks_held[seat, rank]
        reading.in_deck[rank] = max(cards, DOUBT)


@shared
def _sift(book: Record, reading: Record, seat: int, style: int, rank: int, total: int) -> float:
    """Take the played card out of one story of a hand. Returns how well the story foretold it."""
    stays, place_stays = reading.stays, reading.place_stays
    hand, priority = reading.chances[seat, style], book.priority[style, max(total, 0)]
    for other in range(RANKS):  # Of two equal cards, the earlier one goes.
        stays[0, other] = 1.0 if priority[other] > priority[rank] else SLIP
        stays[1, other] = 1.0 if priority[other] >= priority[rank] else SLIP
    for place in range(book.hand_size):
        before = after = 0.0
        for other in range(RANKS):
            before += hand[place, other] * stays[0, other]
            after += hand[place, other] * stays[1, other]
        place_stays[0, place], place_stays[1, place] = before, after

    evidence = _locate(book, reading, hand, rank)
    moved_up = 0.0
    for place in range(book.hand_size - 1):
        moved_up += reading.came_from[place] / evidence
        own, following = (
            (1 - moved_up) / place_stays[0, place],
            moved_up / place_stays[1, place + 1],
        )
        for other in range(RANKS):
            hand[place, other] = (
                max(own, 0.0) * hand[place, other] * stays[0, other]
                + following * hand[place + 1, other] * stays[1, other]
            )
    return evidence


@shared
def _locate(book: Record, reading: Record, hand: Record, rank: int) -> float:
    """Weigh each place that the played card may have come from. Returns the sum of the weights."""
    evidence = 0.0
    for source in range(book.hand_size):
        weight = hand[source, rank]
        for place in range(book.hand_size):
            if place != source:
                weight *= reading.place_stays[int(place > source), place]
        reading.came_from[source] = weight
        evidence += weight
    return evidence


@shared
def _draw(book: Record, reading: Record, seat: int) -> None:
    last = book.hand_size - 1
    _count_ranks(reading, seat, last)
    estimate_deck(reading, reading.seats)
    cards = 0.0
    for rank in range(RANKS):
        cards += reading.in_deck[rank]
    for rank in range(RANKS):
        chance = reading.in_deck[rank] / cards
        reading.chances[seat, CARELESS, last, rank] = chance
        reading.chances[seat, CAREFUL, last, rank] = chance
        reading.ranks_held[seat, rank] += chance


@shared
def _count_ranks(reading: Record, seat: int, places: int) -> None:
    careless, held, chances = reading.careless[seat], reading.ranks_held, reading.chances
    for rank in range(RANKS):
        held[seat, rank] = 0.0
    for place in range(places):
        for rank in range(RANKS):
            held[seat, rank] += (
                careless * chances[seat, CARELESS, place, rank]
                + (1 - careless) * chances[seat, CAREFUL, place, rank]
            )


@shared
def _summarise(book: Record, reading: Record, seat: int) -> None:
    for role in range(ROLES):
        reading.roles_held[seat, role] = 0.0
    for rank in range(RANKS):
        reading.roles_held[seat, book.role[rank]] += reading.ranks_held[seat, rank]
    reading.defenceless[seat] = chance_stuck(book, reading, seat, np.int64(LIMIT))
