"""The compiled environment is held to Gymnasium's own vectoriser over the readable engine."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from kibitz import Solitaire
from kibitz.envs import SOLITAIRE_ACTIONS, SolitaireEnv, SolitaireVectorEnv
from kibitz.errors import MalformedMoveError, SetupError
from kibitz.solitaire import Layout, from_record
from tests.support import documents

IDS = {"aces-out": "AcesOut", "klondike-1": "Klondike1", "klondike-3": "Klondike3"}


class Twins:
    """The compiled and the readable environment. Each call checks that they answer alike."""

    def __init__(self, rules, size, mode=AutoresetMode.NEXT_STEP, **settings):
        name = f"kibitz/{IDS[rules]}-v0"
        self.compiled = gymnasium.make_vec(name, size, autoreset_mode=mode, **settings)
        self.readable = gymnasium.make_vec(name, size, "sync", {"autoreset_mode": mode}, **settings)

    def reset(self, seed=None, **options):
        told = self.compiled.reset(seed=seed, options=dict(options))
        assert data_equivalence(told, self.readable.reset(seed=seed, options=options), exact=True)
        return told

    def step(self, actions):
        told = self.compiled.step(actions)
        assert data_equivalence(told, self.readable.step(actions), exact=True)
        assert told[0] in self.compiled.observation_space
        return told

    def random_actions(self, luck):
        """Mostly legal ones, and a few of any kind."""
        masks = self.compiled.action_masks()
        legal = (luck.random(masks.shape) * masks).argmax(axis=1)
        return np.where(luck.random(len(masks)) < 0.05, luck.integers(-5, 95, len(masks)), legal)


@pytest.mark.parametrize("passes", [None, 1, 3])
@pytest.mark.parametrize("rules", IDS)
def test_random_play_matches_step_for_step(rules, passes):
    twins, luck = Twins(rules, 4, passes=passes, max_episode_steps=120), np.random.default_rng(0)
    assert isinstance(twins.compiled, SolitaireVectorEnv)
    twins.reset(seed=11)
    steps = [twins.step(twins.random_actions(luck)) for _ in range(250)]
    assert sum((terminated | truncated).sum() for *_, terminated, truncated, _ in steps) >= 8
    assert any(info["illegal"].any() for *_, info in steps)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_autoreset_mode_matches(mode):
    twins = Twins("klondike-3", 4, mode, passes=1, max_episode_steps=20)
    luck, endings = np.random.default_rng(1), np.zeros(2, int)
    twins.reset(seed=[3, 1, 4, 1])
    for _ in range(120):
        _, _, terminated, truncated, _ = twins.step(twins.random_actions(luck))
        endings += terminated.sum(), truncated.sum()
        if mode is AutoresetMode.DISABLED and (terminated | truncated).any():
            twins.reset(reset_mask=terminated | truncated)
    assert endings.all()


@pytest.mark.parametrize("reward", ["cards", "win"])
@pytest.mark.parametrize("rules", IDS)
def test_wins_match_and_replay(rules, reward):
    wins = [record for record in documents("wins.jsonl") if record["rules"] == rules]
    twins = Twins(rules, 1, reward=reward, render_mode="ansi")
    for win in wins[:2] if reward == "cards" else wins[2:3]:
        twins.reset(seed=0, layout=win)
        for move in win["moves"]:
            *_, terminated, _, info = twins.step([SOLITAIRE_ACTIONS.index(move.split(":")[0])])
        assert (terminated[0], info["is_success"][0]) == (True, True)
        assert twins.compiled.render() == twins.readable.render()
        assert from_record(twins.compiled.record(0)).is_won
        assert not twins.step([0])[4]["is_success"][0]


@pytest.mark.parametrize("rules", IDS)
def test_every_recorded_win_is_won_on_its_last_move(rules):
    wins = [record for record in documents("wins.jsonl") if record["rules"] == rules]
    plans = [[SOLITAIRE_ACTIONS.index(move.split(":")[0]) for move in win["moves"]] for win in wins]
    envs = SolitaireVectorEnv(len(wins), rules)
    envs.reset(options={"layout": wins})
    for step in range(max(map(len, plans))):
        info = envs.step([plan[step] if step < len(plan) else -1 for plan in plans])[4]
        assert info["is_success"].tolist() == [len(plan) == step + 1 for plan in plans]


def test_each_game_may_have_its_own_deal():
    deals = [0, 7, 2**64 - 1]
    envs, single = SolitaireVectorEnv(3, "klondike-1"), SolitaireEnv("klondike-1")
    observations, _ = envs.reset(options={"deal": deals})
    assert envs.unpack(observations)["face_up"].shape == (3, 7, 13)
    for at, deal in enumerate(deals):
        alone, _ = single.reset(options={"deal": deal})
        assert observations["observation"][at].tolist() == alone["observation"].tolist()
        assert envs.record(at) == single.record()


def test_games_that_differ_only_in_hidden_cards_give_equal_bytes():
    one = Solitaire("klondike-3", deal=3).layout
    turned = tuple((*pile[-2::-1], pile[-1]) for pile in one.tableau)
    other = Layout(turned, one.stock[:3] + one.stock[:2:-1])
    told = []
    for layout in (one, other):
        envs = SolitaireVectorEnv(1, "klondike-3")
        steps = envs.reset(options={"layout": layout}), envs.step([0]), envs.step([0])
        told.append([pickle.dumps(step) for step in steps])
    assert [a == b for a, b in zip(*told, strict=True)] == [True, True, False]


def test_what_a_step_returned_is_never_overwritten():
    envs = SolitaireVectorEnv(2, max_episode_steps=2)
    envs.reset(seed=0)
    first = envs.step([0, 1])
    kept = pickle.dumps(first)
    for _ in range(3):
        envs.step([1, 0])
    assert pickle.dumps(first) == kept


def test_gymnasiums_statistics_wrapper_counts_episodes():
    envs = RecordEpisodeStatistics(SolitaireVectorEnv(2, max_episode_steps=3))
    envs.reset(seed=0)
    episode = [envs.step(np.array([0, 1]))[4] for _ in range(7)][-1]["episode"]
    assert (episode["l"].tolist(), episode["r"].tolist()) == ([3, 3], [0, -3])


def test_misuse_is_named():
    envs = SolitaireVectorEnv(2, max_episode_steps=1, autoreset_mode="disabled")
    with pytest.raises(ResetNeeded, match="no cards are dealt"):
        envs.step([0, 0])
    with pytest.raises(SetupError, match="deal has 3 values, but num_envs is 2"):
        envs.reset(options={"deal": [1, 2, 3]})
    with pytest.raises(SetupError, match="reset_mask must be booleans"):
        envs.reset(options={"reset_mask": [0, 1]})
    envs.reset()
    for actions in ([0], [0.0, 1.0], 0):
        with pytest.raises(MalformedMoveError, match=r"whole numbers of shape \(2,\)"):
            envs.step(actions)
    envs.step([0, 0])
    with pytest.raises(ResetNeeded, match="a game is over"):
        envs.step([0, 0])


@pytest.mark.parametrize(
    "settings",
    [{"num_envs": 0}, {"max_episode_steps": 0}, {"autoreset_mode": "soon"}, {"render_mode": "x"}],
)
def test_bad_settings_are_named(settings):
    with pytest.raises(SetupError, match=next(iter(settings))):
        SolitaireVectorEnv(**settings)
