"""Deal numbers that are proved winnable: graded ones, and the deal of the day."""

import datetime
from collections.abc import Iterator
from itertools import islice
from threading import Event

from kibitz.cards.shuffle import Randomness, SplitMix64, randomness
from kibitz.coach.solitaire.budget import DEFAULT_MEMORY_MB, Budget
from kibitz.coach.solitaire.compiling import prepare
from kibitz.coach.solitaire.ease import ease
from kibitz.coach.solitaire.findings import GRADES, Verdict
from kibitz.coach.solitaire.known import known_rules
from kibitz.coach.solitaire.solver import solve_board
from kibitz.errors import CancelledError
from kibitz.solitaire import Rules, Solitaire
from kibitz.solitaire.deals import RANDOM_DEALS
from kibitz.solitaire.lookup import AskedRules
from kibitz.text import choose

#: A grade is a rank among this many winnable deals, so every rule set has all three grades.
#: Ease falls off steeply, so medium lies above the middle.
POOL = 15
_STATES_FOR_GRADED = 100_000
_STATES_FOR_DAILY = 2_000_000


def winnable_deal(
    rules: AskedRules,
    grade: str | None = None,
    *,
    seed: int | None = None,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> int:
    """The number of a random deal that can be won under these rules, pass limit included.

    Raises `CancelledError` if `timeout` seconds pass or `cancel` is set before one is found.
    """
    rules = known_rules(rules)
    ranks = dict(zip(GRADES, (POOL - 1, 2 * POOL // 3, 0), strict=True))
    rank = None if grade is None else choose("grade", grade, ranks)
    deals = _winnable_deals(rules, randomness(seed), _STATES_FOR_GRADED, timeout, cancel)
    if rank is None:
        return next(deals)
    eases = {number: ease(Solitaire(rules, deal=number)) for number in islice(deals, POOL)}
    return sorted(eases, key=eases.__getitem__)[rank]


def daily_deal(
    rules: AskedRules,
    day: datetime.date | None = None,
    *,
    timeout: float | None = None,
    cancel: Event | None = None,
) -> int:
    """The same winnable deal for everyone on a date; by default, today's."""
    source = SplitMix64((day or datetime.date.today()).toordinal())
    return next(_winnable_deals(known_rules(rules), source, _STATES_FOR_DAILY, timeout, cancel))


def _winnable_deals(
    rules: Rules, source: Randomness, states: int, timeout: float | None, cancel: Event | None
) -> Iterator[int]:
    prepare()
    budget = Budget.starting_now(timeout, states, DEFAULT_MEMORY_MB, cancel)
    while True:
        number = 1 + source.randrange(RANDOM_DEALS)
        board = Solitaire(rules, deal=number).board
        verdict = solve_board(board, budget).verdict
        # Passing on from a search that was cut short would change the daily deal.
        if budget.is_over:
            raise CancelledError("no winnable deal was found in time; try again")
        if verdict is Verdict.WINNABLE:
            yield number
