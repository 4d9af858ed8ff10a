"""The real command in a real terminal."""

import json
import os
import shlex

import pexpect

from tests.support import KIBITZ

LEAVES_FULL_SCREEN = "\x1b[?1049l"


def spawn(arguments, **settings):
    command = f"exec {shlex.join(KIBITZ)} {arguments}"
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"} | settings
    return pexpect.spawn("sh", ["-c", command], env=environment, encoding="utf-8", timeout=120)


def test_a_killed_game_is_continued_from_the_menu_with_errors_redirected(tmp_path):
    with spawn("solitaire --deal 7") as child:
        child.expect_exact("Undo")
        child.send("dd")
        child.expect_exact("Moves 2")
        child.kill(9)
    log = tmp_path / "errors"
    with spawn(f"2>{shlex.quote(str(log))}") as child:
        child.expect_exact("aces-out, 2 moves")
        child.send("cu")
        child.expect_exact("Moves 1")
        child.sendintr()
        child.expect_exact(LEAVES_FULL_SCREEN)
        child.expect(pexpect.EOF)
    assert (child.exitstatus, log.read_text()) == (0, "")


def test_the_record_is_written_and_nothing_heavy_is_loaded_for_plain_play(tmp_path):
    record, log = tmp_path / "game.json", tmp_path / "imports"
    arguments = f"solitaire --record {shlex.quote(str(record))} 2>{shlex.quote(str(log))}"
    with spawn(arguments, PYTHONPROFILEIMPORTTIME="1") as child:
        child.expect_exact("Undo")
        child.send("dq")
        child.expect(pexpect.EOF)
    assert json.loads(record.read_text())["moves"] == ["d"]
    imported = set(log.read_text().split())
    assert imported & {"textual", "numba", "numpy", "fastapi"} == {"textual"}


def test_a_terminal_that_cannot_draw_cards_is_told_of_line_mode():
    with spawn("", PYTHONIOENCODING="latin-1") as child:
        child.expect_exact("--plain")
        child.expect(pexpect.EOF)
    assert child.exitstatus == 1
