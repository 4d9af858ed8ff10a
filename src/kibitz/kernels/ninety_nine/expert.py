"""`expert` at a packed table. It looks at its own hand and the log of plays, and nothing else."""

import numpy as np
from numba.extending import register_jitable

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.book import total_after
from kibitz.kernels.ninety_nine.features import (
    FEATURES,
    HIDDEN,
    OUTPUT,
    SITUATION,
    count_deck,
    describe,
)
from kibitz.kernels.ninety_nine.network import Weights
from kibitz.kernels.ninety_nine.reading import READING, start_reading, watch
from kibitz.kernels.ninety_nine.shared import SHARED, Record
from kibitz.kernels.ninety_nine.table import Choice, Moment, nth_move

for _function in SHARED:
    register_jitable(error_model="numpy", _nrt=False)(_function)

MIND = np.dtype(
    [
        ("reading", READING),
        ("own", SITUATION),
        ("features", FEATURES),
        ("hidden", "f4", HIDDEN),
        ("least_odds", "f8"),  # Of the latest choice.
    ],
    align=True,
)
#: As the reading's count of turns, this makes the next choice start a new reading.
NEW_ROUND = -1


@kernel
def expert_choice(
    book: Record, table: Record, now: Moment, mind: Record, weights: Weights
) -> Choice:
    """The move with the least chance of losing the round."""
    _look(book, table, now, mind)
    moves, best = nth_move(book, table, now, np.int64(-1))
    mind.least_odds = np.inf
    for at in range(moves):
        _, choice = nth_move(book, table, now, at)
        if not is_repeat(mind.own, choice.place):
            total = total_after(book, now.total, choice.rank, choice.amount)
            describe(book, mind.reading, mind.own, choice.place, total, mind.features)
            odds = log_odds(weights, mind.features, mind)
            if odds < mind.least_odds:
                best, mind.least_odds = choice, odds
    return best


@helper
def log_odds(weights: Weights, features: Record, mind: Record) -> float:
    hidden = mind.hidden
    for unit in range(HIDDEN):
        hidden[unit] = 0
    for at in range(features.count):
        row, value = features.rows[at], features.values[at]
        for unit in range(HIDDEN):
            hidden[unit] += value * weights[row, unit]
    odds = 0.0
    for unit in range(HIDDEN):
        odds += max(hidden[unit], np.float32(0)) * weights[OUTPUT, unit]
    return odds


@helper
def _look(book: Record, table: Record, now: Moment, mind: Record) -> None:
    reading, own = mind.reading, mind.own
    if reading.turns == NEW_ROUND:
        start_reading(book, reading, table.seats)
    for turn in range(reading.turns, now.turns):
        seat, total = np.int64(table.logged_seats[turn]), np.int64(table.logged_totals[turn])
        watch(book, reading, seat, np.int64(table.logged_cards[turn] >> 2), total)
    own.seat, own.step = now.pointer >> 1, 1 - 2 * (now.pointer & 1)
    for place in range(book.hand_size):
        own.ranks[place] = table.hands[own.seat, place] >> 2
    count_deck(book, reading, own)


@helper
def is_repeat(own: Record, place: int) -> bool:
    repeats = False
    for earlier in range(place):
        repeats |= own.ranks[earlier] == own.ranks[place]
    return repeats
