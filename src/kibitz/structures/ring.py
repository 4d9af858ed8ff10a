"""The ring that Ninety-Nine's players sit in."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class _Node(Generic[T]):
    """An element and its two neighbours. A node alone is its own neighbour."""

    __slots__ = ("element", "next", "previous")

    def __init__(self, element: T) -> None:
        self.element = element
        self.previous: _Node[T] = self
        self.next: _Node[T] = self


class CircularDoublyLinkedList(Generic[T]):
    """A ring that turns either way. Every method but iteration takes constant time.

    There is no sentinel node. The one reference is to the last node, whose `next` is the first.

    >>> ring = CircularDoublyLinkedList("abc")
    >>> ring.rotate()
    >>> ring.first()
    'b'
    >>> ring.reverse()
    >>> ring.rotate()
    >>> ring.first()
    'a'
    """

    def __init__(self, elements: Iterable[T] = ()) -> None:
        self._last: _Node[T] | None = None
        self._size = 0
        self.is_forward = True
        for element in elements:
            self.add_last(element)

    def size(self) -> int:
        return self._size

    def is_empty(self) -> bool:
        return self._size == 0

    def first(self) -> T:
        return self._last_node().next.element

    def last(self) -> T:
        return self._last_node().element

    def add_first(self, element: T) -> None:
        self._add_between(element, self._last, self._last.next if self._last else None)

    def add_last(self, element: T) -> None:
        # The front and the end are the same gap in the ring. Only the reference differs.
        self.add_first(element)
        self._last = self._last_node().next

    def remove_first(self) -> T:
        return self._remove(self._last_node().next)

    def remove_last(self) -> T:
        return self._remove(self._last_node())

    def rotate(self) -> None:
        """Make the next element in the current direction the front."""
        if self._last is not None:
            self._last = self._last.next if self.is_forward else self._last.previous

    def reverse(self) -> None:
        """Change the direction of rotation. No element moves."""
        self.is_forward = not self.is_forward

    def _add_between(self, element: T, before: _Node[T] | None, after: _Node[T] | None) -> None:
        node = _Node(element)
        if before is None or after is None:
            self._last = node
        else:
            node.previous, node.next = before, after
            before.next = after.previous = node
        self._size += 1

    def _remove(self, node: _Node[T]) -> T:
        node.previous.next = node.next
        node.next.previous = node.previous
        self._size -= 1
        if node is self._last:
            self._last = node.previous if self._size else None
        return node.element

    def _last_node(self) -> _Node[T]:
        if self._last is None:
            raise IndexError("the list is empty")
        return self._last

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        """From the front to the end, whatever the direction of rotation."""
        node = self._last
        if node is not None:
            for _ in range(self._size):
                node = node.next
                yield node.element

    def __repr__(self) -> str:
        direction = "forward" if self.is_forward else "backward"
        return f"{type(self).__name__}({list(self)!r}, {direction})"
