"""The numbered shuffle. It is frozen: a deal number must give the same cards for ever.

Python's `random` promises no such thing, and compiled code could not repeat it. This is
SplitMix64 driving a Fisher-Yates shuffle, in 64-bit arithmetic that any language has.
"""

from typing import Any, Protocol

_MASK = 2**64 - 1


class Randomness(Protocol):
    """What a shuffle needs. `random.SystemRandom` and `SplitMix64` both have it."""

    def randrange(self, stop: int, /) -> int: ...


class SplitMix64:
    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def next(self) -> int:
        """The next 64 bits."""
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return mixed ^ mixed >> 31

    def randrange(self, stop: int, /) -> int:
        """From 0 to `stop` - 1, by scaling the top 32 bits."""
        return (self.next() >> 32) * stop >> 32


def randomness(seed: int | None) -> Randomness:
    """The repeatable generator for a seed, or the system's own when there is none."""
    if seed is not None:
        return SplitMix64(seed)
    from random import SystemRandom

    return SystemRandom()


def shuffle(items: list[Any], source: Randomness) -> None:
    for place in range(len(items) - 1, 0, -1):
        other = source.randrange(place + 1)
        items[place], items[other] = items[other], items[place]
