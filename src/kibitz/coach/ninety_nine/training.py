"""Rebuilds one of `expert`'s two networks from nothing, on one core.

python -m kibitz.coach.ninety_nine.training usual
python -m kibitz.coach.ninety_nine.training general
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kibitz.cards import Rank
from kibitz.errors import SetupError
from kibitz.kernels.ninety_nine.book import write_book
from kibitz.kernels.ninety_nine.games import BOT_CODES
from kibitz.kernels.ninety_nine.learning import EXAMPLE, SCHOOL, write_examples
from kibitz.kernels.ninety_nine.network import (
    GENERAL,
    NETWORK,
    NETWORKS,
    USUAL,
    USUAL_SEATS,
    network_file,
)
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.ninety_nine import Effect, Rules
from kibitz.ninety_nine.rules import CLASSIC, CLASSIC_EFFECTS, MOST_PLAYERS, PLAIN_NINE


class Stage(NamedTuple):
    steps: int
    rate: float
    #: How often the rivals are of each kind.
    rivals: dict[str, int]


#: The edge over `keeper` is the smallest, so it takes the most examples to find.
_MOSTLY_KEEPERS = {"keeper": 70, "first-card": 18, "expert": 3, "mixed": 9}
STAGES = {
    USUAL: (
        Stage(50_000, 0.003, _MOSTLY_KEEPERS),
        Stage(24_000, 0.0008, {"keeper": 55, "first-card": 42, "mixed": 3}),
    ),
    GENERAL: (Stage(12_000, 0.003, _MOSTLY_KEEPERS),),
}
#: Each step plays at some new tables, and learns from a few of the tables that it remembers.
TABLES_A_STEP, TABLES_RECALLED, TABLES_REMEMBERED = 2, 4, 2_000
EXAMPLES_A_TABLE = 256
TRIALS_A_MOVE = 16
DECAY = 0.02
#: The weight of an error that all the moves of a turn share, against one between them.
SHARED_WEIGHT = 0.15
HOUSE_RULE_SETS = 1_000

_HOUSE_EFFECTS = (
    *(Effect(add=(amount,)) for amount in (0, 0, 1, 4, 9, 10, 10, 12, 15, 20, 30, 50, -5, -20)),
    *(Effect(add=amounts) for amounts in ((-10, 10), (-10, 10), (-20, 20), (1, 14), (0, 10))),
    *(Effect(set_total=total) for total in (0, 50, 99, 99)),
    *(Effect(add=(amount,), reverse=True) for amount in (0, 4)),
    *(Effect(add=(amount,), skip=True) for amount in (0, 3)),
    Effect(reverse=True, skip=True),
)


def train(name: str, effort: float = 1, seed: int = 0) -> Record:
    """Returns an array of one NETWORK. `effort` scales the number of steps."""
    weights = np.random.default_rng(seed).normal(0, 0.08, NETWORK.itemsize // 4).astype("f4")
    for number, stage in enumerate(STAGES[name]):
        _learn(weights, name, stage._replace(steps=round(stage.steps * effort)), seed + number)
    return weights.view(NETWORK)


def _learn(weights: NDArray[Any], name: str, stage: Stage, seed: int) -> None:
    """By Adam, with a rate that warms up and then falls to nothing."""
    luck, steps = Random(seed), stage.steps
    tables, school = _tables(name, stage.rivals, luck), np.zeros(1, SCHOOL)[0]
    school["trials"], school["table"]["dealer"] = TRIALS_A_MOVE, seed
    school["table"]["luck"][:, 0] = [luck.getrandbits(63) for _ in range(MOST_PLAYERS)]
    network = weights.view(NETWORK)[0]
    mean, variance = np.zeros_like(weights), np.zeros_like(weights)
    memory = np.zeros((min(TABLES_REMEMBERED, steps * TABLES_A_STEP), EXAMPLES_A_TABLE), EXAMPLE)
    for step in range(steps):
        for played in range(step * TABLES_A_STEP, (step + 1) * TABLES_A_STEP):
            book, bots = next(tables)
            school["table"]["seats"], school["table"]["bots"][: len(bots)] = len(bots), bots
            write_examples(book, school, network, memory[played % len(memory)])
        recalled = luck.choices(range(min(played + 1, len(memory))), k=TABLES_RECALLED)
        slope = sum(_gradient(network, memory[row]) for row in recalled)
        mean += 0.1 * (slope - mean)
        variance += 0.005 * (slope**2 - variance)
        rate = stage.rate * min(step / 100, 1) * (1 - step / steps)
        weights -= rate * (mean / (np.sqrt(variance) + 0.01) + DECAY * weights)


def _gradient(network: Record, examples: Record) -> NDArray[Any]:
    """Of the cross-entropy, in the order of the network's fields."""
    inputs = examples["inputs"]
    wide = np.maximum(inputs @ network["first"], 0)
    narrow = np.maximum(wide @ network["second"], 0)
    error = (1 + np.tanh(narrow @ network["last"] / 2)) / 2 - examples["lost"]
    turn = np.cumsum(examples["opens_turn"]) - 1
    error -= (1 - SHARED_WEIGHT) * (np.bincount(turn, error) / np.bincount(turn))[turn]
    at_narrow = np.outer(error, network["last"]) * (narrow > 0)
    at_wide = at_narrow @ network["second"].T * (wide > 0)
    return np.concatenate([inputs.T @ at_wide, wide.T @ at_narrow, error @ narrow], axis=None)


def _tables(name: str, mix: dict[str, int], luck: Random) -> Iterator[tuple[Record, list[int]]]:
    """The rules and the bots of table after table."""
    classic, plain_nine, houses = write_book(CLASSIC), write_book(PLAIN_NINE), list[Record]()
    while True:
        book, seats = classic, USUAL_SEATS
        if name == GENERAL:
            if len(houses) < HOUSE_RULE_SETS:
                houses.append(write_book(house_rules(luck)))
            book = luck.choices([classic, plain_nine, luck.choice(houses)], [45, 20, 35])[0]
            most = (52 * int(book["decks"]) - 1) // int(book["hand_size"])
            seats = min(most, luck.choice([2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10]))
        [kind] = luck.choices(list(mix), list(mix.values()))
        rivals = luck.choices(list(BOT_CODES) if kind == "mixed" else [kind], k=seats - 1)
        yield book, [BOT_CODES[bot] for bot in ("expert", *rivals)]


def house_rules(luck: Random) -> Rules:
    """Classic with some changes, of the sort that families make."""
    while True:
        changed = luck.sample(list(Rank), luck.choice([0, 1, 2, 3, 4, 6]))
        hand_size = luck.choice([1, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 8, 12, 20])
        with suppress(SetupError):  # No round could end, so try again.
            return Rules(
                effects=CLASSIC_EFFECTS | {rank: luck.choice(_HOUSE_EFFECTS) for rank in changed},
                hand_size=hand_size,
                decks=luck.choice([1, 1, 1, 2, 4]),
                floor_at_zero=luck.random() < 0.3,
            )


def main() -> None:
    parser = ArgumentParser(description="Rebuild one of the expert bot's networks.")
    parser.add_argument("name", choices=NETWORKS)
    parser.add_argument("--effort", type=float, default=1, help="a share of the usual steps")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="default: in place of the shipped file")
    given = parser.parse_args()
    path = given.out or network_file(given.name)
    np.save(path, train(given.name, given.effort, given.seed))
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
