import numpy as np
import pytest

from kibitz import Solitaire, coach
from kibitz.coach import Verdict
from kibitz.coach.solitaire import planning
from kibitz.coach.solitaire.tuned import fair_player, training, ways
from kibitz.coach.solitaire.tuned.packing import pack
from kibitz.kernels.solitaire.fair import play_out
from kibitz.kernels.solitaire.features import MOST_PATTERNS
from kibitz.solitaire import DRAW
from tests.coach.games import RULES, follow, played_at_random, with_unseen_cards_shuffled


@pytest.fixture(autouse=True)
def _brief_look_ahead(monkeypatch):
    monkeypatch.setattr(fair_player, "LOOK_AHEAD", {1: (1, 2), 3: (1, 2)})
    yield
    forget()


def forget():
    fair_player.ways.cache_clear()
    fair_player.ways.cache_clear()
    ways.ways.cache_clear()
    planning.forget()


def fair(game):
    return coach.hint(game, timeout=None)


def peek_as_a_new_process(game):
    forget()
    return coach.hint(game, peek=True, timeout=None)


@pytest.mark.parametrize("passes", [None, 2])
@pytest.mark.parametrize("rules", RULES)
def test_a_fair_hint_does_not_depend_on_unseen_cards(rules, passes):
    for deal, moves in enumerate((0, 5, 20, 45, 70), 1):
        game = played_at_random(rules, deal, moves, passes)
        twin = with_unseen_cards_shuffled(game, deal)
        hinted = fair(game)
        forget()
        assert fair(twin) == hinted
        assert twin.layout != game.layout


@pytest.mark.parametrize("passes", [None, 3])
@pytest.mark.parametrize("rules", RULES)
def test_taking_every_fair_hint_is_the_fair_players_game(rules, passes):
    game = Solitaire(rules, deal=3, passes=passes)
    expected = coach.play_fair(game)
    assert not game.moves
    assert follow(game, fair).moves == expected.moves


@pytest.mark.parametrize("rules", RULES)
def test_fair_hints_come_to_an_end_after_aimless_play(rules):
    game = played_at_random(rules, 5, 60)
    assert follow(game, fair).moves_made >= 60


@pytest.mark.parametrize("rules", RULES)
def test_peeking_wins_with_no_memory_of_earlier_hints(rules):
    games = (played_at_random(rules, deal, 12) for deal in range(1, 30))
    easy = (g for g in games if coach.solve(g, states=2_000).verdict is Verdict.WINNABLE)
    assert follow(next(easy), peek_as_a_new_process).is_won


def test_a_peek_at_a_lost_game_says_so():
    hint = coach.hint(Solitaire("aces-out", deal=6), peek=True)
    assert hint.reason.startswith("This game can no longer be won.")


def test_a_hint_looks_through_the_stock_only_while_that_is_free():
    free, limited = (fair(Solitaire("klondike-1", deal=9, passes=n)) for n in (None, 1))
    assert (free.move, free.reason[:22]) == (DRAW, "Look through the stock")
    assert "Look through" not in limited.reason


def test_the_fair_player_wins_often():
    games = [coach.play_fair(Solitaire("klondike-1", deal=deal)) for deal in range(1, 21)]
    assert sum(game.is_won for game in games) >= 9


def test_training_writes_a_network_that_has_learned(tmp_path):
    training.main(["klondike-1"], games=1_000, out=tmp_path)
    weights = np.load(tmp_path / "klondike-1.npz")["weights"]
    assert weights.shape == fair_player.network("klondike-1").shape
    assert cards_turned(weights) > 1.08 * cards_turned(training.train("klondike-1", 0))


def cards_turned(weights):
    """By a player with this network, in deals that it was not trained on."""
    player, turned = fair_player.quick_player(weights.astype(np.float32)), 0
    positions, counts = np.zeros((64, MOST_PATTERNS), np.int64), np.zeros(64, np.int64)
    for number in range(150):
        deal, start = pack(Solitaire("klondike-1", deal=number).board)
        _, end = play_out(deal, start, start.hidden, player, positions, counts)
        turned += (start.hidden ^ end.hidden).bit_count()
    return turned
