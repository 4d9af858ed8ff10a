"""Finds the methods whose cost grows with the size of the structure. It reads no clock.

A step is a line of Python that is run, an element that shifts along a list, or a word of memory
that is taken. So `pop(0)` and `items[1:]` are counted, though Python does their work unseen.
"""

import tracemalloc
from collections import defaultdict
from collections.abc import Iterator
from operator import is_not
from statistics import median_low
from sys import getsizeof

from kibitz.classroom.insides import items, reachable
from kibitz.classroom.sequences import filled
from kibitz.classroom.trial import Call, Trial

SMALL, LARGE = 16, 128
#: The median of these is taken, so an array that doubles now and then costs nothing.
_ROUNDS = 5
_BYTES_A_WORD = 8


def cost_advice(trial: Trial) -> Iterator[str]:
    small, large = _costs(trial, SMALL), _costs(trial, LARGE)
    for method, name in trial.pair().names.items():
        if (more := large[method] - small[method]) >= (LARGE - SMALL) // 3:
            yield (
                f"{name}() takes {more:,} more steps with {LARGE} elements than with {SMALL}. "
                "It can be done in the same time at any size."
            )


def _costs(trial: Trial, size: int) -> dict[str, int]:
    contract, costs = trial.contract, defaultdict(list)
    calls = filled(contract, map(Call, contract.adds[:1] * size + contract.methods * _ROUNDS))
    trial.begin()
    for call in calls[:size]:
        trial.make(call)
    for call in calls[size:]:
        costs[call.method].append(_cost(trial, call))
    return {method: median_low(steps) for method, steps in costs.items()}


def _cost(trial: Trial, call: Call) -> int:
    theirs = trial.pair().theirs
    lists = [(each, items(each)) for each in reachable([theirs]) if isinstance(each, list)]
    room = [getsizeof(each) for each, _ in lists]
    trial.line(call)  # So that the memory for its words is not counted.
    tracemalloc.start()
    try:
        trial.make(call)
        _, memory = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    if room != [getsizeof(each) for each, _ in lists]:
        memory = 0  # A list made itself more room, which Python does seldom enough.
    shifted = sum(sum(map(is_not, held, items(each))) for each, held in lists)
    return trial.steps.taken + shifted + memory // _BYTES_A_WORD
