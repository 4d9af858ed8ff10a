import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from kibitz import Solitaire
from kibitz.cards import PACK
from kibitz.envs import SOLITAIRE_ACTIONS, SolitaireEnv
from kibitz.errors import CardError, IllegalMoveError, MalformedMoveError, SetupError
from kibitz.solitaire import Layout, from_record
from tests.support import documents

IDS = {"aces-out": "AcesOut", "klondike-1": "Klondike1", "klondike-3": "Klondike3"}
DRAW, RECYCLE = 0, 1


@pytest.mark.parametrize("passes", [None, 2])
@pytest.mark.parametrize("rules", IDS)
def test_gymnasiums_checker_passes_without_a_warning(rules, passes):
    with warnings.catch_warnings(action="error"):
        env = gymnasium.make(f"kibitz/{IDS[rules]}-v0", passes=passes)
        check_env(env.unwrapped)
    assert (env.unwrapped.view().rules.name, env.unwrapped.view().rules.passes) == (rules, passes)


def test_the_numbering_of_actions_is_fixed():
    assert len(set(SOLITAIRE_ACTIONS)) == 87
    landmarks = {0: "d", 1: "r", 2: "w-f", 3: "w-t0", 10: "t0-f", 11: "t0-t1", 59: "fC-t0"}
    assert {action: SOLITAIRE_ACTIONS[action] for action in landmarks} == landmarks


@pytest.mark.parametrize("rules", IDS)
def test_actions_and_legal_moves_match_one_to_one(rules):
    env = SolitaireEnv(rules)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(200):
        assert observation in env.observation_space
        actions = np.flatnonzero(observation["action_mask"]).tolist()
        assert sorted(map(env.action_to_move, actions)) == sorted(env.view().legal_moves)
        assert [env.move_to_action(SOLITAIRE_ACTIONS[action]) for action in actions] == actions
        assert np.flatnonzero(env.action_masks()).tolist() == actions
        assert np.flatnonzero(info["action_mask"]).tolist() == actions
        observation, *_, info = env.step(env.action_space.sample(info["action_mask"]))


def test_an_observation_spells_out_the_position():
    env, layout = SolitaireEnv("klondike-3", passes=2), Solitaire("klondike-3", deal=7).layout
    stock = [PACK.index(card) + 1 for card in layout.stock]
    env.reset(options={"deal": np.int64(7)})
    seen = env.unpack(env.step(DRAW)[0])
    assert seen["face_up"][:, 0].tolist() == [PACK.index(pile[-1]) + 1 for pile in layout.tableau]
    assert not seen["face_up"][:, 1:].any()
    assert seen["face_down"].tolist() == [0, 1, 2, 3, 4, 5, 6]
    assert seen["foundations"].tolist() == [0, 0, 0, 0]
    assert seen["waste"].tolist() == stock[2::-1] + [0] * 21
    assert (seen["stock"].tolist(), seen["passes"]) == ([53] * 21 + [0] * 3, 2)
    for _ in range(7):
        env.step(DRAW)
    seen = env.unpack(env.step(RECYCLE)[0])
    assert (seen["stock"].tolist(), seen["passes"]) == (stock, 1)


@pytest.mark.parametrize("rules", IDS)
def test_games_that_differ_only_in_hidden_cards_give_equal_bytes(rules):
    one = Solitaire(rules, deal=3).layout
    (deep, *rest), last = one.tableau[6], one.stock[-1]
    other = Layout((*one.tableau[:6], (last, *rest)), (*one.stock[:-1], deep))
    envs = [SolitaireEnv(rules, render_mode="ansi") for _ in range(2)]
    told = [
        env.reset(options={"layout": layout})
        for env, layout in zip(envs, (one, other), strict=True)
    ]
    while envs[0].view().stock:
        assert pickle.dumps(told[0]) == pickle.dumps(told[1])
        assert envs[0].render() == envs[1].render()
        told = [env.step(DRAW) for env in envs]
    assert pickle.dumps(told[0]) != pickle.dumps(told[1])


@pytest.mark.parametrize(
    ("rules", "reward", "earned"),
    [("aces-out", "cards", 48), ("klondike-1", "cards", 52), ("klondike-3", "win", 1)],
)
def test_a_win_ends_the_episode_and_becomes_a_record(rules, reward, earned):
    win = next(record for record in documents("wins.jsonl") if record["rules"] == rules)
    env = SolitaireEnv(rules, reward=reward, illegal_reward=0)
    env.reset(options={"layout": win})
    steps = [env.step(env.move_to_action(move)) for move in win["moves"]]
    _, rewards, terminations, _, infos = zip(*steps, env.step(DRAW), strict=True)
    assert sum(rewards) == earned
    assert terminations.index(True) == len(win["moves"]) - 1
    assert (infos[-1]["is_success"], infos[-1]["cards_home"]) == (True, 52)
    assert env.record()["moves"] == win["moves"]
    assert from_record(env.record()).is_won


@pytest.mark.parametrize("action", [RECYCLE, -1, 87, 10**30, np.int8(1), np.array([1])])
def test_an_illegal_action_changes_nothing(action):
    env = SolitaireEnv(illegal_reward=-0.5)
    before, _ = env.reset(seed=0)
    after, reward, terminated, truncated, info = env.step(action)
    assert pickle.dumps(after) == pickle.dumps(before)
    assert (reward, terminated, truncated, info["illegal"]) == (-0.5, False, False, True)
    with pytest.raises(IllegalMoveError, match="is not legal here: choose 0"):
        env.action_to_move(action)


@pytest.mark.parametrize("action", [None, "d", 0.5, [0, 1]])
def test_what_is_no_action_at_all_is_named(action):
    with pytest.raises(MalformedMoveError, match="an action is one whole number"):
        SolitaireEnv().step(action)


def test_a_seed_fixes_a_series_of_different_deals():
    env = SolitaireEnv()
    deals = []
    for seed in (5, None, 5, None):
        env.reset(seed=seed)
        deals.append(env.record()["id"])
    assert deals[:2] == deals[2:]
    assert deals[0] != deals[1]


def test_the_step_limit_truncates():
    env = gymnasium.make("kibitz/AcesOut-v0", max_episode_steps=3)
    env.reset(seed=0)
    assert [env.step(DRAW)[3] for _ in range(3)] == [False, False, True]


def test_a_copy_plays_on_alone():
    env = SolitaireEnv()
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    twin.step(DRAW)
    assert (env.record()["moves"], twin.record()["moves"]) == ([], ["d"])


@pytest.mark.parametrize("mode", [None, "rgb_array"])
def test_a_mode_that_cannot_render_still_plays(mode):
    env = SolitaireEnv(render_mode=mode)
    assert not env.step(DRAW)[4]["illegal"]
    with pytest.raises(SetupError, match="choose ansi or human"):
        env.render()


def test_human_mode_prints_what_ansi_mode_returns(capsys):
    quiet, loud = SolitaireEnv(render_mode="ansi"), SolitaireEnv(render_mode="human")
    quiet.reset(seed=0)
    loud.reset(seed=0)
    assert capsys.readouterr().out == quiet.render() + "\n\n"
    assert "Stock: 20 cards" in quiet.render()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rules": "spider"}, "unknown rules 'spider'"),
        ({"passes": 0}, "passes must be"),
        ({"passes": 1.5}, "passes must be"),
        ({"reward": "score"}, "choose cards or win"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(SetupError, match=message):
        SolitaireEnv(**settings)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": 1}, "unknown option 'deals'"),
        ({"deal": -1}, "deal must be a whole number"),
        ({"deal": 1, "layout": {}}, "not both"),
        ({"layout": "deal.json"}, "a layout is"),
        ({"layout": Solitaire("klondike-1", deal=1).layout}, "the aces do not belong"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises((SetupError, CardError), match=message):
        SolitaireEnv().reset(options=options)
