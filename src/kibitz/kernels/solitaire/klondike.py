"""Klondike's steps. A run can slide between twin parents, so which twin it is on is not kept."""

from kibitz.kernels.jit import helper
from kibitz.kernels.processor_bits import lowest, size
from kibitz.kernels.solitaire.bits import (
    children,
    next_home,
    other_colour,
    pair_counts,
    settled,
    twins,
    with_twins,
)
from kibitz.kernels.solitaire.state import (
    BENEATH,
    COME_BACK,
    DRAWN_BEFORE,
    EITHER_PARENT,
    FORCE_SAFE,
    HOME,
    Numbers,
    PackedDeal,
    State,
    face_up,
    fitting_on,
    is_late,
    is_loose,
    leading_to,
    push_each,
    reachable,
)


@helper
def openings(state: State, shown: int) -> int:
    """Each pair of twins that has more cards `shown` than children lying on them."""
    return with_twins(pair_counts(shown) - (pair_counts(state.built) << 4))


@helper
def foundation_tops(home: int) -> int:
    return home & ~(other_colour(home) >> 4)


@helper
def klondike_steps(deal: PackedDeal, state: State, steps: Numbers, count: int) -> int:
    """Add the steps worth trying, the likeliest first."""
    opened, due = openings(state, face_up(state)), next_home(state.home)
    fitting, showing_due = fitting_on(deal, state, opened), due & face_up(state)
    safe = settled(state.home) if deal.options & FORCE_SAFE else 0
    homeward = showing_due & opened
    if state.waiting:
        homeward &= twins(state.waiting)
        fitting = children(state.waiting)
        due = 0
    else:
        forced = safe & (homeward | (due & state.stock if is_loose(deal, state) else 0))
        if forced:
            return push_each(steps, count, forced & -forced, HOME)
    returning = foundation_tops(state.home) & ~safe if deal.options & COME_BACK else 0
    in_reach = reachable(deal, state, due | fitting)
    laid = in_reach & fitting
    # The cards that need a parent: roots, and those lying on a card that is due home.
    takers = (state.rooted | showing_due >> 4) & ~(opened >> 4)
    useful = leading_to(takers, state.stock) & ~opened
    if is_late(deal, state):
        laid &= leading_to(takers | returning, state.stock) & ~opened
    # Deep piles go first; and late stock cards, as playing those leaves the others in step.
    by_pile, by_stock = deal.facts[BENEATH], deal.facts[DRAWN_BEFORE]
    count = _deepest_first(by_pile, steps, count, state.rooted & homeward, HOME)
    count = _deepest_first(by_pile, steps, count, state.rooted & fitting, EITHER_PARENT)
    count = _deepest_first(by_stock, steps, count, in_reach & due, HOME)
    count = _deepest_first(by_stock, steps, count, laid & useful, EITHER_PARENT)
    count = push_each(steps, count, homeward & ~state.rooted, HOME)
    count = _deepest_first(by_stock, steps, count, laid & ~useful, EITHER_PARENT)
    return push_each(steps, count, returning & fitting, EITHER_PARENT)


@helper
def _deepest_first(behind: Numbers, steps: Numbers, count: int, cards: int, target: int) -> int:
    """Add a step for each card, starting with the one that has the most cards `behind` it."""
    while cards:
        best, most, rest = 0, -1, cards
        while rest:
            if size(behind[lowest(rest)]) > most:
                best, most = rest & -rest, size(behind[lowest(rest)])
            rest &= rest - 1
        count = push_each(steps, count, best, target)
        cards ^= best
    return count
