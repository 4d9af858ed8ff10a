"""Whether a step can be taken, with nothing pruned. It serves to reorder steps already found."""

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.solitaire.aces_out import tops
from kibitz.kernels.solitaire.bits import next_home
from kibitz.kernels.solitaire.klondike import foundation_tops, openings
from kibitz.kernels.solitaire.state import (
    DRAW_STEP,
    HOME,
    SPACE,
    Numbers,
    PackedDeal,
    State,
    after,
    face_up,
    fitting_on,
    reachable,
    spaces,
)


@helper
def can_take(deal: PackedDeal, state: State, step: int) -> bool:
    card, target = 1 << (step & 63), step >> 6
    drawable = reachable(deal, state, card)
    if deal.is_klondike:
        opened = openings(state, face_up(state))
        if target == HOME:
            return card & next_home(state.home) & (drawable | face_up(state) & opened) != 0
        fitting = fitting_on(deal, state, opened)
        return card & fitting & (drawable | state.rooted | foundation_tops(state.home)) != 0
    top = tops(state)
    if not card & (top | drawable):
        return False
    if target == HOME:
        return card & next_home(state.home) != 0
    return spaces(deal, state) > 0 if target == SPACE else top >> target & 1 != 0


@kernel
def place_in_plan(deal: PackedDeal, state: State, steps: Numbers, now: State) -> int:
    """Which of the steps from `state` comes next at `now`, or -1 if `now` has left the plan."""
    place = -1
    for at in range(len(steps)):
        # The first seven fields say where the cards are; draws do not leave a plan.
        if state[:7] == now[:7]:
            place, state = at, now
        if steps[at] != DRAW_STEP and not can_take(deal, state, steps[at]):
            return -1
        state = after(deal, state, steps[at])
    return place
