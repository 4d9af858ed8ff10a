"""Bringing up to date all that follows from one pile: what may move, and what is seen."""

from kibitz.kernels.jit import helper
from kibitz.kernels.vector.state import (
    FOUNDATION,
    LONGEST_PILE,
    RANKS,
    SEEN_FACE_DOWN,
    SEEN_FOUNDATIONS,
    SEEN_PASSES,
    SEEN_STOCK,
    SEEN_WASTE,
    STOCK,
    TABLEAU,
    UNSEEN,
    WASTE,
    Record,
)


@helper
def survey(table: Record, book: Record, pile: int) -> None:
    size = table.sizes[pile]
    liftable = 0
    for run in range(1, min(size - table.face_down[pile], book.most_lifted[pile]) + 1):
        card = table.cards[pile, size - run]
        table.pile_of[card], table.run_of[card] = pile, run
        liftable |= 1 << card
    top = table.cards[pile, size - 1] if size else 0
    table.liftable[pile], table.top[pile] = liftable, liftable & 1 << top

    if pile >= TABLEAU:
        table.takes[pile] = book.tableau_takes[top]
        table.seen[SEEN_FACE_DOWN + pile - TABLEAU] = table.face_down[pile]
        _show_from_top(table, pile, (pile - TABLEAU) * RANKS, RANKS)
    elif pile >= FOUNDATION:
        table.takes[pile] = book.foundation_takes[pile - FOUNDATION, size]
        table.seen[SEEN_FOUNDATIONS + pile - FOUNDATION] = size
    else:
        _show_from_top(table, pile, SEEN_WASTE if pile == WASTE else SEEN_STOCK, LONGEST_PILE)
        table.seen[SEEN_PASSES] = book.passes - table.pass_number + 1 if book.passes else 0


@helper
def _show_from_top(table: Record, pile: int, start: int, places: int) -> None:
    size = table.sizes[pile]
    is_unseen = pile == STOCK and table.pass_number == 1
    for depth in range(places):
        table.seen[start + depth] = 0
    for depth in range(size - table.face_down[pile]):
        table.seen[start + depth] = UNSEEN if is_unseen else table.cards[pile, size - 1 - depth]
