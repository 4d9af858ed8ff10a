"""The piles on the table, each made of a stack and a queue."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kibitz.cards import Card
from kibitz.structures import Queue, Stack


class Snapshot(NamedTuple):
    """A read-only copy of a pile, kept for undo."""

    stack: tuple[Card, ...]
    queue: tuple[Card, ...] = ()


class Pile:
    """The stock, the waste or a foundation: one stack."""

    def __init__(self, bottom_first: Iterable[Card] = ()) -> None:
        self.stack = Stack(bottom_first)

    def top(self) -> Card | None:
        return None if self.stack.is_empty() else self.stack.peek()

    def runs(self) -> Iterator[tuple[int, Card]]:
        """Each card within reach, with the size of the run that it leads. Here, only the top."""
        if not self.stack.is_empty():
            yield 1, self.stack.peek()

    def deal_onto(self, other: "Pile", cards: int) -> None:
        """Move cards one by one, which reverses their order: a draw, or a recycle."""
        for _ in range(cards):
            other.stack.push(self.stack.pop())

    def move_run_onto(self, other: "Pile", cards: int) -> None:
        """Move cards through a spare stack. Reversed twice, they keep their order."""
        spare = Pile()
        self.deal_onto(spare, cards)
        spare.deal_onto(other, cards)

    def turn_up(self) -> Card | None:
        """Only a tableau has cards to turn up."""
        return None

    def snapshot(self) -> Snapshot:
        return Snapshot(tuple(self.stack))

    def restore(self, snapshot: Snapshot) -> None:
        self.stack = Stack(snapshot.stack)


class Tableau(Pile):
    """A queue of face-down cards, waiting to be turned onto a stack of face-up ones."""

    def __init__(self, dealt: Iterable[Card]) -> None:
        super().__init__()
        self.queue: Queue[Card] = Queue()
        for card in dealt:
            self.queue.enqueue(card)
        self.turn_up()

    def runs(self) -> Iterator[tuple[int, Card]]:
        return enumerate(reversed(tuple(self.stack)), 1)

    def turn_up(self) -> Card | None:
        """When no card is face up, turn the next one and return it."""
        if not self.stack.is_empty() or self.queue.is_empty():
            return None
        self.stack.push(self.queue.dequeue())
        return self.stack.peek()

    def snapshot(self) -> Snapshot:
        return Snapshot(tuple(self.stack), tuple(self.queue))

    def restore(self, snapshot: Snapshot) -> None:
        self.stack, self.queue = Stack(snapshot.stack), Queue(snapshot.queue)
