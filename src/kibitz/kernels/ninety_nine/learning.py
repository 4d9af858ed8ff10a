"""Teaching the network. At each turn every legal move is played out on the same few decks.

The moves differ by a point or so, and luck by tens of points. On the same cards most of the luck
cancels, so the network can learn the differences.
"""

import numpy as np

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.book import CAREFUL, LARGEST_HAND, total_after
from kibitz.kernels.ninety_nine.expert import NEW_ROUND, expert_choice, is_repeat, log_odds
from kibitz.kernels.ninety_nine.features import FEATURES, HIDDEN, OUTPUT, describe
from kibitz.kernels.ninety_nine.games import EXPERT, RANDOM, SERIES, play_round
from kibitz.kernels.ninety_nine.network import Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import STUCK, TABLE, deal, play, random_choice, simple_choice
from kibitz.kernels.shuffle import below, next_bits
from kibitz.ninety_nine.house_rules import MAX_AMOUNTS
from kibitz.ninety_nine.rules import LIMIT, MAX_TURNS, MOST_PLAYERS

LONGEST_ROUND = 200

OPTION = np.dtype([("features", FEATURES), ("error", "f8")], align=True)
MOST_OPTIONS = LARGEST_HAND * MAX_AMOUNTS
SCHOOL = np.dtype(
    [
        ("seats", "i8"),
        ("bots", "u1", MOST_PLAYERS),
        ("decks", "i8"),
        ("rate", "f8"),
        #: The weight of an error that all the moves share, against one between them.
        ("shared_weight", "f8"),
        ("slopes", "f4", HIDDEN),
        ("trial", TABLE),
        ("stand_ins", SERIES),
    ],
    align=True,
)


@kernel
def learn(
    book: Record,
    table: Record,
    mind: Record,
    weights: Weights,
    school: Record,
    options: Record,
    plays: int,
) -> None:
    """Play rounds for about this many plays, and learn at each turn of an `expert`."""
    for seat in range(school.seats):
        bot = school.bots[seat]
        school.stand_ins.seated[seat] = seat
        school.stand_ins.bots[seat] = CAREFUL if bot == EXPERT else bot
    hand_size = np.uint64(book.hand_size)
    while plays > 0:
        deal(book, table, school.seats, below(table.dealer, school.seats))
        mind.reading.turns = NEW_ROUND
        plays -= 1
        while table.turns < LONGEST_ROUND:
            bot = school.bots[table.seat]
            if bot == EXPERT:
                place, amount = expert_choice(book, table, mind, weights)
                count = _try_options(book, table, mind, weights, school, options)
                _correct(mind, weights, school, options, count)
            elif bot == RANDOM:
                place, amount = random_choice(book, table, np.uint8(0))
            else:
                place, amount = simple_choice(book, table, bot, hand_size)
            if place == STUCK:
                break
            play(book, table, place, amount, hand_size)
            plays -= 1


@helper
def _try_options(
    book: Record, table: Record, mind: Record, weights: Weights, school: Record, options: Record
) -> int:
    """Note how far the network is out for each move. Returns the number of moves."""
    count, seed = 0, next_bits(table.dealer)
    for place in range(book.hand_size):
        rank = mind.own.ranks[place]
        for choice in range(book.choices[rank]):
            amount = book.amounts[rank, choice]
            total = total_after(book, table.total, rank, amount)
            if total <= LIMIT and not is_repeat(mind.own, place):
                option, count = options[count], count + 1
                describe(book, mind.reading, mind.own, place, total, option.features)
                school.trial.dealer[0] = seed
                lost = _play_out(book, table, mind, weights, school, place, amount)
                option.error = lost - 1 / (1 + np.exp(-log_odds(weights, option.features, mind)))
    return count


@helper
def _play_out(
    book: Record,
    table: Record,
    mind: Record,
    weights: Weights,
    school: Record,
    place: int,
    amount: int,
) -> float:
    """The share of trials lost after this move, with `keeper` standing in for every `expert`."""
    trial, lost, seed = school.trial, 0, school.trial.dealer[0]
    for deck in range(school.decks):
        _copy_position(book, table, trial)
        trial.dealer[0] = seed + np.uint64(deck)
        trial.shuffle[0] = next_bits(trial.dealer)
        play(book, trial, place, amount, np.uint64(book.hand_size))
        lost += play_round(book, trial, mind, weights, school.stand_ins) == np.int64(table.seat)
    share: float = lost / school.decks
    return share


@helper
def _copy_position(book: Record, table: Record, trial: Record) -> None:
    trial.seats, trial.seat, trial.step = table.seats, table.seat, table.step
    trial.total, trial.deck_size = table.total, table.deck_size
    # Starting near the limit on turns cuts an endless trial short.
    trial.pile_start = trial.turns = MAX_TURNS - 2 * LONGEST_ROUND
    for turn in range(table.pile_start, table.turns):
        trial.logged_cards[trial.turns] = table.logged_cards[turn]
        trial.turns += np.uint64(1)
    for at in range(table.deck_size):
        trial.deck[at] = table.deck[at]
    for seat in range(np.uint64(table.seats)):
        for place in range(LARGEST_HAND):
            trial.hands[seat, place] = table.hands[seat, place]


@helper
def _correct(mind: Record, weights: Weights, school: Record, options: Record, count: int) -> None:
    shared = 0.0
    for at in range(count):
        shared += options[at].error / count
    for at in range(count):
        error = options[at].error - shared + school.shared_weight * shared / count
        _descend(mind, weights, school, options[at].features, error)


@helper
def _descend(
    mind: Record, weights: Weights, school: Record, features: Record, error: float
) -> None:
    """One step of gradient descent."""
    log_odds(weights, features, mind)
    push, slopes = np.float32(school.rate * error), school.slopes
    for unit in range(HIDDEN):
        is_active = np.float32(mind.hidden[unit] > 0)
        slopes[unit] = push * is_active * weights[OUTPUT, unit]
        weights[OUTPUT, unit] += push * is_active * mind.hidden[unit]
    for at in range(features.count):
        row, value = features.rows[at], features.values[at]
        for unit in range(HIDDEN):
            weights[row, unit] += value * slopes[unit]
