"""One compiled search, run a slice at a time, with a table that grows up to a limit."""

from abc import ABC, abstractmethod

import numpy as np

from kibitz.kernels.solitaire import best_first, depth_first, tree
from kibitz.kernels.solitaire.state import FULL, PackedDeal, State

_GROWTH = 4
_FIRST_SIZE = 2048


class Search(ABC):
    BYTES_EACH: int

    def __init__(self, deal: PackedDeal, root: State, memory: int) -> None:
        self.deal, self.root = deal, root
        # The last two tables exist together for a moment, and both must fit.
        largest = memory * _GROWTH // (_GROWTH + 1) // self.BYTES_EACH
        self._sizes = [min(largest, tree.NO_NODE)]
        while self._sizes[-1] > _GROWTH * _FIRST_SIZE:
            self._sizes.append(self._sizes[-1] // _GROWTH)

    def advance(self, states: int) -> int:
        """Search this many more states, and say how the search stands."""
        until = self.states + states
        while (status := self._run(until)) == FULL and self._sizes:
            self.grow()
        return status

    @property
    @abstractmethod
    def states(self) -> int: ...

    @abstractmethod
    def steps(self) -> list[int]:
        """The way to the win that was just found."""

    @abstractmethod
    def grow(self) -> None: ...

    @abstractmethod
    def _run(self, until: int) -> int: ...


class DepthFirst(Search):
    BYTES_EACH = 16

    def __init__(self, deal: PackedDeal, root: State, memory: int, noise: int = 0) -> None:
        super().__init__(deal, root, memory)
        self._noise = noise
        self._work = depth_first.new_descent(self._sizes.pop())

    @property
    def states(self) -> int:
        return int(self._work.counters[depth_first.STATES])

    def steps(self) -> list[int]:
        path = self._work.path[: self._work.counters[depth_first.DEPTH]]
        return [int(step) for step in self._work.steps[path[:, depth_first.NEXT] - 1]]

    def grow(self) -> None:
        seen = np.zeros((self._sizes.pop(), 2), np.int64)
        depth_first.move_over(self.deal, self._work.seen, seen)
        self._work = self._work._replace(seen=seen)

    def _run(self, until: int) -> int:
        # A full table is slow, so only the last one fills up.
        share = 0.4 if self._sizes else 0.75
        self._work.counters[depth_first.MOST_STORED] = int(share * len(self._work.seen))
        return depth_first.descend(self.deal, self.root, self._work, until, self._noise)


class BestFirst(Search):
    BYTES_EACH = 40

    def __init__(self, deal: PackedDeal, root: State, memory: int) -> None:
        super().__init__(deal, root, memory)
        self._work = best_first.new_frontier(self._sizes.pop())

    @property
    def states(self) -> int:
        return int(self._work.counters[best_first.STATES])

    def steps(self) -> list[int]:
        return tree.steps_to(self._work.tree, self.states - 1)

    def grow(self) -> None:
        larger = tree.new_tree(self._sizes.pop())
        larger.nodes[: self.states] = self._work.tree.nodes[: self.states]
        tree.index(self.deal, larger, self.states)
        self._work = self._work._replace(tree=larger)

    def _run(self, until: int) -> int:
        return best_first.spread(self.deal, self.root, self._work, until)


def start(deal: PackedDeal, root: State, memory: int) -> Search:
    return (DepthFirst if deal.is_klondike else BestFirst)(deal, root, memory)
