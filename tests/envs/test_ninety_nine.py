import copy
import pickle
import warnings
from collections import Counter

import numpy as np
import pettingzoo
import pytest

from kibitz.cards import PACK, Card, Rank
from kibitz.envs import NinetyNineEnv
from kibitz.errors import IllegalMoveError, KibitzError, SetupError
from kibitz.ninety_nine import Effect, Rules, from_record
from kibitz.ninety_nine.bots import keeper
from kibitz.ninety_nine.rules import CLASSIC_EFFECTS
from tests.study.houses import FAMILY_RULES

with warnings.catch_warnings(action="ignore"):  # These import PettingZoo's deprecated games.
    from pettingzoo.test import api_test, render_test, seed_test

HOUSE = Rules(
    effects=CLASSIC_EFFECTS | {Rank.TEN: Effect(add=(-10, 10)), Rank.TWO: Effect(add=(-99, 2))},
    hand_size=4,
    decks=2,
)
TABLES = [
    {},
    {"players": 2, "rules": "plain-nine", "match": True},
    {"players": 10, "match": True, "tokens": 1},
    {"players": 3, "rules": HOUSE, "match": True, "tokens": 1},
    {"max_round_steps": 5, "match": True},
    {"players": 3, "rules": "taiwanese"},
]


def deck(*top):
    cards = [Card.parse(card) for card in top]
    return cards + [card for card in PACK if card not in cards]


def play_out(env):
    """Play with `keeper` at every seat. Returns each agent's rewards, in the order they left."""
    earned, left = Counter(), {}
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        earned[agent] += reward
        if terminated or truncated:
            left[agent] = earned[agent]
        env.step(None if agent in left else env.move_to_action(keeper(env.view(agent))))
    return left


@pytest.mark.parametrize("table", TABLES)
def test_pettingzoos_checkers_pass_without_a_warning(table):
    with warnings.catch_warnings(action="error"):
        api_test(pettingzoo.make("aec", "kibitz/NinetyNine-v0", **table), num_cycles=100)
        seed_test(lambda: NinetyNineEnv(**table), num_cycles=20)


@pytest.mark.parametrize("rules", FAMILY_RULES, ids=lambda rules: rules.name)
def test_any_house_rules_play_to_a_winner_within_the_spaces(rules):
    env, earned = NinetyNineEnv(3, rules=rules, match=True), Counter()
    env.reset(seed=1)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        earned[agent] += reward
        env.step(None if terminated else np.flatnonzero(observation["action_mask"])[-1])
    assert earned.pop(from_record(env.record()).winner) == 1
    assert list(earned.values()) == [-0.5, -0.5]


def test_a_pick_counts_seats_from_its_player_and_a_single_card_has_its_own_action():
    env = NinetyNineEnv(3, rules="taiwanese")
    env.reset(options={"first": "player_2", "deck": deck("2C", "3C", "5H", "6C", "7C", "AS")})
    moves = [str(env.action_to_move(env.actions.index(name))) for name in ("5@+1", "5@+2", "AS")]
    assert moves == ["5H@0", "5H@1", "1S"]
    assert env.unpack(env.observe("player_2"))["hand"].shape == (14,)


def test_pettingzoos_render_checker_passes():
    render_test(NinetyNineEnv)


@pytest.mark.parametrize("players", range(2, 11))
def test_a_rounds_loser_pays_the_others(players):
    env = NinetyNineEnv(players)
    env.reset(seed=players)
    earned = play_out(env)
    assert earned.pop(from_record(env.record()).round.loser.name) == -1
    assert list(earned.values()) == [1 / (players - 1)] * (players - 1)


@pytest.mark.parametrize("seed", range(3))
def test_agents_leave_a_match_one_by_one_and_pay_the_winner(seed):
    env = NinetyNineEnv(5, match=True, tokens=2)
    env.reset(seed=seed)
    earned = play_out(env)
    assert earned.pop(from_record(env.record()).winner) == 1
    assert list(earned.values()) == [-0.25] * 4
    with pytest.raises(IllegalMoveError, match="call reset"):
        env.step(None)


def test_an_observation_counts_seats_from_its_own():
    env = NinetyNineEnv(3)
    env.reset(options={"deck": deck("AC", "4C", "5C", "2C", "2S", "5S", "3C", "3S", "KC")})
    assert " ".join(env.actions) == "A:1 A:11 2 3 4 5 6 7 8 9 10 J Q K"
    env.step(env.actions.index("A:11"))
    env.step(env.actions.index("4"))
    observation = env.observe("player_2")
    seen = {name: part.tolist() for name, part in env.unpack(observation).items()}
    assert np.argwhere(seen.pop("last_action")).tolist() == [[1, 1], [2, 4]]
    assert seen == {
        "hand": [0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 1],
        "total": 11,
        "played": [1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
        "deck_size": 41,
        "is_forward": 0,
        "to_play": [0, 1, 0],
        "tokens": [1, 1, 1],
        "last_faced": [0, 0, 11],
    }
    assert not observation["action_mask"].any()


def test_played_cards_are_forgotten_at_a_reshuffle():
    env = NinetyNineEnv(10, rules=Rules(hand_size=5))
    env.reset(seed=0)
    counted = []
    for _ in range(4):
        env.step(env.action_masks().argmax())
        seen = env.unpack(env.observe("player_0"))
        counted.append((seen["played"].sum(), seen["deck_size"]))
    assert counted == [(1, 1), (2, 0), (0, 2), (1, 1)]


def test_masks_hold_exactly_the_legal_moves():
    env = NinetyNineEnv(rules=HOUSE, match=True, tokens=9)
    env.reset(seed=0)
    for agent in env.agent_iter(150):
        observation, *_, info = env.last()
        actions = np.flatnonzero(observation["action_mask"]).tolist()
        assert set(actions) == set(map(env.move_to_action, env.view(agent).legal_moves))
        assert [env.move_to_action(str(env.action_to_move(at))) for at in actions] == actions
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        assert observation in env.observation_space(agent)
        env.step(actions[0])


def test_games_that_differ_only_in_hidden_cards_give_equal_bytes():
    """player_1 holds a king in one game, and in the other it lies at the bottom of the deck."""
    one = deck("2C", "3C", "2S", "3S", "2H", "KC")
    other = [*one[:5], one[6 + 30], *one[6 : 6 + 30], one[5], *one[6 + 31 :]]
    told = []
    for cards in (one, other):
        env = NinetyNineEnv(2, render_mode="ansi")
        env.reset(seed=len(told), options={"deck": cards})
        seen = []
        for rank in "2323":
            seen.append((env.observe("player_0"), env.infos["player_0"], env.render()))
            env.step(env.actions.index(rank))
        told.append((pickle.dumps(seen), pickle.dumps(env.observe("player_1"))))
    assert told[0][0] == told[1][0]
    assert told[0][1] != told[1][1]


def test_an_illegal_action_costs_its_agent_until_the_round_is_cut_short():
    env = NinetyNineEnv(max_round_steps=3)
    env.reset(seed=0, options={"first": "player_2"})
    for action in (env.action_masks().argmin(), -1):
        env.step(action)
        _, reward, terminated, truncated, info = env.last()
        assert (env.agent_selection, reward, terminated, truncated) == ("player_2", -1, 0, 0)
        assert info["illegal"]
    env.step(99)
    assert all(env.truncations.values())
    assert play_out(env) == {"player_0": 0, "player_1": 0, "player_2": -1, "player_3": 0}
    assert env.record()["moves"] == []


def test_a_copy_plays_on_alone():
    env = NinetyNineEnv(render_mode="ansi")
    env.reset(options={"deck": deck("7C")})
    twin, before = copy.deepcopy(env), env.render()
    twin.step(twin.move_to_action("7c"))
    assert env.render() == before
    assert twin.render() == "player_0 plays 7♣\nThe total is 7\nplayer_1 is to play on 7"


def test_house_rules_come_from_a_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("[cards.10]\nadd = [-10, 10]\n")
    assert NinetyNineEnv(rules=path).actions[10:12] == ("10:-10", "10:10")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 11}, "players must be a whole number from 2 to 10"),
        ({"tokens": 2}, "add match=True"),
        ({"match": True, "tokens": 0}, "tokens must be"),
        ({"rules": "poker"}, "unknown rules"),
        ({"max_round_steps": 10**6}, "max_round_steps must be"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(SetupError, match=message):
        NinetyNineEnv(**settings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"first": 1}, "not one of the players: player_0"),
        ({"deck": "AC 2C"}, "must be a list of cards"),
        ({"deck": PACK[1:]}, "1C is missing"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(KibitzError, match=message):
        NinetyNineEnv().reset(options=options)
