"""First in, first out: a tableau's face-down cards."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Queue(Generic[T]):
    """A line that is joined at the back and left at the front."""

    def __init__(self, front_first: Iterable[T] = ()) -> None:
        self._elements = deque(front_first)

    def enqueue(self, element: T) -> None:
        self._elements.append(element)

    def dequeue(self) -> T:
        if not self._elements:
            raise IndexError("the queue is empty")
        return self._elements.popleft()

    def is_empty(self) -> bool:
        return not self._elements

    def __len__(self) -> int:
        return len(self._elements)

    def __iter__(self) -> Iterator[T]:
        """From the front to the back, for read-only snapshots."""
        return iter(self._elements)

    def __repr__(self) -> str:
        return f"Queue({list(self._elements)!r})"
