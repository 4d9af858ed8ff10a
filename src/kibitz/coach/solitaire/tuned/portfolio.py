"""Decides a packed position: the exact search, and beside it two that often finish sooner.

Turns are measured in states, never in time, so a budget of states always gives the same answer.
"""

from typing import NamedTuple

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.tuned import searches
from kibitz.kernels.solitaire.state import (
    COME_BACK,
    FULL,
    GOING,
    LOST,
    RELAXED_CUTS,
    UNLIMITED,
    WON,
    PackedDeal,
    State,
)

_TURN = 12_000
_RESTART_BYTES = 500_000


class Decision(NamedTuple):
    verdict: Verdict
    steps: list[int]
    states: int


def decide(deal: PackedDeal, root: State, budget: Budget) -> Decision:
    has_easier = deal.draw > 1 or root.recycles != UNLIMITED
    share = budget.table_bytes // 4 if has_easier else 0
    exact = searches.start(deal, root, budget.table_bytes - share)
    easier: searches.Search | None = None
    states = turn = 0
    while True:
        turn += 1
        if turn % 4 == 2 and has_easier:
            # With every stock card always at hand the game is easier, so only its losses count.
            loose = deal._replace(draw=1), root._replace(recycles=UNLIMITED)
            search = easier = easier or searches.start(*loose, share)
        elif turn % 4 == 0 and deal.is_klondike:
            # A fresh start in another order escapes an early wrong turn. Only its wins count.
            hasty = deal._replace(options=deal.options & ~COME_BACK | RELAXED_CUTS)
            search = searches.DepthFirst(hasty, root, _RESTART_BYTES, noise=turn * 1_000_003)
        else:
            search = exact
        before = search.states
        status = search.advance(int(min(_TURN, budget.states - states)))
        states += search.states - before
        if status == WON and search is not easier:
            return Decision(Verdict.WINNABLE, search.steps(), states)
        if status == LOST and search in (exact, easier):
            return Decision(Verdict.UNWINNABLE, [], states)
        if search is easier and status != GOING:
            has_easier, easier = False, None
        if (search is exact and status == FULL) or states >= budget.states or budget.is_over:
            return Decision(Verdict.UNKNOWN, [], states)
