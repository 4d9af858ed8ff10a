"""Deal numbers that are proved winnable: graded ones, and the deal of the day."""

import datetime
from collections.abc import Iterator
from itertools import islice

from kibitz.cards.shuffle import Randomness, SplitMix64, randomness
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.compiling import prepare
from kibitz.coach.solitaire.ease import ease
from kibitz.coach.solitaire.findings import GRADES, Verdict
from kibitz.coach.solitaire.solver import solve_board
from kibitz.solitaire import Rules, Solitaire
from kibitz.solitaire.deals import RANDOM_DEALS
from kibitz.solitaire.rules import find_rules
from kibitz.text import choose

#: A grade is a rank among this many winnable deals, so every rule set has all three grades.
#: Ease falls off steeply, so medium lies above the middle.
POOL = 15
_STATES_FOR_GRADED = 100_000
_STATES_FOR_DAILY = 2_000_000


def winnable_deal(rules: Rules | str, grade: str | None = None, *, seed: int | None = None) -> int:
    """The number of a random deal that can be won under these rules, pass limit included."""
    rules = find_rules(rules)
    ranks = dict(zip(GRADES, (POOL - 1, 2 * POOL // 3, 0), strict=True))
    rank = None if grade is None else choose("grade", grade, ranks)
    deals = _winnable_deals(rules, randomness(seed), _STATES_FOR_GRADED)
    if rank is None:
        return next(deals)
    return sorted(islice(deals, POOL), key=lambda n: ease(Solitaire(rules, deal=n)))[rank]


def daily_deal(rules: Rules | str, day: datetime.date | None = None) -> int:
    """The same winnable deal for everyone on a date; by default, today's."""
    day = day or datetime.date.today()
    return next(_winnable_deals(find_rules(rules), SplitMix64(day.toordinal()), _STATES_FOR_DAILY))


def _winnable_deals(rules: Rules, source: Randomness, states: int) -> Iterator[int]:
    prepare()
    while True:
        number = 1 + source.randrange(RANDOM_DEALS)
        board = Solitaire(rules, deal=number).board
        if solve_board(board, Budget(states=states)).verdict is Verdict.WINNABLE:
            yield number
