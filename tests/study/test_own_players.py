"""Solitaire studies of a player of one's own, on a file of deals, and against another."""

import csv
import json
import random
import shutil
import sys
import time
from dataclasses import replace

import pytest

from kibitz import FormatError, SetupError, Solitaire
from kibitz.solitaire import View, write_layout
from kibitz.study import Difference, Runner, study_solitaire
from tests.cli.running import refusal, run
from tests.study.classes import write
from tests.support import DATA, ROOT

ONE_CORE = Runner(jobs=1)
GREEDY = f"{ROOT}/examples/my_player.py:greedy"


@pytest.fixture(autouse=True)
def _same_path_afterwards(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])


def gives_up(view):
    assert type(view) is View


def lucky(view):
    return random.choice([*view.legal_moves * 20, None])


def played(rules=None, deals=range(1, 4), player=lucky, runner=ONE_CORE, **settings):
    rows = []
    study_solitaire(rules, deals, player=player, runner=runner, on_deal=rows.append, **settings)
    return [row[:3] for row in rows]


def test_a_player_that_gives_up_or_goes_in_circles_has_lost():
    assert played(player=gives_up) == [(deal, "lost", 0) for deal in (1, 2, 3)]
    between_cells = lambda view: f"c{view.moves_made % 2 ^ 1}-c{view.moves_made % 2}"  # noqa: E731
    result = study_solitaire(
        "freecell",
        [7],
        player=lambda view: between_cells(view) if view.moves_made else "t0-c0",
        runner=ONE_CORE,
    )
    assert (result.lost, result.looped) == (1, 1)


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (lambda view: 1 / 0, r"crashed: ZeroDivisionError.*line \d+\), at move 1 of deal 1"),
        (lambda view: "r", "made the illegal move 'r'"),
        (lambda view: view.legal_moves, "neither a move nor None"),
        (lambda view: sys.exit(), "exited"),
        (lambda view: all(view for _ in iter(int, 1)), "ran out of time"),
        (lambda view: time.sleep(999), "ran out of time"),
    ],
)
def test_a_player_s_fault_stops_the_study_and_says_where(player, words):
    with pytest.raises(SetupError, match=words):
        played(player=player, move_time=0.1)


def test_luck_comes_from_the_seed_and_the_deal_alone():
    before = random.getstate()
    assert played() == played(runner=Runner(jobs=2)) != played(seed=1)
    assert played(deals=[3]) == played()[2:]
    assert random.getstate() == before


def test_two_players_are_compared_deal_by_deal(tmp_path):
    command = ("study", "solitaire", "--rules", "klondike-1", "--deal", "1..8", "--jobs", 1)
    command += (
        "--player",
        GREEDY,
        "--against",
        "tests.study.test_own_players:gives_up",
        "--out",
        tmp_path / "out",
    )
    found = run(*command, "--json", "--csv", tmp_path / "deals.csv").json
    with (tmp_path / "deals.csv").open() as file:
        wins = [
            (r["outcome"] == "won", r["against_outcome"] == "won") for r in csv.DictReader(file)
        ]
    alone = [wins.count((True, False)), wins.count((False, True))]
    assert found["won_alone"] == alone != [0, 0]
    assert found["difference"] == (found["won"] - found["against"]["won"]) / 8
    assert found["difference_interval"] == Difference.paired(*alone, 8).interval
    assert "Paired difference" in run(*command, "--plot", tmp_path / "plot.svg").out
    assert '"against"' in refusal(*command[:-4], "--out", tmp_path / "out")


def test_the_paired_interval_covers_the_truth_and_counts_unknown_deals_both_ways():
    luck, covered = random.Random(1), 0
    for _ in range(400):
        deals = luck.choices("ab-", (0.12, 0.04, 0.84), k=100)
        _, low, high = Difference.paired(deals.count("a"), deals.count("b"), 100)
        covered += low < 0.08 < high
    assert 0.93 < covered / 400 < 0.99
    result = study_solitaire(deals=[1], player=gives_up, against=gives_up, runner=ONE_CORE)
    unsure = replace(result, lost=100, pairs={("lost", "unknown"): 50, ("lost", "lost"): 50})
    assert unsure.difference.low < -0.5 < 0 == unsure.difference.value < unsure.difference.high


@pytest.mark.parametrize("form", ["kibitz", "digits", "solvitaire", "board", "numbers"])
def test_a_file_of_deals_in_any_format(tmp_path, form):
    layouts = {deal: Solitaire("klondike-3", deal=deal).layout for deal in (5, 1000)}
    texts = [
        str(deal) if form == "numbers" else write_layout(layout, "klondike-3", form)
        for deal, layout in layouts.items()
    ]
    (file := tmp_path / "deals").write_text("\ufeff" + "\n\n".join(texts), "utf-8", newline="\r\n")
    seen = []
    played(None if form == "kibitz" else "klondike-3", file, seen.append)
    assert seen == [Solitaire("klondike-3", deal=deal).view() for deal in layouts]


def test_a_rules_file_and_layouts_from_python():
    rules = ROOT / "examples" / "seahaven-towers.toml"
    seen = []
    played(rules, [4], seen.append)
    layout = Solitaire(seen[0].rules, deal=4).layout
    assert played(rules, [layout], seen.append) == [(layout.id, "lost", 0)]
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty"),
        ("1\n101,102\n", "line 2: expected one deal number"),
        ((DATA / "wins.jsonl").read_text(), "a study is of one game"),
        (
            json.dumps(
                {
                    "rules": "klondike-1",
                    "tableau": [["??"] * n + [f"{n + 1}H"] for n in range(7)],
                    "stock": ["??"] * 24,
                }
            ),
            "needs every card",
        ),
    ],
    ids=["empty", "numbers", "mixed", "unseen"],
)
def test_a_bad_file_of_deals(tmp_path, text, words):
    (tmp_path / "deals").write_text(text)
    with pytest.raises(FormatError, match=words):
        played(None, tmp_path / "deals")


@pytest.mark.parametrize("changed", ["player.py", "helpers.py", "deals.txt"])
def test_a_study_resumes_until_its_player_or_its_deals_change(tmp_path, changed):
    files = {
        "player.py": "import helpers\ndef play(view): pass\n",
        "helpers.py": "",
        "deals.txt": "1\n",
    }
    write(tmp_path, files)
    said = []
    settings = None, tmp_path / "deals.txt", f"{tmp_path}/player.py:play"
    runner = Runner(jobs=1, out=tmp_path / "out", announce=said.append)
    assert played(*settings, runner) == played(*settings, runner)
    assert len(said) == 1
    write(tmp_path, {changed: files[changed] + "2\n"})
    with pytest.raises(SetupError, match="belongs to another study"):
        played(*settings, runner)


def test_a_solitaire_folder_of_the_first_release_resumes(tmp_path):
    shutil.copytree(DATA / "solitaire_study_format_1", tmp_path, dirs_exist_ok=True)
    said = []
    runner = Runner(jobs=1, out=tmp_path, announce=said.append)
    resumed = played("klondike-3", range(1, 3), "solver", runner, states=500)
    assert said == [f"Resuming from {tmp_path}: 1 of 2 are done."]
    assert [row[0] for row in resumed] == [1, 2]
