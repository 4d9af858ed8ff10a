"""What instances of a class may share: class attributes, default arguments, closures and globals.

It is put back before each sequence, so the calls that are reported fail in a new process too.
"""

from collections import deque
from collections.abc import Iterator
from gc import get_referents
from itertools import islice
from operator import is_
from types import FunctionType, ModuleType
from typing import Any

from kibitz.classroom.insides import fields, items, parts, reachable

#: Each is compared before every sequence, so the data of a large demonstration is left alone.
_MOST_KEPT, _LARGEST_KEPT = 200, 1_000


class SharedState:
    def __init__(self, own: type) -> None:
        self._package = _package_of(own)
        things = filter(self._can_change, reachable([own], self._leads_to))
        kept = ((thing, _contents(thing)) for thing in things)
        self._kept = list(islice((k for k in kept if len(k[1]) <= _LARGEST_KEPT), _MOST_KEPT))

    def restore(self) -> None:
        for thing, contents in self._kept:
            now = _contents(thing)
            if len(now) != len(contents) or not all(map(is_, now.values(), contents.values())):
                _refill(thing, now, contents)

    def _leads_to(self, thing: Any) -> Iterator[object]:
        if type(thing) is dict:
            yield from (value for name, value in thing.items() if name != "__builtins__")
        elif _package_of(thing) != self._package:
            yield from items(thing)
        elif isinstance(thing, ModuleType):
            yield vars(thing)
        elif isinstance(thing, type):
            yield from (*vars(thing).values(), *thing.__bases__)
        elif isinstance(thing, FunctionType):
            yield from (thing.__defaults__, thing.__kwdefaults__, thing.__globals__)
            yield from get_referents(*thing.__closure__ or ())
        else:
            yield from parts(thing)

    def _can_change(self, thing: Any) -> bool:
        if _package_of(thing) == self._package:
            return isinstance(thing, type) or bool(fields(thing))
        return type(thing) in (list, deque, dict)


def _package_of(thing: object) -> str:
    """A student's file and its neighbours are loaded as one package."""
    if isinstance(thing, ModuleType):
        return thing.__name__.partition(".")[0]
    home = thing if isinstance(thing, type | FunctionType) else type(thing)
    return str(home.__module__).partition(".")[0]


def _contents(thing: Any) -> dict[Any, object]:
    if type(thing) in (list, deque):
        return dict(enumerate(items(thing)))
    if type(thing) is dict:
        return thing.copy()
    return dict(vars(thing)) if isinstance(thing, type) else fields(thing)


def _refill(thing: Any, now: dict[Any, object], contents: dict[Any, object]) -> None:
    if type(thing) in (list, deque):
        thing.clear()
        thing.extend(contents.values())
    elif type(thing) is dict:
        thing.clear()
        thing.update(contents)
    else:
        plain: Any = type if isinstance(thing, type) else object
        for name in now.keys() - contents.keys():
            plain.__delattr__(thing, name)
        for name, value in contents.items():
            if name not in now or now[name] is not value:
                plain.__setattr__(thing, name, value)
