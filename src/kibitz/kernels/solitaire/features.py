"""A position as a list of small patterns, for the fair player's network.

No pattern tells one unseen card from another, or one suit from another. After a change here, the
networks must be trained again.
"""

from itertools import accumulate

from kibitz.kernels.jit import helper
from kibitz.kernels.processor_bits import lowest, size
from kibitz.kernels.solitaire.aces_out import lying_on, tops
from kibitz.kernels.solitaire.bits import CARDS, next_home, parents, with_twins
from kibitz.kernels.solitaire.klondike import openings
from kibitz.kernels.solitaire.state import (
    BENEATH,
    DRAWN_BEFORE,
    UNLIMITED,
    Numbers,
    PackedDeal,
    State,
    depth_in_stock,
    face_up,
    fitting_on,
    is_loose,
    leading_to,
    reachable,
    spaces,
)

#: What a card is doing.
UNSEEN, SHALLOW_ROOT, DEEP_ROOT, BUILT, BASED, AT_HOME, IN_REACH, OUT_OF_REACH = range(8)
#: The ways that two twins can have roles, in either order.
PAIRS = 36
#: Where each family of patterns starts, and how many patterns there are in all.
TWINS, FAMILY, IN_SUIT, ROOT, RUN, IN_STOCK, STAGE, ROOM, PASS, PATTERNS = accumulate(
    (
        13 * PAIRS * 2,  # rank, the twins' roles, uncovered
        2 * PAIRS * PAIRS * 2,  # high rank, the twins' roles, their parents' roles, fits
        8 * 4 * 5 * 8,  # role, unseen cards ahead, all cards ahead, three flags
        7 * 14 * 4,  # depth, rank, way off
        7 * 14 * 8,  # depth, rank, run
        3 * 4 * 6 * 3 * 5,  # phase next pass, phase this pass, use, shifts, place
        23 * 9 * 4,  # hidden cards, stock, playable stock cards
        8 * 23,  # spaces, hidden cards
        5 * 9 * 9,  # recycles, waste, stock
    ),
    initial=0,
)
MOST_PATTERNS = 160


@helper
def describe(deal: PackedDeal, state: State, unseen: int, roles: Numbers, found: Numbers) -> int:
    """Write the position's patterns to `found`, and return their count."""
    shown = face_up(state) & ~unseen
    opened = openings(state, shown) if deal.is_klondike else tops(state) & shown
    fitting = fitting_on(deal, state, opened)
    in_reach = reachable(deal, state, ~unseen)
    for card in range(CARDS):
        roles[card] = _role(deal, state, unseen, in_reach, card)
    count = _twin_patterns(roles, with_twins(opened), fitting, found)
    count = _suit_patterns(roles, opened, fitting, found, count)
    count = _pile_patterns(deal, state, unseen, in_reach, fitting, found, count)
    if not is_loose(deal, state):
        count = _stock_patterns(deal, state, unseen, in_reach, fitting, found, count)
    hidden, stock = size(state.hidden), (size(state.stock) + 2) // 3
    playable = min(3, size(in_reach & (fitting | next_home(state.home))))
    recycles = 4 if state.recycles == UNLIMITED else min(3, state.recycles)
    drawn = 0 if state.recycles == UNLIMITED else state.drawn // 3
    found[count] = STAGE + (hidden * 9 + stock) * 4 + playable
    found[count + 1] = ROOM + spaces(deal, state) * 23 + hidden
    found[count + 2] = PASS + (recycles * 9 + drawn) * 9 + stock
    return count + 3


@helper
def _role(deal: PackedDeal, state: State, unseen: int, in_reach: int, card: int) -> int:
    if unseen >> card & 1:
        return UNSEEN
    if state.rooted >> card & 1:
        return DEEP_ROOT if size(deal.facts[BENEATH, card]) > 1 else SHALLOW_ROOT
    return (
        BUILT * (state.built >> card & 1)
        + BASED * (state.based >> card & 1)
        + AT_HOME * (state.home >> card & 1)
        + OUT_OF_REACH * (state.stock >> card & 1)
        - (in_reach >> card & 1)
    )


@helper
def _pair(roles: Numbers, first: int) -> int:
    high, low = max(roles[first], roles[first + 1]), min(roles[first], roles[first + 1])
    return int(high * (high + 1) // 2 + low)


@helper
def _twin_patterns(roles: Numbers, opened: int, fitting: int, found: Numbers) -> int:
    """What each pair of twins is doing: at its rank, and beside its parents."""
    for first in range(0, CARDS, 2):
        pair, rank = _pair(roles, first), first >> 2
        above = _pair(roles, first + 4) if rank < 12 else PAIRS - 1
        family = ((rank > 4) * PAIRS + pair) * PAIRS + above
        found[first] = TWINS + (rank * PAIRS + pair) * 2 + (opened >> first & 1)
        found[first + 1] = FAMILY + family * 2 + (fitting >> first & 1)
    return CARDS


@helper
def _suit_patterns(roles: Numbers, opened: int, fitting: int, found: Numbers, count: int) -> int:
    """What stands between each card and its foundation."""
    for suit in range(4):
        ahead = unseen_ahead = tableau_ahead = 0
        for rank in range(13):
            card = 4 * rank + (suit ^ rank % 2 * 2)
            role = roles[card]
            if role == AT_HOME:
                continue
            way = (role * 4 + min(3, unseen_ahead)) * 5 + min(4, ahead)
            freedom = tableau_ahead * 4 + (opened >> card & 1) * 2 + (fitting >> card & 1)
            found[count] = IN_SUIT + way * 8 + freedom
            count, ahead, unseen_ahead = count + 1, ahead + 1, unseen_ahead + (role == UNSEEN)
            tableau_ahead |= SHALLOW_ROOT <= role <= BASED
    return count


@helper
def _pile_patterns(
    deal: PackedDeal,
    state: State,
    unseen: int,
    in_reach: int,
    fitting: int,
    found: Numbers,
    count: int,
) -> int:
    """Each pile's depth, its lowest face-up card, that card's way off, and the run upon it."""
    rest = state.rooted | state.based
    while rest:
        root = rest & -rest
        rest ^= root
        depth = size(deal.facts[BENEATH, lowest(root)]) if root & state.rooted else 0
        rank, way_off, run = 13, 0, 0
        if not root & unseen:
            rank = lowest(root) >> 2
            way_off = 3 if root & fitting else 2 if parents(root) & in_reach else 0
            way_off = way_off or int(parents(root) & state.stock & ~unseen != 0)
            above = 0 if deal.is_klondike else lying_on(state, root)
            while above:
                above, run = lying_on(state, above), run + 1
        found[count] = ROOT + (depth * 14 + rank) * 4 + way_off
        found[count + 1] = RUN + (depth * 14 + rank) * 8 + min(7, run)
        count += 2
    return count


@helper
def _stock_patterns(
    deal: PackedDeal,
    state: State,
    unseen: int,
    in_reach: int,
    fitting: int,
    found: Numbers,
    count: int,
) -> int:
    """Each stock card's use, its place in the threes, and the plays that would shift it."""
    due, seen = next_home(state.home), state.stock & ~unseen
    wanted = leading_to(state.rooted & ~unseen & ~fitting, seen) | next_home(state.home | due)
    playable, rest, cards = in_reach & (fitting | due), state.stock, size(state.stock)
    while rest:
        card = rest & -rest
        rest ^= card
        depth = depth_in_stock(deal, state.stock, lowest(card))
        use = 4 if card & due else 2 * (card & fitting != 0) + (card & wanted != 0)
        phase = 3 if depth < state.drawn else (depth - state.drawn) % 3
        shifts = min(2, size(playable & deal.facts[DRAWN_BEFORE, lowest(card)]))
        place = 4 if depth == cards else min(3, depth // 4)
        pattern = ((depth % 3 * 4 + phase) * 6 + (5 if card & unseen else use)) * 3 + shifts
        found[count] = IN_STOCK + pattern * 5 + place
        count += 1
    return count
