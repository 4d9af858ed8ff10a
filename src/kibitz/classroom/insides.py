"""Looks inside a student's objects, without running any of their code."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from types import MemberDescriptorType
from typing import Any

MOST_OBJECTS = 5_000
SEQUENCES = (list, deque, tuple)


def fields(thing: object) -> dict[str, object]:
    """An instance's attributes, whether in a dict or in slots. Python's own types have none."""
    if str(type(thing).__module__).partition(".")[0] in sys.stdlib_module_names:
        return {}
    found: dict[str, object] = {}
    for kind in type(thing).__mro__:
        for name, member in vars(kind).items():
            if name == "__dict__":
                found |= member.__get__(thing)
            elif isinstance(member, MemberDescriptorType) and _is_set(member, thing):
                found[name] = member.__get__(thing)
    return found


def items(thing: Any) -> list[object]:
    """What a list, a deque, a tuple or a dict holds, even if it is of a subclass."""
    kind: Any = next((kind for kind in SEQUENCES if isinstance(thing, kind)), None)
    if kind:
        return list(kind.__iter__(thing))
    return list(dict.values(thing)) if isinstance(thing, dict) else []


def parts(thing: object) -> list[object]:
    return [*fields(thing).values(), *items(thing)]


def reachable(
    roots: Iterable[object], parts_of: Callable[[Any], Iterable[object]] = parts
) -> Iterator[object]:
    """Each object once, the nearest first."""
    waiting, seen = deque(roots), dict[int, object]()
    while waiting and len(seen) < MOST_OBJECTS:
        thing = waiting.popleft()
        if id(thing) not in seen and not (thing is None or type(thing) in (str, int, bool, float)):
            seen[id(thing)] = thing
            yield thing
            waiting += parts_of(thing)


def _is_set(slot: MemberDescriptorType, thing: object) -> bool:
    try:
        slot.__get__(thing)
    except AttributeError:
        return False
    return True
