"""Rebuilds `expert`'s network from nothing: `python -m kibitz.coach.ninety_nine.training`."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np

from kibitz.cards import Rank
from kibitz.errors import SetupError
from kibitz.kernels.ninety_nine.book import write_book
from kibitz.kernels.ninety_nine.expert import MIND
from kibitz.kernels.ninety_nine.features import NETWORK_SHAPE, OUTPUT
from kibitz.kernels.ninety_nine.games import BOT_CODES
from kibitz.kernels.ninety_nine.learning import EXAMPLE, SCHOOL, write_examples
from kibitz.kernels.ninety_nine.network import WEIGHTS_FILE, Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import TABLE
from kibitz.ninety_nine import Effect, Rules
from kibitz.ninety_nine.rules import CLASSIC, CLASSIC_EFFECTS, MOST_PLAYERS, PLAIN_NINE

STEPS = 20_000
#: One step of learning takes a few examples from each of several tables.
TABLES_A_STEP, EXAMPLES_A_TABLE = 8, 80
DECKS_A_MOVE = 2
FIRST_RATE = 0.005
#: The weight of an error that all the moves of a turn share, against one between them.
SHARED_WEIGHT = 0.25
HOUSE_RULE_SETS = 2_000
RULES_MIX = (65, 10, 25)

_HOUSE_EFFECTS = (
    *(Effect(add=(amount,)) for amount in (0, 0, 1, 4, 9, 10, 10, 12, 15, 20, 30, 50, -5, -20)),
    *(Effect(add=amounts) for amounts in ((-10, 10), (-10, 10), (-20, 20), (1, 14), (0, 10))),
    *(Effect(set_total=total) for total in (0, 50, 99, 99)),
    *(Effect(add=(amount,), reverse=True) for amount in (0, 4)),
    *(Effect(add=(amount,), skip=True) for amount in (0, 3)),
    Effect(reverse=True, skip=True),
)


def train(steps: int = STEPS, seed: int = 0) -> Weights:
    """Learn at tables of every size, against every bot, under many rules."""
    luck = Random(seed)
    weights = np.random.default_rng(seed).normal(0, 0.05, NETWORK_SHAPE).astype(np.float32)
    classic, plain_nine = write_book(CLASSIC), write_book(PLAIN_NINE)
    house = [write_book(house_rules(luck)) for _ in range(min(HOUSE_RULE_SETS, steps))]
    table, mind, school = (np.zeros(1, layout)[0] for layout in (TABLE, MIND, SCHOOL))
    table["dealer"][0], table["luck"][:, 0] = seed, [luck.getrandbits(63) for _ in table["luck"]]
    school["decks"] = DECKS_A_MOVE
    mean, variance = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(steps):
        examples = np.zeros((TABLES_A_STEP, EXAMPLES_A_TABLE), EXAMPLE)
        for row in examples:
            book = luck.choices([classic, plain_nine, luck.choice(house)], RULES_MIX)[0]
            bots = [BOT_CODES[bot] for bot in _line_up(book, luck)]
            table["seats"], table["bots"][: len(bots)] = len(bots), bots
            write_examples(book, table, mind, weights, school, row)
        # Adam, with a rate that warms up and then falls to nothing.
        slope = _gradient(weights, examples.ravel())
        mean += 0.1 * (slope - mean)
        variance += 0.005 * (slope**2 - variance)
        rate = FIRST_RATE * min(step / 100, 1) * (1 - step / steps)
        weights -= rate * mean / (np.sqrt(variance) + 0.01)
    return weights


def _gradient(weights: Weights, examples: Record) -> Weights:
    inputs, output = examples["inputs"], weights[OUTPUT]
    hidden = np.maximum(inputs @ weights[:OUTPUT], 0)
    error = (1 + np.tanh(hidden @ output / 2)) / 2 - examples["lost"]
    turn = np.cumsum(examples["opens_turn"]) - 1
    shared = (np.bincount(turn, error) / np.bincount(turn)).astype(np.float32)[turn]
    error -= (1 - SHARED_WEIGHT) * shared
    return np.vstack([inputs.T @ (np.outer(error, output) * (hidden > 0)), error @ hidden])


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


def _line_up(book: Record, luck: Random) -> list[str]:
    most = min(MOST_PLAYERS, (52 * int(book["decks"]) - 1) // int(book["hand_size"]))
    seats = min(most, luck.choice([2, 2, 3, 3, *[4] * 9, 5, 5, 6, 7, 8, 9, 10]))
    kind = luck.choices(["keeper", "first-card", "expert", "mixed"], [35, 35, 10, 20])[0]
    rivals = luck.choices(list(BOT_CODES) if kind == "mixed" else [kind], k=seats - 1)
    return ["expert", *rivals]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    np.save(given.out, train(given.steps, given.seed))
    print(f"Wrote {given.out}")


if __name__ == "__main__":
    main()
