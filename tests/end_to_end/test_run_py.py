"""run.py sets up a small project with the real uv, from wheels in a folder, to stay offline."""

import os
import shutil
import signal
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT

UV = shutil.which("uv") or ROOT / ".tools" / "bin" / "uv"
PROJECT = """
[project]
name = "game"
version = "1"
requires-python = ">=3.11"
dependencies = ["kibitz", "numba"]

[tool.uv]
no-index = true
find-links = ["wheels"]
"""


def make_wheel(folder, name, files, tag="py3-none-any"):
    about = f"{name}-1.dist-info"
    files = {
        **files,
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
        f"{about}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{about}/RECORD": "",
    }
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in files)
    with zipfile.ZipFile(folder / f"{name}-1-{tag}.whl", "w") as wheel:
        for path, text in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100755 << 16
            wheel.writestr(entry, text)


def make_clone(clone, numba_tag="py3-none-any"):
    """Its `kibitz` command says whether it has Numba."""
    wheels = clone / "wheels"
    wheels.mkdir()
    (clone / "src").mkdir()
    shutil.copy(ROOT / "run.py", clone)
    (clone / "pyproject.toml").write_text(PROJECT)
    game = "from importlib.util import find_spec\nprint('coach' if find_spec('numba') else 'plain')"
    make_wheel(wheels, "kibitz", {"kibitz-1.data/scripts/kibitz": f"#!python\n{game}"})
    make_wheel(wheels, "numba", {"numba.py": ""}, numba_tag)
    with zipfile.ZipFile(wheels / "numba-1.zip", "w") as source_that_does_not_build:
        about = "Metadata-Version: 2.2\nName: numba\nVersion: 1\n"
        source_that_does_not_build.writestr("numba-1/PKG-INFO", about)
    subprocess.run([UV, "lock", "--quiet", "--python", sys.executable], cwd=clone, check=True)
    (clone / ".tools" / "bin").mkdir(parents=True)
    (clone / ".tools" / "bin" / "uv").symlink_to(UV)
    return clone


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def clone(tmp_path):
    return make_clone(tmp_path)


def command(*arguments, first=""):
    return [sys.executable, "-c", f"import sys, run\n{first}\nrun.main(sys.argv[1:])", *arguments]


def run(clone, *arguments, first=""):
    words = command(*arguments, first=first)
    return subprocess.run(words, cwd=clone, capture_output=True, encoding="utf-8")


def test_a_machine_with_no_wheel_for_numba_plays_without_it_and_is_told_once(tmp_path):
    clone = make_clone(tmp_path, numba_tag="py3-none-win_arm64")
    first, second = run(clone), run(clone)
    assert first.stdout == second.stdout == "plain\n", first.stderr
    assert "Left out numba" in first.stderr
    assert second.stderr == ""


@pytest.mark.parametrize("lost", ["bin/python", "pyvenv.cfg"])
def test_a_broken_environment_is_made_again(clone, lost):
    assert run(clone).stdout == "coach\n"
    (clone / ".venv" / lost).unlink()
    assert run(clone).stdout == "coach\n"


def test_ctrl_c_during_set_up_is_quiet_and_the_next_run_finishes_the_job(clone):
    interrupt_after_sync = """
set_up = run.set_up
def interrupted(*command):
    set_up(*command)
    if "sync" in command:
        raise KeyboardInterrupt
run.set_up = interrupted
"""
    stopped = run(clone, first=interrupt_after_sync)
    assert (stopped.returncode, stopped.stderr) == (130, "")
    [half_installed] = clone.glob(".venv/lib/*/site-packages/numba.py")
    half_installed.unlink()
    assert run(clone).stdout == "coach\n"


def test_a_broken_uv_is_installed_again(clone, monkeypatch):
    wheels = clone / "tool-wheels"
    wheels.mkdir()
    make_wheel(wheels, "uv", {"uv-1.data/scripts/uv": f'#!/bin/sh\nexec "{UV}" "$@"\n'})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(wheels))
    (clone / ".tools" / "bin" / "uv").unlink()
    (clone / ".tools" / "bin" / "uv").touch()
    done = run(clone)
    assert done.stdout == "coach\n", done.stderr


def test_a_python_with_no_ensurepip_names_the_package_to_install(clone):
    shutil.rmtree(clone / ".tools")
    done = run(clone, first="sys.modules['ensurepip'] = None")
    assert done.returncode == 1
    assert done.stderr.endswith("apt install python3-venv\n")


def test_an_unknown_tool_gets_one_line(clone):
    assert run(clone, "tool", "nothing").stderr == "Cannot run nothing: No such file or directory\n"


def test_where_it_waits_for_the_command_as_on_windows_ctrl_c_is_left_to_the_command(clone):
    # It polls, as a signal that comes just before a blocking read does not end the read.
    game = """
import time
try:
    print(flush=True)
    for _ in range(3000):
        time.sleep(0.01)
except KeyboardInterrupt:
    raise SystemExit(7)
"""
    words = command("tool", "python", "-c", game, first="run.IS_WINDOWS = True")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, cwd=clone, process_group=0, **pipes) as running:
        running.stdout.readline()
        os.killpg(running.pid, signal.SIGINT)
        assert (running.wait(), running.stderr.read()) == (7, b"")
