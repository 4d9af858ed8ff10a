"""Examples for the network to learn from, by temporal differences.

Each legal move is played on to its player's next turn, where the network's own estimate takes
over. Moves differ by a point or so, and luck by tens of points, so all the moves of a turn are
tried on the same cards: most of the luck cancels, and the differences can be learned.
"""

import numpy as np

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.book import LARGEST_HAND, RANKS, ROLES, total_after
from kibitz.kernels.ninety_nine.expert import MIND, NEW_ROUND, is_repeat
from kibitz.kernels.ninety_nine.features import OUTPUT, describe
from kibitz.kernels.ninety_nine.games import EXPERT, choose
from kibitz.kernels.ninety_nine.network import Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import STUCK, TABLE, Choice, Moment, deal, nth_move, play
from kibitz.kernels.shuffle import below, next_bits

LONGEST_ROUND = 200

#: One move. The moves of one turn lie together, and `opens_turn` marks the first.
EXAMPLE = np.dtype([("inputs", "f4", OUTPUT), ("lost", "f4"), ("opens_turn", "?")], align=True)
SCHOOL = np.dtype(
    [("decks", "i8"), ("written", "i8"), ("table", TABLE), ("mind", MIND)], align=True
)


@kernel
def write_examples(
    book: Record, table: Record, mind: Record, weights: Weights, school: Record, examples: Record
) -> None:
    """Fill `examples`, which starts as zeros, from the turns of each `expert` at the table."""
    school.written = 0
    while True:
        now, mind.reading.turns = deal(book, table, below(table.dealer, table.seats)), NEW_ROUND
        while now.turns < LONGEST_ROUND:
            choice = choose(book, table, now, mind, weights)
            if choice.place == STUCK:
                break
            if table.bots[now.pointer >> 1] == EXPERT:
                _try_each_move(book, table, now, mind, weights, school, examples)
                if school.written == len(examples):
                    return
            now = play(book, table, now, choice, book.hand_size)


@helper
def _try_each_move(
    book: Record,
    table: Record,
    now: Moment,
    mind: Record,
    weights: Weights,
    school: Record,
    examples: Record,
) -> None:
    moves, _ = nth_move(book, table, now, np.int64(-1))
    seed, features = next_bits(table.dealer), mind.features
    for at in range(moves):
        _, choice = nth_move(book, table, now, at)
        if is_repeat(mind.own, choice.place) or school.written == len(examples):
            continue
        example = examples[school.written]
        school.written += 1
        total = total_after(book, now.total, choice.rank, choice.amount)
        describe(book, mind.reading, mind.own, choice.place, total, features)
        for feature in range(features.count):
            example.inputs[features.rows[feature]] += features.values[feature]
        example.opens_turn = at == 0
        for deck in range(school.decks):
            _copy_table(table, now, school.table, seed + np.uint64(deck))
            _copy_reading(book, mind.reading, school.mind.reading)
            lost = _play_lap(book, school.table, now, choice, school.mind, weights)
            example.lost += lost / school.decks


@helper
def _play_lap(
    book: Record, table: Record, start: Moment, choice: Choice, mind: Record, weights: Weights
) -> float:
    """The chance of losing after this move, as it looks when the player's turn comes again."""
    seat, shuffle = start.pointer >> 1, next_bits(table.dealer)
    now = Moment(start.pointer, start.total, start.turns, start.deck_size, shuffle)
    while now.turns < 2 * LONGEST_ROUND:
        now = play(book, table, now, choice, book.hand_size)
        choice = choose(book, table, now, mind, weights)
        if choice.place == STUCK:
            return 1.0 if now.pointer >> 1 == seat else 0.0
        if now.pointer >> 1 == seat:
            chance: float = 1 / (1 + np.exp(-mind.least_odds))
            return chance
    return 0.0


@helper
def _copy_table(table: Record, now: Moment, copy: Record, seed: np.uint64) -> None:
    copy.seats, copy.pile_start, copy.dealer[0] = table.seats, table.pile_start, seed
    for seat in range(np.uint64(table.seats)):
        copy.bots[seat], copy.luck[seat, 0] = table.bots[seat], next_bits(copy.dealer)
        for place in range(LARGEST_HAND):
            copy.hands[seat, place] = table.hands[seat, place]
    for at in range(np.uint64(now.deck_size)):
        copy.deck[at] = table.deck[at]
    for turn in range(np.uint64(table.pile_start), np.uint64(now.turns)):
        copy.logged_cards[turn] = table.logged_cards[turn]


@helper
def _copy_reading(book: Record, reading: Record, copy: Record) -> None:
    copy.seats, copy.turns, copy.deck_size = reading.seats, reading.turns, reading.deck_size
    for rank in range(RANKS):
        copy.unplayed[rank] = reading.unplayed[rank]
    for seat in range(reading.seats):
        copy.careless[seat], copy.defenceless[seat] = (
            reading.careless[seat],
            reading.defenceless[seat],
        )
        for role in range(ROLES):
            copy.roles_held[seat, role] = reading.roles_held[seat, role]
        for rank in range(RANKS):
            copy.ranks_held[seat, rank] = reading.ranks_held[seat, rank]
        for style in range(2):
            for place in range(book.hand_size):
                for rank in range(RANKS):
                    copy.chances[seat, style, place, rank] = reading.chances[
                        seat, style, place, rank
                    ]
