"""A quicker fair player, for tests that are not about its strength."""

import pytest

from kibitz.coach.solitaire import planning
from kibitz.coach.solitaire.general import fair_player as general
from kibitz.coach.solitaire.tuned import fair_player as tuned
from kibitz.coach.solitaire.tuned import ways
from kibitz.coach.solitaire.tuned.outcomes import Effort


def forget():
    ways.ways.cache_clear()
    general.ways.cache_clear()
    planning.forget()


@pytest.fixture
def brief_look_ahead(monkeypatch):
    monkeypatch.setattr(tuned, "EFFORT", dict.fromkeys(tuned.EFFORT, Effort(3, turns=2, rounds=1)))
    monkeypatch.setattr(general, "_SUGGESTIONS", 3)
    monkeypatch.setattr(general, "_STATES_TO_SUGGEST", 1_500)
    monkeypatch.setattr(general, "_STATES_A_TRIAL", 200)
    forget()
    yield
    forget()
