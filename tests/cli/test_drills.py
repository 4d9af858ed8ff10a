"""Odds, the winning line and drills in line mode."""

import json

import pytest

from kibitz.solitaire import Solitaire, to_record, words
from tests.cli.running import refusal, run
from tests.cli.test_saved_games import lines
from tests.table.mistakes import BLUNDER, NUMBER, blundered, review_at_once


@pytest.fixture
def review(monkeypatch):
    return review_at_once(monkeypatch)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(to_record(blundered())))
    return path


def test_lose_review_step_through_the_line_drill_and_win(review, file):
    plan = review.mistakes[0].plan
    typed = ["undo", BLUNDER, "review", "line", "LINE", f"line {NUMBER + len(review.line) - 1}"]
    typed += ["line 3", "drill", "nonsense", BLUNDER, plan[0], "play on", *review.line[1:]]
    out = run("solitaire", "--play-on", file, typed=lines(*map(str, typed))).out
    assert f"You played: {BLUNDER} (" in out
    assert f"The win: {review.line[1]} (" in out
    game = blundered()
    stepped = game.replayed([*game.moves[:-1], *review.line[:2]])
    assert "\n".join(words.position(stepped.view())) in out
    for said in ("That wins.", f"Refused: the line has moves {NUMBER} to", "Solved.", "You won"):
        assert said in out
    assert "Mistakes:   1.0 a game, in 1 reviewed" in run("stats").out


def test_a_records_mistakes_are_drilled_listed_and_removed(review, file):
    assert "No drills yet" in run("drill").out
    assert "The answer is to move " in run("drill", file, typed="answer").out
    assert run("drill", "--json").json["tries"] == 1
    assert "kibitz drill --early" in run("drill").out
    assert "1 try, due in 10 minutes" in run("drill", "--list").out
    assert "Drill 1 is removed" in run("drill", "--early", typed="remove").out
    assert "there is no drill 1" in refusal("drill", "--number", 1)


def test_a_hint_has_odds_and_the_stock_cards_seen_are_listed():
    game = Solitaire("klondike-3", deal=7).replayed("dd")
    waste = [card.code for card in game.view().waste]
    out = run("solitaire", "--rules", "klondike-3", "--deal", 7, typed="d\nd\nseen\nhint").out
    assert f"In the waste, from its bottom: {' '.join(waste)}.\n" in out
    assert f"Not yet seen: 18.\nDrawing alone brings up: {waste[2]} {waste[5]}.\n" in out
    assert "\nChance of winning: " in out
