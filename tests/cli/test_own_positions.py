"""Playing along in line mode, from a position with unseen cards."""

import json

from kibitz import Solitaire
from kibitz.solitaire import to_record
from tests.cli.running import run
from tests.solitaire.positions import as_seen
from tests.support import DATA

UNSEEN = DATA / "foreign" / "klondike-unseen.json"


def play(*lines, start=("--layout", UNSEEN)):
    return run("solitaire", *start, typed="\n".join(lines)).out


def test_a_card_that_turns_up_is_asked_for_until_it_is_named():
    said = play("5D 6S", "d", "6S", "moves", "Eight of Clubs")
    assert said.count("Which card is on top of T1?") == 4
    assert "Refused: 6S is already in T4." in said
    assert "T1: 8C (0 down, 1 up)" in said


def test_undo_takes_back_the_name_and_then_the_move():
    named, unnamed, undone = play("5D 6S", "8C", "undo", "undo").split("\n\n")[-3:]
    assert named.endswith("Took back the name 8C.")
    assert "Which card is on top of T1?" in unnamed
    assert "T1: 5D (1 down, 1 up)" in undone


def test_a_slip_is_corrected_later_and_the_correction_is_saved():
    play("5D 6S", "8C", "d", "correct 8c 8h")
    assert "T1: 8H (0 down, 1 up)" in play(start=["--resume"])


def test_cards_drawn_together_are_named_on_one_line_or_on_several(tmp_path):
    file = tmp_path / "mine.json"
    file.write_text(json.dumps(to_record(as_seen(Solitaire("klondike-3", pysol=1)))))
    hidden = [card.code for card in Solitaire("klondike-3", pysol=1).layout.stock]
    said = play("d", ", ".join(hidden[:3]), "d", "??", *hidden[4:6], start=["--layout", file])
    assert "Which card is under 2 cards in the waste?" in said
    assert f"Waste: {hidden[2]}, over {hidden[1]} {hidden[0]} (3 cards)" in said
    assert f"Waste: {hidden[5]}, over {hidden[4]} ?? (6 cards)" in said
