"""One source for two speeds: plain Python at a table, and compiled in a study."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
#: A NumPy record, which compiled code passes as one pointer; or the `fields` of one.
Record: TypeAlias = Any

SHARED: list[Callable[..., Any]] = []


def shared(function: Function) -> Function:
    """Leave a function as it is, and list it for Numba to compile if a kernel calls it."""
    SHARED.append(function)
    return function


def fields(record: Record) -> Record:
    """A record's fields as ordinary attributes, which plain Python reads many times faster."""
    values = {name: record[name] for name in record.dtype.names}
    return SimpleNamespace(**{name: v if v.ndim else v.item() for name, v in values.items()})
