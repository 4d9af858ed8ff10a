"""`expert`'s learned judgement: two hidden layers, from features to the odds of losing."""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.kernels.ninety_nine.features import INPUTS
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.ninety_nine.rules import CLASSIC, Rules

WIDE, NARROW = 128, 32
NETWORK = np.dtype(
    [("first", "f4", (INPUTS, WIDE)), ("second", "f4", (WIDE, NARROW)), ("last", "f4", NARROW)]
)
#: One network knows the usual table well. The other knows every size and many house rules.
USUAL, GENERAL = NETWORKS = ("usual", "general")
USUAL_SEATS = 4


def network_file(name: str) -> Path:
    """Rebuilt by `python -m kibitz.coach.ninety_nine.training NAME`."""
    return Path(__file__).with_name(f"{name}.npy")


@cache
def learned_network(name: str) -> Record:
    return np.load(network_file(name))[0]


def network_for(rules: Rules, seats: int) -> Record:
    plays_as_classic = (rules.effects, rules.hand_size, rules.decks) == (
        CLASSIC.effects,
        CLASSIC.hand_size,
        CLASSIC.decks,
    )
    return learned_network(USUAL if plays_as_classic and seats == USUAL_SEATS else GENERAL)


def log_odds(network: Record, features: Record) -> float:
    """It adds in the same order as its compiled twin, so both choose the same card."""
    rows, values = features.rows[: features.count], features.values[: features.count]
    wide = np.maximum((values[:, None] * network["first"][rows]).sum(axis=0), 0)
    narrow = np.maximum((wide[:, None] * network["second"]).sum(axis=0), 0)
    return float((narrow * network["last"]).sum(dtype=np.float64))
