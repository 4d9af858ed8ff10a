"""Tries sequences in order of length, so the first that fails is the shortest.

There are millions of eight calls, but most lead to a structure that a shorter one has led to
already. Those are not followed further, which leaves a few hundred.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Sequence

from kibitz.classroom.insides import fields, items, reachable
from kibitz.classroom.sequences import filled
from kibitz.classroom.trial import Call, Trial


def by_length(trial: Trial, choices: Sequence[Call], longest: int) -> Iterator[list[Call]]:
    """The caller runs each on the trial before it asks for the next."""
    waiting, seen = deque[list[Call]]([[]]), set[Hashable]()
    chosen = {element for call in choices for element in call.element}
    while waiting and len(start := waiting.popleft()) < longest:
        for choice in choices:
            calls = [*start, choice]
            yield filled(trial.contract, calls)
            if (state := _state(trial, chosen)) not in seen:
                seen.add(state)
                waiting.append(calls)


def _state(trial: Trial, chosen: set[object]) -> Hashable:
    """The models and the student's objects. Any new element is as good as another."""
    pairs = [trial.pairs[on_other] for on_other in sorted(trial.pairs)]
    things = list(reachable(pair.theirs for pair in pairs))
    numbers = {id(thing): at for at, thing in enumerate(things)}
    new: dict[object, int] = {}

    def token(value: object) -> Hashable:
        if id(value) in numbers:
            return "object", numbers[id(value)]
        if type(value) is str and value not in chosen:
            return "element", new.setdefault(value, len(new))
        return value if value is None or type(value) in (str, int, bool, float) else ...

    return (
        *trial.pairs,
        *((pair.model.is_forward, *map(token, pair.model.elements)) for pair in pairs),
        *((*map(token, fields(thing).values()), *map(token, items(thing))) for thing in things),
    )
