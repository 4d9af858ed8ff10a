"""A small network that turns a position's patterns into the fair player's chance of winning.

Each pattern has a row of weights. The rows of a position are summed, and the last row of all
weighs the positive sums.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.solitaire.features import PATTERNS
from kibitz.kernels.solitaire.state import Numbers

Weights: TypeAlias = NDArray[np.float32]
WIDTH = 32


@helper
def chance(weights: Weights, patterns: Numbers, count: int, sums: Weights) -> float:
    for unit in range(len(sums)):
        sums[unit] = 0
    for at in range(count):
        row = weights[patterns[at]]
        for unit in range(len(sums)):
            sums[unit] += row[unit]
    odds = 0.0
    for unit in range(len(sums)):
        odds += max(sums[unit], np.float32(0)) * weights[PATTERNS, unit]
    return float(1 / (1 + np.exp(-odds)))


@kernel
def learn(
    weights: Weights,
    positions: Numbers,
    counts: Numbers,
    result: float,
    rate: float,
    sums: Weights,
) -> None:
    """Move each position of a game, last first, towards a blend of the chances that followed it."""
    target = result
    for at in range(len(positions) - 1, -1, -1):
        estimate = chance(weights, positions[at], counts[at], sums)
        push = rate * (target - estimate)
        for unit in range(len(sums)):
            active = max(sums[unit], np.float32(0))
            sums[unit] = push * weights[PATTERNS, unit] if active else 0.0
            weights[PATTERNS, unit] += 0.1 * push * active
        for pattern in range(counts[at]):
            row = weights[positions[at, pattern]]
            for unit in range(len(sums)):
                row[unit] += sums[unit]
        target = 0.6 * target + 0.4 * estimate
