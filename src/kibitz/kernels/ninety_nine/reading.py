"""What the plays of a round say about the hands. It uses only what the whole table saw.

A play is evidence about the cards that stayed: a careful player who sheds a 3 has no queen, and one
who spends a king early has only safe cards. For each place in each hand, the reading holds how much
likelier than chance every rank is. A careless player gives less away, so there are two stories of
each hand, one for each style of play, and the odds between them.
"""

import numpy as np

from kibitz.kernels.ninety_nine.book import CAREFUL, CARELESS, LARGEST_HAND, RANKS
from kibitz.kernels.ninety_nine.shared import Record, shared, signed
from kibitz.ninety_nine.rules import MOST_PLAYERS

#: How likely a player is to hold back a card that their style would have played.
SLIP = 0.01
#: No count or odds may reach zero, as a story can be wrong and must be able to recover.
DOUBT = 0.001

READING = np.dtype(
    [
        ("seats", "i8"),
        ("turns", "i8"),
        ("deck_size", "i8"),
        ("unplayed", "f8", RANKS),
        ("careless_odds", "f8", MOST_PLAYERS),
        ("leanings", "f8", (MOST_PLAYERS, 2, LARGEST_HAND, RANKS)),  # Seat, style, place, rank.
        # Working space. A pair of rows is for the places before and after the card played.
        ("shares", "f8", RANKS),
        ("rank_stays", "f8", (2, RANKS)),
        ("place_stays", "f8", (2, LARGEST_HAND)),
        ("came_from", "f8", LARGEST_HAND),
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
        reading.careless_odds[seat] = 1.0
        for place in range(book.hand_size):
            _forget(reading, seat, place)


@shared
def watch(book: Record, reading: Record, seat: int, rank: int, total: int) -> None:
    """Learn from `seat` playing `rank` on `total`, and drawing a card."""
    reading.turns += 1
    reading.unplayed[rank] -= 1
    each = 1 / (reading.deck_size + reading.seats * book.hand_size - 1)
    for other in range(RANKS):
        reading.shares[other] = (reading.unplayed[other] + DOUBT) * each
    if_careless = _sift(book, reading, seat, signed(CARELESS), rank, total)
    if_careful = _sift(book, reading, seat, signed(CAREFUL), rank, total)
    odds = reading.careless_odds[seat] * if_careless / if_careful
    reading.careless_odds[seat] = min(max(odds, DOUBT), 1 / DOUBT)
    if reading.deck_size == 0:
        _reshuffle(book, reading)
    reading.deck_size -= 1
    _forget(reading, seat, book.hand_size - 1)


@shared
def _sift(book: Record, reading: Record, seat: int, style: int, rank: int, total: int) -> float:
    """Take the played card out of one story of a hand. Returns how well the story foretold it."""
    stays, place_stays, hands = reading.rank_stays, reading.place_stays, reading.leanings
    row = max(total, 0)
    played = book.priority[style, row, rank]
    for other in range(RANKS):  # Of two equal cards, the earlier one goes.
        stays[0, other] = 1.0 if book.priority[style, row, other] > played else SLIP
        stays[1, other] = 1.0 if book.priority[style, row, other] >= played else SLIP
    for place in range(book.hand_size):
        before = after = 0.0
        for other in range(RANKS):
            chance = hands[seat, style, place, other] * reading.shares[other]
            before += chance * stays[0, other]
            after += chance * stays[1, other]
        place_stays[0, place], place_stays[1, place] = before, after

    evidence, moved_up = _locate(book, reading, seat, style, rank), 0.0
    for place in range(book.hand_size - 1):
        moved_up += reading.came_from[place] / evidence
        same = max(1 - moved_up, 0.0) / place_stays[0, place]
        following = moved_up / place_stays[1, place + 1]
        for other in range(RANKS):
            hands[seat, style, place, other] = (
                same * hands[seat, style, place, other] * stays[0, other]
                + following * hands[seat, style, place + 1, other] * stays[1, other]
            )
    return evidence


@shared
def _locate(book: Record, reading: Record, seat: int, style: int, rank: int) -> float:
    """Weigh each place that the played card may have come from. Returns the sum of the weights."""
    evidence = 0.0
    for source in range(book.hand_size):
        weight = reading.leanings[seat, style, source, rank]
        for place in range(book.hand_size):
            if place != source:
                weight *= reading.place_stays[int(place > source), place]
        reading.came_from[source] = weight
        evidence += weight
    return evidence


@shared
def _forget(reading: Record, seat: int, place: int) -> None:
    """Nothing is known of a card just drawn."""
    for style in range(2):
        for rank in range(RANKS):
            reading.leanings[seat, style, place, rank] = 1.0


@shared
def _reshuffle(book: Record, reading: Record) -> None:
    """Every card is unplayed again, but those that were played cannot be in a hand."""
    reading.deck_size = 52 * book.decks - reading.seats * book.hand_size + 1
    for rank in range(RANKS):
        reading.unplayed[rank] = 4 * book.decks
        for seat in range(reading.seats):
            for style in range(2):
                for place in range(book.hand_size):
                    reading.leanings[seat, style, place, rank] *= RANKS * reading.shares[rank]
