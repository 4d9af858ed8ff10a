"""How soon each card could be played, if no step ever stood in the way of another.

In each round, every known card that can be played is, and yet stays where it was as well.
"""

from typing import NamedTuple

from kibitz.kernels.jit import helper
from kibitz.kernels.processor_bits import lowest
from kibitz.kernels.solitaire.aces_out import lain_on, leading_runs, tops
from kibitz.kernels.solitaire.bits import KINGS, children, next_home, parents
from kibitz.kernels.solitaire.klondike import openings
from kibitz.kernels.solitaire.state import (
    BENEATH,
    Numbers,
    PackedDeal,
    State,
    depth_in_stock,
    face_up,
    is_loose,
    reachable,
    spaces,
)

_EVERY_THIRD = 0o1111111111


class Outlook(NamedTuple):
    #: The cards that nothing covers, or that drawing can reach.
    free: int
    #: The cards, seen or not, that have a parent to go on; and that a foundation would take.
    fitting: int
    due: int
    #: The stock cards played, as a set of their depths in the waste.
    played: int


@helper
def at_once(deal: PackedDeal, state: State, unseen: int) -> Outlook:
    shown = face_up(state) & ~unseen
    opened = openings(state, shown) if deal.is_klondike else tops(state) & shown
    fitting = children(opened) | (KINGS if spaces(deal, state) else 0)
    free = opened & shown | reachable(deal, state, ~unseen)
    return Outlook(free, fitting, next_home(state.home), 0)


@helper
def later(
    deal: PackedDeal, state: State, unseen: int, stock: Numbers, outlook: Outlook, rounds: int
) -> Outlook:
    """After more rounds. `stock` has the card at each depth, as a set."""
    runs = state.rooted if deal.is_klondike else leading_runs(state, spaces(deal, state))
    for _ in range(rounds):
        free, fitting, due, played = outlook
        homed, laid = free & due, (free | runs & ~unseen) & fitting
        if deal.is_klondike:
            uncovered = parents(homed & state.built) & face_up(state) & ~unseen
            has_space = homed & state.based != 0 or _clears_a_pile(deal, state, homed | laid)
            fitting |= KINGS if has_space else 0
        else:
            uncovered = lain_on(state, homed | laid)
        fitting |= children(uncovered | laid & state.stock)
        free |= uncovered
        if not is_loose(deal, state):
            rest = (homed | laid) & state.stock
            while rest:
                played |= 1 << depth_in_stock(deal, state.stock, lowest(rest))
                rest &= rest - 1
            rest = _brought_up(deal, state, played) if played != outlook.played else 0
            while rest:
                free |= stock[lowest(rest)] & ~unseen
                rest &= rest - 1
        grown = Outlook(free, fitting, due | next_home(state.home | homed), played)
        if grown == outlook:
            break
        outlook = grown
    return outlook


@helper
def _clears_a_pile(deal: PackedDeal, state: State, moved: int) -> bool:
    rest = moved & state.rooted
    while rest and deal.facts[BENEATH, lowest(rest)]:
        rest &= rest - 1
    return rest != 0


@helper
def _brought_up(deal: PackedDeal, state: State, played: int) -> int:
    """The depths that come to the top, from under a played card or as the threes shift."""
    found, second = played >> 1, played & played - 1
    if deal.draw == 3 and state.recycles:
        found |= _EVERY_THIRD << 1 & -(played & -played) | _EVERY_THIRD << 2 & -(second & -second)
    return found
