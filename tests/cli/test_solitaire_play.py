"""Playing solitaire in line mode."""

import json

import pytest

from kibitz import Solitaire
from tests.cli.running import refusal, run
from tests.support import documents

WINS = documents("wins.jsonl")
JUNK = [
    *(b"", b"   ", b"dd", b"t9-t1", b"t0-t1:0", b"w-f", b"undo undo", b"d; d", b"13H", b"-", b":"),
    *(
        b"\x00",
        b"\xff\xfe",
        b"\x1b[2J",
        "♥".encode(),
        b"[bold]{0}%s",
        b"d" + b" " * 3_000_000 + b"d",
    ),
]


@pytest.fixture
def play(tmp_path):
    """Returns what was printed, and the record."""

    def play(lines, *arguments, layout=None, **options):
        record = tmp_path / "record.json"
        if layout:
            (tmp_path / "layout.json").write_text(json.dumps(layout))
            arguments = ("--layout", tmp_path / "layout.json")
        typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines)
        outcome = run("solitaire", *arguments, "--record", record, typed=typed, **options)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out, json.loads(record.read_text())

    return play


@pytest.mark.parametrize("win", WINS[::5], ids=lambda win: win["id"])
def test_a_recorded_game_is_won_when_typed(play, win):
    printed, record = play(win["moves"], layout=win)
    assert f"You won in {len(win['moves'])} moves" in printed
    assert "Refused" not in printed
    assert record == win


def test_the_position_is_printed_after_each_move(play):
    game = Solitaire(deal=1)
    printed, _ = play(["d"], "--deal", 1)
    assert str(game) in printed
    game.push("d")
    assert printed.endswith(f"{game}\n")


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_junk_changes_nothing_and_play_goes_on(play, encoding):
    printed, record = play(b"\n".join([*JUNK, b"t0-t2"]), "--deal", 1, encoding=encoding)
    assert record["moves"] == ["t0-t2"]
    assert "over 1,000 characters" in printed
    assert "\x1b" not in printed
    assert max(map(len, printed.splitlines())) < 200


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_script_of_moves_reads_however_it_was_saved(play, ending):
    typed = "\ufeff" + ending.join(["DRAW", "", " 0 2 ", "D"])
    assert play(typed.encode(), "--deal", 1)[1]["moves"] == ["d", "t0-t2", "d"]


def test_a_refused_move_names_the_rule(play):
    assert "8D cannot go on 9D: both are red" in play(["t0-t1"], "--deal", 1)[0]


@pytest.mark.parametrize(
    ("lines", "moves"),
    [
        ("d d undo", ["d"]),
        ("d t0-t2 undo undo undo redo redo redo", ["d", "t0-t2"]),
        ("d undo t0-t2 redo", ["t0-t2"]),
        ("d d restart", []),
        ("d finish help structures moves show", ["d"]),
        ("d quit d", ["d"]),
    ],
)
def test_the_record_holds_the_moves_that_stand(play, lines, moves):
    _, record = play(lines.split(), "--deal", 1)
    assert (record["id"], record["moves"]) == ("deal-1", moves)


def test_new_deals_again_with_the_same_settings(play):
    _, record = play(["d", "new"], "--rules", "klondike-3", "--deal", 0, "--score", "vegas")
    assert record["id"] != "deal-0"
    settings = [record[key] for key in ("rules", "score", "passes", "moves")]
    assert settings == ["klondike-3", "vegas", 3, []]


def test_finish_is_offered_and_wins(play):
    printed, record = play([*WINS[0]["moves"][:-8], "finish"], layout=WINS[0])
    assert "type finish" in printed
    assert f"You won in {len(record['moves'])} moves" in printed


def test_a_dead_end_is_announced_and_replays_as_over(play, tmp_path):
    printed, _ = play(["d"] * 8, "--rules", "klondike-3", "--deal", 35, "--passes", 1)
    assert printed.count("Dead end") == 1
    assert run("replay", tmp_path / "record.json", "--json").json["status"] == "over"


def test_structures_shows_no_hidden_card(play):
    printed, record = play(["structures"], "--deal", 1)
    hidden = {*record["stock"], *(card for pile in record["tableau"] for card in pile[:-1])}
    assert "T2 queue: [?? ??]  stack: [9C]" in printed
    assert not hidden & set(printed.replace("[", " ").replace("]", " ").split())


def test_a_bad_layout_is_refused_by_its_card(tmp_path):
    layout = tmp_path / "layout.json"
    layout.write_text(json.dumps(WINS[0] | {"stock": ["5C", *WINS[0]["stock"][1:]]}))
    assert "5C appears twice; 8C is missing" in refusal("solitaire", "--layout", layout)


def test_a_record_that_cannot_be_written_is_refused_before_play(tmp_path):
    outcome = run("solitaire", "--record", tmp_path / "absent" / "game.json", typed="d\n")
    assert (outcome.status, outcome.out) == (1, "")
    assert "cannot write" in outcome.err
