from datetime import date

import pytest

from kibitz import Solitaire, coach
from kibitz.coach import Verdict
from kibitz.coach.solitaire.ease import ease
from kibitz.errors import SetupError
from kibitz.solitaire.rules import KLONDIKE_3
from tests.coach.games import RULES

FIRST_WEEK_OF_2027 = {
    "aces-out": [461250819, 676507190, 863124152, 195621511, 855639228, 369181557, 394411001],
    "klondike-1": [461250819, 27214564, 863124152, 195621511, 855639228, 369181557, 394411001],
    "klondike-3": [461250819, 27214564, 43082608, 195621511, 855639228, 859926402, 394411001],
}


@pytest.mark.parametrize("rules", [*RULES, KLONDIKE_3.with_passes(3)])
def test_each_grade_is_winnable_and_harder_than_the_last(rules):
    numbers = [coach.winnable_deal(rules, grade, seed=1) for grade in coach.GRADES]
    games = [Solitaire(rules, deal=number) for number in numbers]
    assert {coach.solve(game, timeout=None).verdict for game in games} == {Verdict.WINNABLE}
    easy, medium, hard = map(ease, games)
    assert easy >= medium > hard


def test_an_unknown_grade_is_refused():
    with pytest.raises(SetupError, match="easy, medium or hard"):
        coach.winnable_deal("aces-out", "brutal")


def test_the_daily_deals_never_change():
    days = [date(2027, 1, day) for day in range(1, 8)]
    found = {rules: [coach.daily_deal(rules, day) for day in days] for rules in RULES}
    assert found == FIRST_WEEK_OF_2027
    for rules, numbers in found.items():
        assert all(coach.solve(Solitaire(rules, deal=n), timeout=None).moves for n in numbers)
