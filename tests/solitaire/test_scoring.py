import pytest

from kibitz import Solitaire
from tests.solitaire.positions import position


def scores(game, moves):
    for move in moves.split():
        game.push(move)
        yield game.score


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        ("standard", [10, 15, 30, 30, 15]),
        ("vegas", [-47, -47, -42, -42, -47]),
        ("none", [None] * 5),
    ],
)
def test_each_kind_of_move(score, expected):
    piles = {"w": "3S 1H", "t0": "4D", "t1": "9C | 2H", "t2": "10D"}
    game = position("klondike-1", score=score, **piles)
    assert list(scores(game, "w-f w-t0 t1-f t1-t2 fH-t0")) == expected


@pytest.mark.parametrize(
    ("rules", "expected"), [("klondike-1", [30, 0, 0, 0]), ("klondike-3", [130, 130, 110, 90])]
)
def test_recycling_costs_and_the_score_stops_at_zero(rules, expected):
    clubs = " ".join(f"{rank}C" for rank in range(13, 0, -1))
    game = position(rules, w=f"9D {clubs}")
    assert list(scores(game, "w-f " * 13))[-1] == 130
    assert list(scores(game, "r d " * 4))[::2] == expected


@pytest.mark.parametrize(
    ("rules", "passes"), [("aces-out", 1), ("klondike-1", 1), ("klondike-3", 3)]
)
def test_vegas_starts_in_debt_and_limits_the_passes(rules, passes):
    game = Solitaire(rules, deal=1, score="vegas")
    assert (game.score, game.rules.passes) == (-52, passes)
    assert Solitaire(rules, deal=1, score="vegas", passes=5).rules.passes == 5
