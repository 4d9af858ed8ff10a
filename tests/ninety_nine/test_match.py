import pytest

from kibitz import IllegalMoveError, Match, SetupError
from kibitz.ninety_nine import keeper
from tests.ninety_nine.tables import steps


@pytest.mark.parametrize("players", ["AB", "ABCD", "ABCDEFGHIJ"])
def test_a_match_runs_until_one_player_has_tokens(players):
    starter = None
    match = Match(players, seed=len(players), first="B")
    for _ in steps(match, keeper):
        game = match.round
        if game.history:
            continue
        assert (game.total, game.players.is_forward) == (0, True)
        assert sorted(player.name for player in game.players) == match.survivors
        assert sum(match.tokens.values()) == 3 * len(players) - (match.round_number - 1)
        onward = "B" if starter is None else (players * 2)[players.index(starter) + 1 :]
        starter = next(name for name in onward if match.tokens[name])
        assert game.players.first().name == starter
    assert [name for name in players if match.tokens[name]] == [match.winner]
    assert len(set(match.dealer.orders)) >= match.round_number
    with pytest.raises(IllegalMoveError, match="the game is over"):
        match.next_round()


def test_a_player_who_is_out_sees_what_a_spectator_does():
    match = Match(["Ann", "Bob", "Cy"], tokens=1, seed=1)
    next(step for step in steps(match, keeper) if step.round_number == 2)
    [out] = set(match.players) - set(match.survivors)
    assert match.view(out) == match.view(out.upper()) == match.view()


def test_one_round_ends_at_the_first_loss():
    *_, match = steps(Match("ABC", seed=1, one_round=True), keeper)
    assert (match.round_number, sorted(match.tokens.values())) == (1, [2, 3, 3])


def test_a_round_cannot_be_left_unfinished():
    with pytest.raises(IllegalMoveError, match="not finished"):
        Match("AB").next_round()


@pytest.mark.parametrize(
    ("players", "tokens", "message"),
    [("AB", 0, "tokens must be from 1"), ("ABA", 3, "must differ")],
)
def test_bad_settings(players, tokens, message):
    with pytest.raises(SetupError, match=message):
        Match(players, tokens=tokens)
