"""Watching and playing Ninety-Nine in line mode."""

import json
import re

import pytest

from kibitz import GameSim
from kibitz.cards import PACK
from tests.cli.running import refusal, run
from tests.support import DATA

SAMPLE = json.loads((DATA / "ninety_nine_sample.json").read_text(encoding="utf-8"))


@pytest.fixture
def nala(tmp_path):
    """Nala starts, holding A♣, 2♦ and 5♦. Returns what was printed, and the moves."""

    def play(typed):
        deck, record = tmp_path / "deck.txt", tmp_path / "record.json"
        deck.write_text(" ".join(SAMPLE["deck"]))
        seats = ("--human", "Nala", "--first", "Nala")
        outcome = run("99", *seats, "--deck", deck, "--record", record, typed=typed)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out, json.loads(record.read_text())["moves"]

    return play


def test_the_demo_is_the_round_that_the_library_plays():
    game, lines = GameSim(seed=7), []
    for name in SAMPLE["players"]:
        game.add_player(name)
    game.play(lines.append)
    assert run("ninety-nine", "--seed", 7).out.splitlines() == lines
    assert run("99", "--seed", 7).out.splitlines() == lines


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "--players Ann,Bob --bots random,keeper --rules plain-nine --first bob",
        "--players A,B,C,D,E,F,G,H,I,J --match --tokens 2",
    ],
)
def test_a_record_replays_to_what_was_printed(tmp_path, arguments):
    record = tmp_path / "record.json"
    played = run("99", *arguments.split(), "--record", record)
    assert re.search(r"(loses a token|wins the match .*)\n$", played.out)
    assert run("replay", record) == played
    assert run("replay", record, "--json").json["status"] == "over"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *[("5h\nnobody\ncy", "5H@2"), ("5h\n2", "5H@1"), ("5h\n@2", "5H@2")],
        *[("5h@Cy", "5H@2"), ("5h\nqs\n-20", "12S:-20"), ("5h\nrules\n3", "5H@3")],
    ],
)
def test_a_person_is_asked_who_plays_next(tmp_path, typed, move):
    deck, record = tmp_path / "deck.txt", tmp_path / "record.json"
    top = ["5H", "2C", "3C", "4C", "12S"]
    deck.write_text(" ".join(dict.fromkeys([*top, *(card.code for card in PACK)])))
    seats = ("--players", "Ann,2,Cy,quit", "--human", "Ann", "--rules", "taiwanese")
    printed = run("99", *seats, "--deck", deck, "--record", record, typed=typed + "\n").out
    assert json.loads(record.read_text())["moves"][0] == move
    assert ("Who plays next: 2 (@1), Cy (@2) or quit (@3)?" in printed) == ("\n" in typed)
    assert ("A♠  sets the total to 0" in printed) == ("rules" in typed)


def test_a_person_who_is_knocked_out_sees_why_and_then_only_the_outcome(tmp_path):
    rules, deck, record = (tmp_path / name for name in ("r.toml", "deck.txt", "record.json"))
    rules.write_text("knockout = true\nhand_size = 1\nlimit = 50")
    deck.write_text(" ".join(dict.fromkeys(["13S", "7H", *(card.code for card in PACK)])))
    seats = ("--players", "A,B,C,D", "--human", "B", "--seed", 1)
    printed = run("99", *seats, "--rules", rules, "--deck", deck, "--record", record).out
    assert "The total is 50\n(B's hand: 7♥)\nB cannot play and is out" in printed
    winner = run("replay", record, "--json").json["winner"]
    assert f"{winner} is the last one in, and wins" in printed
    assert "--tokens is not for taiwanese" in refusal("99", "--rules", "taiwanese", "--tokens", 2)


def test_a_person_sees_only_their_own_hand(nala):
    printed, moves = nala("structures\n2d\n")
    assert moves[0] == "2D"
    assert set(re.findall(r"\((\w+)'s hand", printed)) == {"Nala"}
    assert printed.count("[?? ?? ??]") == 3


@pytest.mark.parametrize("amount", [1, 11])
def test_a_person_is_asked_what_an_ace_counts(nala, amount):
    printed, moves = nala(f"ac\n5\n{amount}\n")
    assert "Count A♣ as 1 or 11?" in printed
    assert "counts as 1 or 11, not 5" in printed
    assert moves[0] == f"1C:{amount}"


def test_junk_plays_nothing(nala):
    junk = [b"", b"KS", b"11", b"2D 5D", b"undo", b"help", b"\xff\x00", b"2D" * 1_000_000, b"ac"]
    printed, moves = nala(b"\n".join(junk))
    assert "K♠ is not in Nala's hand" in printed
    assert moves == []


def test_people_play_a_match_to_its_end():
    every_card = "".join(f"{card.code}\n1\n" for card in PACK)
    seats = ("--players", "Ann,Bob,Bot", "--human", "Ann", "--human", "Bob")
    printed = run("99", *seats, "--tokens", 1, "--seed", 1, typed=every_card * 60).out
    assert "wins the match with 1 token left" in printed
    assert "(Bot's hand" not in printed


def test_a_name_that_an_ascii_terminal_cannot_show():
    assert "Players: Zo?, Bob" in run("99", "--players", "Zoë,Bob", encoding="ascii").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players Ann,,Bob", "name cannot be empty"),
        ("--players Ann,ann", "names must differ"),
        ("--players Ann", "2 to 10 players, not 1"),
        ("--players Ann,Bob --human Cy", "'Cy' is not one of the players"),
        ("--first Scar", "'Scar' is not one of the players"),
        ("--bots hal", "unknown bot 'hal'"),
        ("--tokens 0", "tokens must be from 1"),
        ("--rules poker", "unknown rules 'poker'"),
        ("--seed x", "--seed"),
    ],
)
def test_bad_arguments(arguments, message):
    assert message in refusal("99", *arguments.split())


@pytest.mark.parametrize(
    ("flag", "text", "message"),
    [
        ("--deck", " ".join(SAMPLE["deck"][1:]), "6H is missing"),
        ("--rules", "hand_size = 13", "the cards run out"),
        ("--rules", "cards.K.add = -99", "a round could never end"),
    ],
    ids=["deck", "cards run out", "endless"],
)
def test_bad_files(tmp_path, flag, text, message):
    (tmp_path / "file.txt").write_text(text)
    assert message in refusal("99", flag, tmp_path / "file.txt")
