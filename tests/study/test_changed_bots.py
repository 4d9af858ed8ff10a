import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from threading import Lock

import numpy as np
import pytest

from kibitz import SetupError
from kibitz.ninety_nine import random_bot
from kibitz.study import Runner, run_tournament, study_ninety_nine
from tests.support import DATA


def nth(view, place=0):
    return view.legal_moves[place % len(view.legal_moves)]


@dataclass
class Weighted:
    weights: object
    plays: int = 0

    def __call__(self, view):
        self.plays += 1
        return self.choose(view)

    def choose(self, view):
        return nth(view, int(self.weights[0]))


def awkward(place):
    bot = Weighted([place, Lock(), {"a", "b"}])
    bot.weights.append(bot)
    return bot


def typed_in(place):
    names = {"nth": nth, "PLACE": place}
    exec("def bot(view): return nth(view, PLACE)", names)
    return names["bot"]


MAKERS = {
    "partial": lambda place: partial(nth, place=place),
    "closure": lambda place: lambda view: nth(view, place),
    "default": lambda place: lambda view, place=place: nth(view, place),
    "array": lambda place: Weighted(np.array([place, *range(5_000)])),
    "method": lambda place: Weighted([place]).choose,
    "class": lambda place: type("Bot", (Weighted,), {"level": place})([0]),
    "lambda": lambda place: (lambda view: nth(view, 0), lambda view: nth(view, 1))[place],
    "seed": random_bot,
    "awkward": awkward,
    "global": typed_in,
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_study_resumes_with_the_same_bot_and_no_other(tmp_path, make):
    said = []
    runner = Runner(jobs=1, out=tmp_path, announce=said.append)
    first, again = (run_tournament([make(0), "keeper"], 4, runner=runner) for _ in range(2))
    assert first.ranking == again.ranking
    assert said == [f"Resuming from {tmp_path}: 4 of 4 are done."]
    with pytest.raises(SetupError, match="a bot's parameters or state are not the same"):
        run_tournament([make(1), "keeper"], 4, runner=runner)


def test_a_bot_has_one_digest_in_every_process():
    program = (
        "from kibitz import Rank; from kibitz.study.digests import digest\n"
        "kept = {*Rank, *'abcdef', object()}\n"
        "print(digest(lambda view, kept=kept, worth=dict.fromkeys(kept): view in {'x', 'y', 'z'}))"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(digests) == 1


def test_a_folder_of_the_first_release_resumes(tmp_path, monkeypatch):
    shutil.copytree(DATA / "study_format_1", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    said, bots = [], ["last_card.py:bot", "keeper"]
    resumed = study_ninety_nine(bots, 40, runner=Runner(jobs=1, out=".", announce=said.append))
    assert said == ["Resuming from .: 20 of 40 are done."]
    assert resumed.lengths == study_ninety_nine(bots, 40, runner=Runner(jobs=1)).lengths


def test_a_folder_opens_whole_though_its_expert_has_improved(tmp_path):
    shutil.copytree(DATA / "expert_study_format_1", tmp_path, dirs_exist_ok=True)
    said, table = [], ["expert", "keeper", "keeper"]
    runner = Runner(jobs=1, out=tmp_path, announce=said.append)
    assert study_ninety_nine(table, 200, matches=True, runner=runner).wins == (81, 54, 65)
    assert '"expert" has improved since' in said[1]
