import runpy

from tests.cli.running import run
from tests.support import ROOT

EXAMPLES = ROOT / "examples"


def test_the_minimal_driver_plays_the_demo_round(capsys):
    runpy.run_path(EXAMPLES / "ninety_nine_round.py")
    assert capsys.readouterr().out == run("ninety-nine", "--seed", 7).out


def test_the_greedy_player_wins_some_deals(capsys):
    runpy.run_path(EXAMPLES / "solitaire_greedy.py")
    assert capsys.readouterr().out == "Won 6 of 50 deals\n"


def test_the_house_rules_play_a_match():
    printed = run("99", "--rules", EXAMPLES / "house_rules.toml", "--match", "--seed", 1).out
    assert "Tokens: " in printed
    assert printed.splitlines()[3].count(",") == 3  # A hand of four.
    assert "wins the match" in printed
