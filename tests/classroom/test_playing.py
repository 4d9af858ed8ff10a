"""The commands that play, on a student's classes."""

import json

import pytest

from kibitz import StructureError
from kibitz.cli.own_structures import load_structures
from kibitz.solitaire import Solitaire, from_record
from kibitz.storage import Store
from kibitz.table import SolitaireTable
from tests.classroom.faulty import FAULTS, POP
from tests.classroom.handed_in import hand_in
from tests.cli.running import refusal, run
from tests.support import documents

#: Right, until it is asked for the queen that deal 1 turns up on its second move.
DROPS_THE_QUEEN = ("return node.item", "return None if node.item.code == '12D' else node.item")


def test_a_whole_game_is_played_saved_resumed_and_won(tmp_path):
    win = documents("wins.jsonl")[0]
    (tmp_path / "deal.json").write_text(json.dumps(win))
    own = ("--stack", hand_in(tmp_path, "stack"), "--queue", hand_in(tmp_path, "queue"))
    first, rest = win["moves"][:20], win["moves"][20:]
    typed = "\n".join([*first, "undo", "undo", "redo", "structures"])
    start = ("solitaire", "--layout", tmp_path / "deal.json")
    theirs = run(*start, *own, typed=typed)
    assert "You won" in run("solitaire", "--resume", *own, typed="\n".join(["redo", *rest])).out
    assert theirs == run(*start, typed=typed)


def test_a_fault_stops_play_with_the_game_and_its_record_whole(tmp_path):
    spec, record = hand_in(tmp_path, "queue", *DROPS_THE_QUEEN), tmp_path / "game.json"
    outcome = run(
        "solitaire", "--deal", 1, "--queue", spec, "--record", record, typed="t0-t2\nt3-t0\nd\n"
    )
    assert outcome.status == 1
    assert "dequeue() should return 12D, but it returned None" in outcome.err
    assert outcome.err.endswith(f"kibitz check queue {spec}\n")
    right = Solitaire(deal=1).replayed(["t0-t2", "t3-t0"])
    assert from_record(json.loads(record.read_text())).view() == right.view()
    assert "kibitz check" in refusal("solitaire", "--resume", "--queue", spec)
    assert str(right) in run("solitaire", "--resume").out


def test_the_next_deal_is_on_the_same_classes(tmp_path):
    with Store() as store:
        table = SolitaireTable(Solitaire(deal=2), store)
        load_structures(stack=hand_in(tmp_path, "stack", POP, "pass")).adopt(table)
        table.new(Solitaire(deal=3))
        table.check_structures()
        table.play("d")
        with pytest.raises(StructureError, match="pop"):
            table.check_structures()


def test_a_class_that_cannot_be_used_starts_no_game(tmp_path, kibitz_home):
    lacking = hand_in(tmp_path, "stack", "def peek", "def top")
    assert "has no peek" in refusal("solitaire", "--stack", lacking)
    assert "--ring: there is no file ring.py" in refusal("99", "--ring", "ring.py:Ring")
    assert not kibitz_home.exists()


def test_ninety_nine_is_the_same_game_until_a_ring_goes_wrong(tmp_path):
    match = ("99", "--seed", 3, "--tokens", 1)
    assert run(*match, "--ring", hand_in(tmp_path, "ring")) == run(*match)
    one_way = hand_in(tmp_path, "ring", *FAULTS["rotate ignores the direction"].edits)
    outcome = run(*match, "--ring", one_way)
    assert outcome.status == 1
    assert outcome.out.endswith("Game reverses direction\n")
    assert "first() should return Player('Pumbaa'), but it returned Player('Nala')" in outcome.err


def test_a_resumed_match_goes_on_in_the_ring_and_is_traced():
    run("99", "--seed", 3, "--human", "Simba", typed="4S\n")
    told = run("99", "--resume", "--trace", typed="10C\n").out
    assert "Simba plays 10♣\nThe total is 0\n  Players ring: rotate()   now [Pumbaa," in told


def test_a_trace_of_solitaire_tells_each_move_and_no_hidden_card():
    told = run("solitaire", "--deal", 1, "--trace", typed="t0-t2\nt3-t0\nundo\nshow\n").out
    assert told.count("Calls made") == 3
    assert "T3 queue: dequeue() → 12D\n  T3 stack: push(12D)" in told
    assert "T3 queue: enqueue(??)" in told
