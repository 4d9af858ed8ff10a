"""Looks for a sequence of calls that fails, and then for the shortest that does."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, islice, takewhile
from random import Random
from time import process_time

from kibitz.classroom.sequences import elements, fixed_sequences, generated_sequences
from kibitz.classroom.shortest import by_length
from kibitz.classroom.trial import Call, Failure, Trial

#: Up to this length, and this many of them, sequences are tried in order.
SHORT, MOST_SHORT = 10, 1_500
GENERATED = 120
#: Processor time for shortening a failure. It never decides whether a class passes.
SHORTENING_SECONDS = 2.0
#: What one stage may spend, since a loop or a costly class takes many steps a call.
_STEPS_FOR_SHRINKING, _STEPS_FOR_A_LONG_SEQUENCE = 100_000, 1_500_000
_TRIES_FOR_SHRINKING = 100


class _Enough(BaseException):
    """It passes through Hypothesis, which would take an `Exception` for a finding."""


class Search:
    def __init__(self, trial: Trial) -> None:
        self._trial, self._contract = trial, trial.contract
        self._deadline = float("inf")
        self.shortest: Failure | None = None

    def run(self) -> Failure | None:
        # The short ones go first, so even a crash of the process comes with the fewest calls.
        if self._try_in_order([Call(method) for method in self._contract.methods], SHORT):
            return self.shortest
        with suppress(_Enough):
            self._generate()
        if not self.shortest:
            any(self._fails(self._while_cheap(calls)) for calls in fixed_sequences(self._contract))
        if self.shortest:
            with suppress(_Enough):
                self._shorten(self.shortest.calls)
            self._deadline = float("inf")
            self._fails(_renamed(self.shortest.calls))
        return self.shortest

    def _fails(self, calls: Iterable[Call]) -> bool:
        if process_time() > self._deadline:
            raise _Enough
        failure = self._trial.run(calls)
        if failure and (not self.shortest or len(failure.calls) <= len(self.shortest.calls)):
            self._deadline = min(self._deadline, process_time() + SHORTENING_SECONDS)
            self.shortest = failure
        return failure is not None

    def _try_in_order(self, choices: list[Call], longest: int) -> bool:
        return any(map(self._fails, islice(by_length(self._trial, choices, longest), MOST_SHORT)))

    def _generate(self) -> None:
        """Hypothesis tries longer ones, with repeated elements or two instances, and shrinks."""
        from hypothesis import HealthCheck, errors, find, settings

        trial, tries, steps = self._trial, 0, 0

        def fails(calls: list[Call]) -> bool:
            nonlocal tries, steps
            if not self.shortest:
                tries, steps = trial.sequences, trial.steps.total
            elif (
                trial.sequences > tries + _TRIES_FOR_SHRINKING
                or trial.steps.total > steps + _STEPS_FOR_SHRINKING
            ):
                raise _Enough
            return self._fails(calls)

        chosen = settings(
            max_examples=GENERATED,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        # Flaky is a class that answers differently from one time to the next. It has failed once.
        with suppress(errors.NoSuchExample, errors.Flaky):
            find(generated_sequences(self._contract), fails, settings=chosen, random=Random(0))

    def _while_cheap(self, calls: list[Call]) -> Iterator[Call]:
        enough = self._trial.steps.total + _STEPS_FOR_A_LONG_SEQUENCE
        return takewhile(lambda call: self._trial.steps.total < enough, calls)

    def _shorten(self, calls: list[Call]) -> None:
        """Drop the calls that are not needed. Then try those that are left in other orders."""
        while any(map(self._fails, _with_fewer(calls))):
            calls = self._trial.made
        self._try_in_order(list(dict.fromkeys(calls)), min(len(calls) - 1, SHORT))


def _with_fewer(calls: list[Call]) -> Iterator[list[Call]]:
    """Without a stretch of calls, the longest first; and then without any two."""
    stretch = len(calls) // 2
    while stretch:
        for at in range(0, len(calls), stretch):
            yield calls[:at] + calls[at + stretch :]
        stretch //= 2
    for pair in combinations(range(len(calls) - 1), 2) if len(calls) <= 24 else ():
        yield [call for at, call in enumerate(calls) if at not in pair]


def _renamed(calls: list[Call]) -> list[Call]:
    """Elements are lettered in order, and the first instance is the one that goes wrong."""
    held = dict.fromkeys(call.element for call in calls if str in map(type, call.element))
    names = {element: (new,) for element, new in zip(held, elements(), strict=False)}
    return [
        Call(method, names.get(element, element), on_other != calls[-1].on_other)
        for method, element, on_other in calls
    ]
