"""The whole check of one class, in this process."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from kibitz.classroom.costs import cost_advice
from kibitz.classroom.pictures import Pictures
from kibitz.classroom.report import Report
from kibitz.classroom.search import Search
from kibitz.classroom.trial import Call, Failure, Trial
from kibitz.structures.own.contract import CONTRACTS
from kibitz.structures.own.pair import BreachError

_ACCIDENTS = (AttributeError, NameError, TypeError)


def examine(
    report: Report, own: type, announce: Callable[[str | None], object] = lambda line: None
) -> Report:
    """Fill in the report, and return it."""
    trial = Trial(CONTRACTS[report.kind], own, announce)
    try:
        announce(f"{own.__name__}()")
        trial.pair()
    except BreachError as breach:
        report.problem, report.expected, report.came = f"{breach}.", breach.expected, breach.came
        if isinstance(breach.__cause__, TypeError):
            report.advice.append(f"{own.__name__}() must work with no arguments.")
        return report
    if not (failure := Search(trial).run()):
        try:
            report.advice += [*cost_advice(trial), *_accidents(trial)]
        except BreachError as breach:
            failure = Failure(trial.made, breach)
    report.passed, report.sequences = failure is None, trial.sequences
    if failure:
        _describe(report, failure, trial)
    return report


def _describe(report: Report, failure: Failure, trial: Trial) -> None:
    calls, breach = failure
    report.problem, report.expected, report.came = f"{breach}.", breach.expected, breach.came
    report.calls = [trial.line(call) for call in calls]
    report.advice += _likely_causes(calls)
    pictures = Pictures()
    trial.begin()
    with suppress(BreachError):
        for call in calls[:-1]:
            trial.make(call)
        pair = trial.pair(calls[-1].on_other)
        report.before = pictures.of(pair)
        with suppress(BreachError):
            trial.make(calls[-1])
        report.after = pictures.of(pair)


def _likely_causes(calls: list[Call]) -> Iterator[str]:
    """In the shortest sequence every call is needed, so what it holds is a clue."""
    methods = [call.method for call in calls]
    added = [call.element for call in calls if call.element]
    if any(call.on_other for call in calls):
        yield (
            "It takes two instances, so they share something. Make each attribute in __init__, "
            "not on the class, in a global or as a default argument."
        )
    if "reverse" in methods and "rotate" not in methods:
        yield "reverse() changes only the way that rotate() turns. No element moves."
    if (0,) in added:
        yield "0 is an element like any other, but `if element:` takes it for none."
    if len(set(added)) < len(added):
        yield "An element may be there twice, so it cannot be found by its value."


def _accidents(trial: Trial) -> Iterator[str]:
    """Any error will do when the structure is empty, but some are plainly not meant."""
    for method in (*trial.contract.takes, *trial.contract.looks, *trial.contract.turns):
        trial.run([Call(method)])
        pair = trial.pair()
        if isinstance(pair.refusal, _ACCIDENTS):
            yield (
                f"On an empty {trial.contract.kind}, {pair.names[method]}() raises "
                f"{type(pair.refusal).__name__}, which looks like an accident. "
                "Test for that case, and raise IndexError or return None."
            )
