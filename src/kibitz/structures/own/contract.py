"""The methods that each structure must have, and a model that gives their right answers."""

from collections import deque
from typing import NamedTuple


class Contract(NamedTuple):
    kind: str
    #: Each takes an element.
    adds: tuple[str, ...]
    #: Each removes an element and returns it.
    takes: tuple[str, ...]
    #: Each answers, and changes nothing.
    looks: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()

    @property
    def methods(self) -> tuple[str, ...]:
        return (*self.adds, *self.takes, *self.looks, *self.turns)


RING = Contract(
    "ring",
    adds=("add_last", "add_first"),
    takes=("remove_first", "remove_last"),
    looks=("size", "is_empty", "first", "last"),
    turns=("rotate", "reverse"),
)
STACK = Contract("stack", adds=("push",), takes=("pop",), looks=("peek",))
QUEUE = Contract("queue", adds=("enqueue",), takes=("dequeue",))
CONTRACTS = {contract.kind: contract for contract in (RING, STACK, QUEUE)}
#: These answer even when the structure is empty, and may be attributes.
COUNTS = ("size", "is_empty")


def spellings(method: str) -> tuple[str, str]:
    """`add_first` and `addFirst`."""
    first, *others = method.split("_")
    return method, first + "".join(map(str.title, others))


class Model:
    """All three structures, on a deque. It shares no code with ours, so it can check them too."""

    def __init__(self) -> None:
        self.elements: deque[object] = deque()
        self.is_forward = True

    def size(self) -> int:
        return len(self.elements)

    def is_empty(self) -> bool:
        return not self.elements

    def first(self) -> object:
        return self.elements[0]

    def last(self) -> object:
        return self.elements[-1]

    def add_first(self, element: object) -> None:
        self.elements.appendleft(element)

    def add_last(self, element: object) -> None:
        self.elements.append(element)

    def remove_first(self) -> object:
        return self.elements.popleft()

    def remove_last(self) -> object:
        return self.elements.pop()

    def rotate(self) -> None:
        self.elements.rotate(-1 if self.is_forward else 1)

    def reverse(self) -> None:
        self.is_forward = not self.is_forward

    push, pop, peek = add_last, remove_last, last
    enqueue, dequeue = add_last, remove_first
