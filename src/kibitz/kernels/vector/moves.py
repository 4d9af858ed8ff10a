"""Finding and making the moves of one packed game.

`counts` holds, for each action, the number of cards that it would move now: 0 if it is illegal.
An action to any foundation is listed under the first, `FOUNDATION`.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from kibitz.kernels.jit import helper
from kibitz.kernels.vector.state import (
    CARDS,
    FOUNDATION,
    PILES,
    RANKS,
    STOCK,
    TABLEAU,
    WASTE,
    Record,
)
from kibitz.kernels.vector.survey import survey


@helper
def find_moves(table: Record, book: Record, counts: NDArray[np.int8]) -> None:
    for action in range(len(counts)):
        counts[action] = 0
    table.is_over = True
    if table.cards_home == CARDS:
        return
    if table.sizes[STOCK]:
        _allow(table, counts, book.actions[STOCK, WASTE], min(book.draw, table.sizes[STOCK]))
    elif table.sizes[WASTE] and table.pass_number != book.passes:
        _allow(table, counts, book.actions[WASTE, STOCK], table.sizes[WASTE])

    tops = liftable = 0
    for pile in range(WASTE, PILES):
        tops |= table.top[pile]
        liftable |= table.liftable[pile]
    for target in range(FOUNDATION, PILES):
        is_tableau = target >= TABLEAU
        fitting = table.takes[target] & (liftable if is_tableau else tops)
        while fitting:
            card = trailing_zeros(fitting)
            fitting &= fitting - 1
            action = book.actions[table.pile_of[card], target if is_tableau else FOUNDATION]
            _allow(table, counts, action, table.run_of[card])


@helper
def make_move(table: Record, book: Record, source: int, target: int, count: int) -> None:
    if target == FOUNDATION:
        target += (table.cards[source, table.sizes[source] - 1] - 1) // RANKS
        table.cards_home += 1
    elif FOUNDATION <= source < TABLEAU:
        table.cards_home -= 1
    elif target == STOCK:
        table.pass_number += 1
    left, held = table.sizes[source] - count, table.sizes[target]
    for at in range(count):
        # A draw or a recycle turns its cards over, and a run keeps its order.
        taken = count - 1 - at if target <= WASTE else at
        table.cards[target, held + at] = table.cards[source, left + taken]
    table.sizes[source], table.sizes[target] = left, held + count
    if left and table.face_down[source] == left:
        table.face_down[source] -= 1
    survey(table, book, source)
    survey(table, book, target)


@helper
def _allow(table: Record, counts: NDArray[np.int8], action: int, count: int) -> None:
    counts[action] = count
    table.is_over = False
