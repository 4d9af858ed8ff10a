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
from kibitz.kernels.ninety_nine.features import NETWORK_SHAPE
from kibitz.kernels.ninety_nine.games import BOT_CODES
from kibitz.kernels.ninety_nine.learning import MOST_OPTIONS, OPTION, SCHOOL, learn
from kibitz.kernels.ninety_nine.network import WEIGHTS_FILE, Weights
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import TABLE
from kibitz.ninety_nine import Effect, Rules
from kibitz.ninety_nine.rules import CLASSIC, CLASSIC_EFFECTS, MOST_PLAYERS, PLAIN_NINE

PLAYS = 200_000_000
#: Tables change often, so that the network never fits itself to the latest one.
PLAYS_A_TABLE = 200
FIRST_RATE, LAST_RATE = 0.01, 0.0001
DECKS, SHARED_WEIGHT = 4, 0.25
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


def train(plays: int = PLAYS, seed: int = 0) -> Weights:
    """Learn at tables of every size, against every bot, under many rules."""
    luck, tables = Random(seed), plays // PLAYS_A_TABLE
    weights = np.random.default_rng(seed).normal(0, 0.1, NETWORK_SHAPE).astype(np.float32)
    classic, plain_nine = write_book(CLASSIC), write_book(PLAIN_NINE)
    house = [write_book(house_rules(luck)) for _ in range(min(HOUSE_RULE_SETS, tables // 10 + 1))]
    table, mind, school = (np.zeros(1, layout)[0] for layout in (TABLE, MIND, SCHOOL))
    table["dealer"][0], table["luck"][0] = luck.getrandbits(64), luck.getrandbits(64)
    options = np.zeros(MOST_OPTIONS, OPTION)
    school["decks"], school["shared_weight"] = DECKS, SHARED_WEIGHT
    for rate in np.geomspace(FIRST_RATE, LAST_RATE, tables):
        book = luck.choices([classic, plain_nine, luck.choice(house)], RULES_MIX)[0]
        bots = _line_up(book, luck)
        school["seats"], school["rate"] = len(bots), rate
        school["bots"][: len(bots)] = [BOT_CODES[bot] for bot in bots]
        learn(book, table, mind, weights, school, options, PLAYS_A_TABLE)
    return weights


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
    parser.add_argument("--plays", type=int, default=PLAYS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    given = parser.parse_args()
    np.save(given.out, train(given.plays, given.seed))
    print(f"Wrote {given.out}")


if __name__ == "__main__":
    main()
