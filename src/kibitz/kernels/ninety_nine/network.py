"""`expert`'s learned judgement: one hidden layer, from features to the odds of losing the round."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kibitz.kernels.ninety_nine.features import OUTPUT
from kibitz.kernels.ninety_nine.shared import Record

Weights = NDArray[np.float32]
#: Rebuilt by `python -m kibitz.coach.ninety_nine.training`.
WEIGHTS_FILE = Path(__file__).with_name("expert.npy")


@cache
def learned_weights() -> Weights:
    weights: Weights = np.load(WEIGHTS_FILE)
    return weights


def log_odds(weights: Weights, features: Record) -> float:
    """It adds in the same order as its compiled twin, so both choose the same card."""
    rows, values = features.rows[: features.count], features.values[: features.count]
    hidden = (values[:, None] * weights[rows]).sum(axis=0)
    return float((np.maximum(hidden, 0) * weights[OUTPUT]).sum(dtype=np.float64))
