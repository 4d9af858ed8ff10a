"""Streams that are closed, full or narrow, Ctrl-C while loading, and paths that cannot be used."""

import io
import json
import os
import subprocess
import sys

import pexpect
import pytest

import kibitz
from tests.cli.running import refusal, run
from tests.support import KIBITZ


def shell(command):
    return subprocess.run(["sh", "-c", f'"$@" {command}', "-", *KIBITZ], capture_output=True)


@pytest.mark.parametrize("command", ["solve --deal 1 >&-", "solitaire <&- >&- 2>&-"])
def test_a_closed_stream_is_the_null_device(command):
    done = shell(command)
    assert done.returncode == 0
    assert b"Traceback" not in done.stderr


@pytest.mark.parametrize("stream", ["2>&-", "2</dev/null"])
def test_an_error_that_cannot_be_told_stays_out_of_the_results(stream):
    done = shell(f"deal --deal x {stream}")
    assert (done.returncode, done.stdout) == (1, b"")


def test_ctrl_c_in_any_import_is_quiet():
    program = """if True:
        import os, signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        wanted, sys.argv[1:] = sys.argv[1], ["deal"]
        def interrupt(event, details):
            if event == "import" and details[0] == wanted:
                os.kill(os.getpid(), signal.SIGINT)
        sys.addaudithook(interrupt)
        from kibitz.cli import main
        main()"""
    for module in ("kibitz.cli.signals", "kibitz.errors", "typer", "kibitz.cards.card"):
        done = subprocess.run([sys.executable, "-c", program, module], capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (130, b"", b""), module


def test_the_package_still_offers_its_names_and_its_parts():
    program = "import kibitz; print(kibitz.solitaire.Solitaire is kibitz.Solitaire)"
    assert subprocess.check_output([sys.executable, "-c", program]) == b"True\n"
    assert set(kibitz.__all__) <= set(dir(kibitz))
    assert not hasattr(kibitz, "Poker")


def test_line_mode_needs_no_readline():
    program = "import sys; sys.modules['readline'] = None; from kibitz.cli import main; main()"
    with pexpect.spawn(sys.executable, ["-c", program, "solitaire", "--plain"], timeout=60) as game:
        game.sendline("d")
        assert game.expect(["Moves: 1", "Traceback"]) == 0


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437", "shift_jis", "utf-16"])
def test_any_encoding_can_be_printed_to(encoding, monkeypatch):
    assert "Zo" in refusal("99", "--first", "Zoë♣🂡", encoding=encoding)
    assert "Bob" in run("99", "--players", "Zoë🂡,Bob", encoding=encoding).out
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    game = kibitz.GameSim(seed=1)
    game.add_player("Zoë🂡"), game.add_player("Bob")
    game.play()
    assert "Bob" in sys.stdout.detach().getvalue().decode(encoding)


@pytest.mark.parametrize(
    "flags",
    [
        "--csv link.csv",
        "--csv " + "x" * 300,
        "--csv old.csv --plot old.csv/plot.png",
        "--csv same.png --plot same.png",
        "--csv run --out run",
        "--csv run/study.json --out run",
        "--csv old.csv --out taken",
        "--out old.csv",
    ],
    ids=lambda flags: flags[:40],
)
def test_a_study_s_outputs_are_tried_before_its_first_game(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("kibitz.study.games.Series.play", lambda *_: pytest.fail("it played"))
    (tmp_path / "old.csv").write_text("mine")
    (tmp_path / "link.csv").symlink_to("gone/rows.csv")
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken/chunks").touch()
    before = set(tmp_path.rglob("*"))
    assert flags.split()[-1][:40] in refusal("study", "99", "--rounds", "1,000", *flags.split())
    assert set(tmp_path.rglob("*")) == before
    assert (tmp_path / "old.csv").read_text() == "mine"


def test_a_record_s_path_is_tried_before_a_deal_is_sought(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.coach.prepare", lambda *_: pytest.fail("it sought a deal"))
    assert "no folder" in refusal("solitaire", "--winnable", "--record", tmp_path / "gone/a.json")
    assert run("99", "--record", os.devnull).status == 0


@pytest.mark.parametrize("name", ["\u2800", "\u3164 \u2060", "\xad", "\U000e0041\u200d", "\uffa0"])
def test_a_name_that_shows_nothing_is_refused_but_its_old_game_opens(tmp_path, name):
    assert "can be seen" in refusal("99", "--players", f"{name},Bob")
    file = tmp_path / "game.json"
    run("99", "--players", f"Ann{name},Bob", "--record", file)
    file.write_text(file.read_text().replace("Ann", ""))
    assert json.loads(file.read_text())["players"][0] == name
    assert run("replay", file, "--json").json["status"] == "over"
