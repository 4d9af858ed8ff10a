"""`expert` at a packed table. It looks at its own hand and the log of plays, and nothing else."""

import numpy as np
from numba.extending import register_jitable

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.beliefs import BELIEFS, believe
from kibitz.kernels.ninety_nine.book import total_after
from kibitz.kernels.ninety_nine.features import FEATURES, describe
from kibitz.kernels.ninety_nine.network import NARROW, WIDE
from kibitz.kernels.ninety_nine.reading import READING, start_reading, watch
from kibitz.kernels.ninety_nine.shared import SHARED, Record, signed, unsigned
from kibitz.kernels.ninety_nine.table import Choice, Moment, nth_move

for _function in SHARED:
    register_jitable(error_model="numpy", _nrt=False)(_function)

MIND = np.dtype(
    [
        ("reading", READING),
        ("own", BELIEFS),
        ("features", FEATURES),
        ("wide", "f4", WIDE),
        ("narrow", "f4", NARROW),
        # A short loop of constant length is unrolled, and one of this length gets vector code.
        ("narrow_units", "i8"),
    ],
    align=True,
)
#: As the reading's count of turns, this makes the next choice start a new reading.
NEW_ROUND = -1


@kernel
def expert_choice(
    book: Record, table: Record, now: Moment, mind: Record, network: Record
) -> Choice:
    """The move with the least chance of losing the round."""
    moves, best = nth_move(book, table, now, signed(-1))
    if moves:
        _look(book, table, now, mind)
    least = np.inf
    for at in range(moves):
        _, choice = nth_move(book, table, now, at)
        if not is_repeat(mind.own, choice.place):
            odds = _log_odds(book, table, now, choice, mind, network)
            if odds < least:
                best, least = choice, odds
    return best


@helper
def _log_odds(
    book: Record, table: Record, now: Moment, choice: Choice, mind: Record, network: Record
) -> float:
    """The compiled twin of `network.log_odds`, for the position after a move."""
    features, wide, narrow = mind.features, mind.wide, mind.narrow
    total = total_after(book, now.total, choice.rank, choice.amount)
    describe(book, mind.own, table.seats, choice.place, total, features)
    wide[:], narrow[:] = 0, 0
    for at in range(features.count):
        row, value = features.rows[at], features.values[at]
        for unit in range(WIDE):
            wide[unit] += value * network.first[row, unit]
    for source in range(WIDE):
        value = wide[source]
        for unit in range(unsigned(mind.narrow_units * (value > 0))):
            narrow[unit] += value * network.second[source, unit]
    odds = 0.0
    for unit in range(NARROW):
        odds += max(narrow[unit], np.float32(0)) * network.last[unit]
    return odds


@helper
def _look(book: Record, table: Record, now: Moment, mind: Record) -> None:
    reading, own = mind.reading, mind.own
    if reading.turns == NEW_ROUND:
        start_reading(book, reading, table.seats)
    for turn in range(reading.turns, now.turns):
        seat, total = signed(table.logged_seats[turn]), signed(table.logged_totals[turn])
        watch(book, reading, seat, signed(table.logged_cards[turn] >> 2), total)
    mind.narrow_units = NARROW
    own.seat, own.step = now.pointer >> 1, 1 - 2 * (now.pointer & 1)
    for place in range(book.hand_size):
        own.ranks[place] = table.hands[own.seat, place] >> 2
    believe(book, reading, own)


@helper
def is_repeat(own: Record, place: int) -> bool:
    repeats = False
    for earlier in range(place):
        repeats |= own.ranks[earlier] == own.ranks[place]
    return repeats
