"""The pushes, pops, enqueues and dequeues that carried out a change, for students to watch.

They are not worked out: the change is made again, on structures that note each call.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from kibitz.cards import Card
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import Place
from kibitz.solitaire.piles import Pile, Tableau
from kibitz.solitaire.transfers import OPPOSITE, Change
from kibitz.structures import Queue, Stack

Call: TypeAlias = Literal["push", "pop", "enqueue", "dequeue"]
_Note: TypeAlias = Callable[[Call, Card], None]


class Operation(NamedTuple):
    call: Call
    #: None is the spare stack that a run passes through.
    place: Place | None
    #: None for a card that stayed face down.
    card: Card | None


def operations_of(changes: Sequence[Change], board_after: Board) -> list[Operation]:
    board = board_after.copy()
    transfers = [transfer for change in changes for transfer in change.transfers]
    for way, source, target, cards in reversed(transfers):
        board.transfer(OPPOSITE[way], target, source, len(cards))
    noted: list[Operation] = []
    for place, pile in (*board.piles.items(), (None, board.spare)):
        _watch(pile, place, noted)
    operations = []
    for way, source, target, cards in transfers:
        board.transfer(way, source, target, len(cards))
        # After a card is turned down, the hidden ones go round the queue.
        shown = 2 if way == "turn-down" else len(noted)
        operations += noted[:shown] + [each._replace(card=None) for each in noted[shown:]]
        noted.clear()
    return operations


def _watch(pile: Pile, place: Place | None, noted: list[Operation]) -> None:
    def note(call: Call, card: Card) -> None:
        noted.append(Operation(call, place, card))

    pile.stack = _WatchedStack(pile.stack, note)
    if isinstance(pile, Tableau):
        pile.queue = _WatchedQueue(pile.queue, note)


class _WatchedStack(Stack[Card]):
    def __init__(self, stack: Stack[Card], note: _Note) -> None:
        super().__init__(stack)
        self._note = note

    def push(self, element: Card) -> None:
        super().push(element)
        self._note("push", element)

    def pop(self) -> Card:
        self._note("pop", card := super().pop())
        return card


class _WatchedQueue(Queue[Card]):
    def __init__(self, queue: Queue[Card], note: _Note) -> None:
        super().__init__(queue)
        self._note = note

    def enqueue(self, element: Card) -> None:
        super().enqueue(element)
        self._note("enqueue", element)

    def dequeue(self) -> Card:
        self._note("dequeue", card := super().dequeue())
        return card
