import json

import pytest

from tests.cli.running import refusal, run
from tests.support import DATA, documents

SAMPLE = DATA / "ninety_nine_sample.json"
TRANSCRIPT = (DATA / "ninety_nine_sample.txt").read_text(encoding="utf-8")
WIN = documents("wins.jsonl")[0]


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return path

    return save


def test_the_sample_replays_to_exactly_its_transcript():
    assert run("replay", SAMPLE) == (0, TRANSCRIPT, "")
    summary = run("replay", SAMPLE, "--json").json
    assert (summary["status"], summary["moves"], summary["total"]) == ("playing", 10, 17)


def test_an_ascii_terminal_gets_letters_for_suits():
    expected = TRANSCRIPT.translate(str.maketrans("♣♠♥♦", "CSHD"))
    assert run("replay", SAMPLE, encoding="ascii").out == expected


def test_a_solitaire_record_is_printed_move_by_move(saved):
    printed = run("replay", saved(WIN)).out
    assert "\n1. t5-f: move 2S from T5 to its foundation\nStock: 20 cards\n" in printed
    assert printed.endswith(f"Won in {len(WIN['moves'])} moves.\n")


@pytest.mark.parametrize(("moves", "status"), [(0, "playing"), (9, "playing"), (155, "won")])
def test_the_status_of_a_solitaire_record(saved, moves, status):
    summary = run("replay", saved(WIN | {"moves": WIN["moves"][:moves]}), "--json").json
    assert (summary["status"], summary["moves"]) == (status, moves)


def test_a_file_of_records_gets_a_line_each():
    lines = run("replay", DATA / "wins.jsonl", "--json").out.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["won"] * 60


def test_a_record_reads_however_it_was_saved(saved):
    text = "\ufeff" + json.dumps(WIN, indent=2).swapcase().replace("\n", "\r\n")
    assert run("replay", saved(text), "--json").json["status"] == "won"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "game.json: the file is empty"),
        (json.dumps(WIN)[:-9], "game.json: not JSON"),
        ({}, 'the key "tableau" is missing'),
        ({"players": ["A", "B"]}, 'the key "deck" is missing'),
        ({"game": "poker"}, "unknown \"game\" 'poker'"),
        (WIN | {"moves": ["d", "r"]}, "game.json: move 2 ('r')"),
        (f"{json.dumps(WIN)}\n{{}}", 'game.json, line 2: the key "tableau" is missing'),
    ],
    ids=range(7),
)
def test_a_bad_file_gets_one_line_that_names_the_fault(saved, content, message):
    [line] = refusal("replay", saved(content), "--json").splitlines()
    assert message in line


def test_a_path_that_is_no_file(tmp_path):
    assert "absent.json: No such file" in refusal("replay", tmp_path / "absent.json")
    assert str(tmp_path) in refusal("replay", tmp_path)
