"""What only a real process shows: signals, pipes, terminals and imports."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version

import pexpect
import pytest

from tests.support import DATA, KIBITZ, kibitz

HEAVY = {"numba", "numpy", "textual", "fastapi", "pydantic", "matplotlib", "dask", "gymnasium"}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *map(str, arguments)]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", check=True)
    return {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}


def terminal(*arguments):
    return pexpect.spawn(
        KIBITZ[0], [*KIBITZ[1:], *map(str, arguments)], encoding="utf-8", timeout=120
    )


def test_the_library_imports_only_the_standard_library():
    imported = imported_by("-c", "from kibitz import *") - imported_by("-c", "pass")
    assert imported - sys.stdlib_module_names - {"org"} == {"kibitz"}  # `copy` looks for Jython.


@pytest.mark.parametrize("arguments", ["ninety-nine", "solitaire", "--help"])
def test_plain_play_imports_nothing_heavy(arguments):
    imported = imported_by("-m", "kibitz", arguments)
    assert "typer" in imported
    assert imported & HEAVY == set()


def test_the_version_and_the_help_off_a_terminal():
    assert kibitz("--version").stdout == f"kibitz {version('kibitz')}\n"
    bare = kibitz()
    assert bare.returncode == 0
    assert "Usage: kibitz" in bare.stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "terminated"])
def test_being_stopped_is_quiet_and_keeps_the_record(tmp_path, stop):
    record = tmp_path / "record.json"
    command = [*KIBITZ, "solitaire", "--record", record]
    # A test run started in the background ignores Ctrl-C, and its children would too.
    hears_ctrl_c = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, **PIPES, **hears_ctrl_c) as game:
        game.stdin.write(b"d\nd\n")
        game.stdin.flush()
        next(line for line in game.stdout if line.startswith(b"Moves: 2"))
        game.send_signal(stop)
        assert game.wait() == 128 + stop
        assert not game.stderr.read().strip()
    assert json.loads(record.read_text())["moves"] == ["d", "d"]


@pytest.mark.parametrize("arguments", ["deal --deal 1..100000", "solitaire", "99 --match"])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*KIBITZ, *arguments.split()]
    done = subprocess.run(command, input=b"d\n" * 20, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode in (0, 1)


def test_a_closed_standard_input_is_the_end_of_input():
    done = subprocess.run(
        [*KIBITZ, "solitaire"], capture_output=True, preexec_fn=lambda: os.close(0)
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_only_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = kibitz("replay", DATA / "ninety_nine_sample.json", env=ascii_only)
    assert "(Nala's hand: AC, 2D, 5D)" in done.stdout


def test_people_sharing_a_keyboard_never_see_each_others_hands():
    people = ("--players", "Ann,Bob", "--human", "Ann", "--human", "Bob")
    with terminal("99", *people, "--plain", "--seed", 1, "--rules", "plain-nine") as game:
        game.expect("Pass the keyboard to Ann")
        assert "hand" not in game.before
        game.sendline()
        game.expect(r"Ann's hand: (\S+), (\S+), (\S+)\)")
        game.sendline(next(card for card in game.match.groups() if not card.startswith("A")))
        game.expect_exact("\033[2J\033[3J")
        game.expect("Pass the keyboard to Bob")
        assert "hand" not in game.before
        game.expect("> ")
        game.sendintr()
        assert "Traceback" not in game.read()
