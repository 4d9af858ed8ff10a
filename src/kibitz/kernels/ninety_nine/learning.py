"""Teaching the network by play: temporal-difference learning, one round at a time."""

import numpy as np

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.ninety_nine.book import CAREFUL, total_after
from kibitz.kernels.ninety_nine.expert import NEW_ROUND, expert_choice, log_odds
from kibitz.kernels.ninety_nine.features import FEATURES, HIDDEN, OUTPUT, describe
from kibitz.kernels.ninety_nine.games import EXPERT, NOBODY
from kibitz.kernels.ninety_nine.network import Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import STUCK, deal, play, random_choice, simple_choice
from kibitz.kernels.shuffle import below
from kibitz.ninety_nine.rules import MOST_PLAYERS

#: One of the learner's plays in this many is random, so that hints can price bad cards too.
EXPLORE_ONE_IN = 12
#: How much of a play's target is what followed, rather than the network's next estimate.
LAMBDA = 0.6
LONGEST_ROUND = 400

LESSON = np.dtype(
    [("features", FEATURES), ("seat", "i8"), ("best_chance", "f8"), ("explored", "?")], align=True
)
CLASS = np.dtype(
    [
        ("seats", "i8"),
        ("bots", "u1", MOST_PLAYERS),
        ("rate", "f8"),
        ("lessons", "i8"),
        ("targets", "f8", MOST_PLAYERS),
        ("slopes", "f4", HIDDEN),
    ],
    align=True,
)


@kernel
def learn(
    book: Record,
    table: Record,
    mind: Record,
    weights: Weights,
    group: Record,
    lessons: Record,
    plays: int,
) -> None:
    """Play rounds for about this many plays, and learn from those of every `expert` seat."""
    while plays > 0:
        deal(book, table, group.seats, below(table.dealer, group.seats))
        loser = _play_round(book, table, mind, weights, group, lessons)
        if loser != NOBODY:
            _look_back(mind, weights, group, lessons, loser)
        plays -= np.int64(table.turns).item() + 1


@helper
def _play_round(
    book: Record, table: Record, mind: Record, weights: Weights, group: Record, lessons: Record
) -> int:
    mind.reading.turns, group.lessons = NEW_ROUND, 0
    while table.turns < LONGEST_ROUND:
        bot = group.bots[table.seat]
        if bot == EXPERT:
            place, amount = _try_play(book, table, mind, weights, lessons[group.lessons])
            group.lessons += place != STUCK
        elif bot <= CAREFUL:
            place, amount = simple_choice(book, table, bot)
        else:
            place, amount = random_choice(book, table, np.uint8(0))
        if place == STUCK:
            return np.int64(table.seat).item()
        play(book, table, place, amount)
    return NOBODY


@helper
def _try_play(
    book: Record, table: Record, mind: Record, weights: Weights, lesson: Record
) -> tuple[int, int]:
    place, amount = best = expert_choice(book, table, mind, weights)
    if place != STUCK:
        if below(table.dealer, EXPLORE_ONE_IN) == 0:
            place, amount = random_choice(book, table, np.uint8(0))
        lesson.seat, lesson.explored = table.seat, (place, amount) != best
        lesson.best_chance = 1 / (1 + np.exp(-mind.best_log_odds))
        total = total_after(book, table.total, mind.own.ranks[place], amount)
        describe(book, mind.reading, mind.own, place, total, lesson.features)
    return place, amount


@helper
def _look_back(mind: Record, weights: Weights, group: Record, lessons: Record, loser: int) -> None:
    for seat in range(group.seats):
        group.targets[seat] = seat == loser
    for at in range(group.lessons - 1, -1, -1):
        lesson = lessons[at]
        target = group.targets[lesson.seat]
        _descend(mind, weights, group, lesson.features, target)
        # What followed a random play says nothing of the play before it.
        trust = 0.0 if lesson.explored else LAMBDA
        group.targets[lesson.seat] = trust * target + (1 - trust) * lesson.best_chance


@helper
def _descend(
    mind: Record, weights: Weights, group: Record, features: Record, target: float
) -> None:
    """One step of gradient descent on the cross-entropy."""
    chance = 1 / (1 + np.exp(-log_odds(weights, features, mind)))
    push, slopes = np.float32(group.rate * (target - chance)), group.slopes
    for unit in range(HIDDEN):
        is_active = np.float32(mind.hidden[unit] > 0)
        slopes[unit] = push * is_active * weights[OUTPUT, unit]
        weights[OUTPUT, unit] += push * is_active * mind.hidden[unit]
    for at in range(features.count):
        row, value = features.rows[at], features.values[at]
        for unit in range(HIDDEN):
            weights[row, unit] += value * slopes[unit]
