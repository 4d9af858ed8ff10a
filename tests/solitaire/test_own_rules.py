import json
from itertools import product

import pytest

from kibitz import FormatError, SetupError, Solitaire, coach
from kibitz.solitaire import Rules, from_record, to_record


class AnySuit(Rules):
    def fits_tableau(self, card, top):
        return top is None or card.rank.number + 1 == top.rank.number


@pytest.mark.parametrize(
    "setting",
    [{"passes": 0}, {"draw": 0}, {"draw": -1}, {"draw": 1.5}, {"draw": "3"}, {"runs_move": "no"}],
)
def test_a_setting_that_makes_no_game_is_refused_by_its_name(setting):
    with pytest.raises(SetupError, match=f"^{next(iter(setting))} must be"):
        Rules("x", **setting)


@pytest.mark.parametrize("name", ["mine", "klondike-1"])
@pytest.mark.parametrize("switches", list(product([False, True], repeat=4)))
def test_rules_of_ones_own_travel_in_the_record(name, switches):
    game = Solitaire(Rules(name, switches[0], 2, *switches[1:], passes=2), deal=7)
    for _ in range(8):
        game.push(game.legal_moves()[0])
    again = from_record(json.loads(json.dumps(to_record(game))))
    assert (again.rules, again.view()) == (game.rules, game.view())


def test_a_record_never_passes_off_a_subclass_as_plain_rules():
    game = Solitaire(AnySuit("klondike-1"), deal=12)
    with pytest.raises(FormatError, match="the Python class 'AnySuit'"):
        from_record(to_record(game))
    assert from_record(to_record(game), rules=game.rules).view() == game.view()


@pytest.mark.parametrize("ask", [coach.solve, coach.hint, coach.review, coach.play_fair])
def test_the_coach_refuses_rules_that_are_written_in_python(ask):
    with pytest.raises(SetupError, match="written in Python"):
        ask(Solitaire(AnySuit("any suit", draw=3), deal=12))
