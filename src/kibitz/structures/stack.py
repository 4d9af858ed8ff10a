"""Last in, first out: the stock, the waste, the foundations and the face-up cards."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Stack(Generic[T]):
    """A pile that is reached only at its top."""

    def __init__(self, bottom_first: Iterable[T] = ()) -> None:
        self._elements = list(bottom_first)

    def push(self, element: T) -> None:
        self._elements.append(element)

    def pop(self) -> T:
        if not self._elements:
            raise IndexError("the stack is empty")
        return self._elements.pop()

    def peek(self) -> T:
        if not self._elements:
            raise IndexError("the stack is empty")
        return self._elements[-1]

    def is_empty(self) -> bool:
        return not self._elements

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[T]:
        """From the bottom to the top, for read-only snapshots."""
        return iter(self._elements)

    def __repr__(self) -> str:
        return f"Stack({self._elements!r})"
