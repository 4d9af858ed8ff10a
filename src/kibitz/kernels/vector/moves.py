"""Finding and making the moves of one packed game.

`counts` holds, for each action, the number of cards that it would move now: 0 if it is illegal.
An action to any foundation is listed under the first, `FOUNDATION`.
"""

import numpy as np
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


@helper
def find_moves(table: Record, book: Record, counts: NDArray[np.int8]) -> None:
    for action in range(len(counts)):
        counts[action] = 0
    table.is_over = True
    if table.cards_home == CARDS:
        return
    if table.sizes[STOCK]:
        counts[book.actions[STOCK, WASTE]] = min(book.draw, table.sizes[STOCK])
    elif table.pass_number != book.passes:
        counts[book.actions[WASTE, STOCK]] = table.sizes[WASTE]
    for source in range(WASTE, PILES):
        is_foundation = FOUNDATION <= source < TABLEAU
        if table.sizes[source] and (book.cards_leave_foundations or not is_foundation):
            _find_moves_from(table, book, counts, source)
    for action in range(len(counts)):
        if counts[action]:
            table.is_over = False
            break


@helper
def make_move(table: Record, source: int, target: int, count: int) -> None:
    if target == FOUNDATION:
        target = _home(_top(table, source))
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


@helper
def _find_moves_from(table: Record, book: Record, counts: NDArray[np.int8], source: int) -> None:
    size, top = table.sizes[source], _top(table, source)
    if source != _home(top) and book.fits_foundation[top, _top(table, _home(top))]:
        counts[book.actions[source, FOUNDATION]] = 1
    longest = size - table.face_down[source] if book.runs_move and source >= TABLEAU else 1
    for target in range(TABLEAU, PILES):
        under = _top(table, target)
        # A run's ranks rise by one a card, so one card alone is worth trying.
        count = _rank(under) - _rank(top) if under else longest
        if 1 <= count <= longest and book.fits_tableau[table.cards[source, size - count], under]:
            counts[book.actions[source, target]] = count


@helper
def _top(table: Record, pile: int) -> int:
    size = table.sizes[pile]
    card: int = table.cards[pile, size - 1] if size else 0
    return card


@helper
def _home(card: int) -> int:
    return FOUNDATION + (card - 1) // RANKS


@helper
def _rank(card: int) -> int:
    return (card - 1) % RANKS
