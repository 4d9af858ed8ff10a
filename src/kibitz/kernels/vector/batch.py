"""The kernels: each deals or plays a whole array of packed games."""

import numpy as np
from numpy.typing import NDArray

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.shuffle import shuffle
from kibitz.kernels.vector.moves import find_moves, make_move
from kibitz.kernels.vector.state import (
    FOUNDATION,
    PILES,
    RANKS,
    STOCK,
    SUITS,
    TABLEAU,
    WASTE,
    Record,
    Records,
)
from kibitz.kernels.vector.survey import survey

Bytes = NDArray[np.int8]


@kernel
def shuffle_packs(packs: Bytes, numbers: NDArray[np.uint64]) -> None:
    """Put each row in the order of its deal number. The numbers are used up."""
    for at in range(len(packs)):
        shuffle(numbers[at : at + 1], packs[at], packs.shape[1])


@kernel
def deal(
    tables: Records, books: Records, counts: Bytes, chosen: NDArray[np.int64], packs: Bytes
) -> None:
    for row in range(len(chosen)):
        at = chosen[row]
        _lay_out(tables[at], books[0], packs[row])
        find_moves(tables[at], books[0], counts[at])


@kernel
def play(
    tables: Records,
    books: Records,
    counts: Bytes,
    played: Bytes,
    actions: NDArray[np.int64],
    resting: NDArray[np.bool_],
) -> None:
    """Take one action at each table that is not resting, and add it to that table's `played`."""
    book: Record = books[0]
    for at in range(len(tables)):
        if resting[at]:
            continue
        table: Record = tables[at]
        action = actions[at]
        count = counts[at, action] if 0 <= action < counts.shape[1] else 0
        table.steps += 1
        table.was_illegal = count == 0
        if count:
            make_move(table, book, book.routes[action, 0], book.routes[action, 1], count)
            find_moves(table, book, counts[at])
            played[table.moves, at] = action
            table.moves += 1


@helper
def _lay_out(table: Record, book: Record, pack: Bytes) -> None:
    """The first card dealt to a pile lies on top of it."""
    dealt = 0
    for pile in range(TABLEAU, PILES):
        size = pile - TABLEAU + 1
        for depth in range(size):
            table.cards[pile, size - 1 - depth] = pack[dealt + depth]
        table.sizes[pile], table.face_down[pile] = size, size - 1
        dealt += size
    for height in range(len(pack) - dealt):
        table.cards[STOCK, height] = pack[len(pack) - 1 - height]
    table.sizes[STOCK], table.sizes[WASTE] = len(pack) - dealt, 0
    for suit in range(SUITS):
        table.cards[FOUNDATION + suit, 0] = suit * RANKS + 1
        table.sizes[FOUNDATION + suit] = book.aces_start_home
    table.cards_home = SUITS * book.aces_start_home
    table.pass_number, table.steps, table.moves, table.was_illegal = 1, 0, 0, False
    for pile in range(PILES):
        survey(table, book, pile)
