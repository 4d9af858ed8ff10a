"""One run of the general kernel, a slice at a time, with tables that grow up to a limit."""

from collections.abc import Iterable, Iterator

import numpy as np

from kibitz.coach.solitaire.general.tables import numbered_piles, pack
from kibitz.kernels.general import search as kernel
from kibitz.kernels.general.frontier import DEAREST
from kibitz.kernels.general.playing import A_MOVE
from kibitz.kernels.general.search import BYTES_A_NODE, FULL, NODE, SEARCH
from kibitz.kernels.general.state import DEADLOCKS, GAME, STOCK
from kibitz.solitaire import DRAW, RECYCLE, Move, Place
from kibitz.solitaire.board import Board
from kibitz.solitaire.referee import refusal

_GROWTH, _FIRST_SIZE = 4, 2048
#: The counters, and the first row of the path.
_COUNTER_BYTES = SEARCH.fields["path"][1] + 16  # type: ignore[index]


class Search:
    def __init__(
        self,
        board: Board,
        weights: Iterable[int],
        memory: int,
        wins_only: bool = False,
        **settings: int,
    ) -> None:
        """`settings` are fields of the kernel's game or search, such as `noise` and `longest`.

        With `wins_only`, it does not go on from a lost position to see how many cards can go.
        """
        self._game = pack(board, weights)
        self._search = _new_search()
        self.game, self.counters = self._game[0], self._search[0]
        if not wins_only:
            self.game["prunes"] &= ~DEADLOCKS
        for name, value in settings.items():
            (self.game if name in GAME.fields else self.counters)[name] = value  # type: ignore[operator]
        # The last two tables exist together for a moment, and both must fit.
        self._sizes = [max(memory * _GROWTH // (_GROWTH + 1) // BYTES_A_NODE, _FIRST_SIZE)]
        while self._sizes[-1] >= _GROWTH * _FIRST_SIZE:
            self._sizes.append(self._sizes[-1] // _GROWTH)
        size = self._sizes.pop()
        self._nodes, self._seen = np.zeros(size, NODE), np.zeros((2 * size, 2), np.uint64)

    @property
    def states(self) -> int:
        return int(self.counters["states"])

    def advance(self, states: int) -> int:
        """Meet this many more states, and say how the search stands."""
        until = self.states + states
        while True:
            status = kernel.advance(self._game, self._search, self._nodes, self._seen, until)
            if status != FULL or not self._sizes:
                return status
            self.grow()

    def grow(self) -> None:
        size = self._sizes.pop()
        nodes, seen = np.zeros(size, NODE), np.zeros((2 * size, 2), np.uint64)
        nodes[: len(self._nodes)] = self._nodes
        kernel.move_over(self._seen, seen)
        self._nodes, self._seen = nodes, seen

    def go_on_for_shorter(self) -> None:
        """After a win, look only for one of fewer moves."""
        self.counters["longest"], self.counters["fewest_left"] = self.best_length, DEAREST

    @property
    def fewest_left(self) -> int:
        return int(self.counters["fewest_left"])

    @property
    def best_length(self) -> int:
        """The moves to the position with the fewest cards left, as a person would count them."""
        return int(self._nodes[self.counters["fewest_node"]]["length"])

    @property
    def best_cost(self) -> int:
        return DEAREST - int(self.counters["best_looks"].max())

    def best_moves(self, board: Board) -> Iterator[Move]:
        return self.moves_to(int(self.counters["fewest_node"]), board)

    def promising_nodes(self) -> list[int]:
        """The win, or else the best-looking position of each stage, the furthest first."""
        if not self.fewest_left:
            return [int(self.counters["fewest_node"])]
        nodes: list[int] = self.counters["best_node"][self.counters["best_looks"] > 0].tolist()
        return nodes

    def moves_to(self, node: int, board: Board) -> Iterator[Move]:
        kernel.go_to(self._game, self._search, self._nodes, node)
        trail = self._game[0]["trail"][: self._game[0]["trail_size"]]
        return replay(board, trail[trail[:, 0] == A_MOVE, 1].tolist())


def replay(board: Board, packed_moves: list[int]) -> Iterator[Move]:
    """Each plain move, draws included. It is checked, yielded, and made on `board`."""
    places = numbered_piles(board.variant)
    for packed in packed_moves:
        for move in _plain_moves(board, places, packed):
            if refused := refusal(board, move):
                raise AssertionError(f"the search chose {move}: {refused.reason}")
            yield move
            board.apply(move)


def _new_search() -> kernel.Records:
    """Only what will be read is cleared, as clearing it all takes longer than most searches."""
    search = np.empty(1, SEARCH)
    search.view(np.uint8)[:_COUNTER_BYTES] = 0
    return search


def _plain_moves(board: Board, places: dict[int, Place], packed: int) -> Iterator[Move]:
    source, target, cards, stop = packed & 127, packed >> 7 & 127, packed >> 14 & 255, packed >> 22
    if source == target == STOCK:
        yield DRAW
        return
    if stop > 255:
        while not board.stock.is_empty():
            yield DRAW
        yield RECYCLE
    while len(board.waste.stack) < stop & 255:
        yield DRAW
    if board.variant.goal == "pairs" and source < STOCK - 1 and target < source:
        source, target = target, source
    yield Move(places[source], places[target], cards)
