#!/usr/bin/env python3
"""Run kibitz from a clone, with nothing installed but Python.

    python3 run.py [ARGUMENTS]         the kibitz command
    python3 run.py test [ARGUMENTS]    the tests
    python3 run.py tool COMMAND ...    any command in the development environment

The first run puts uv in .tools/ and the locked packages in .venv/.
"""

import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
ENVIRONMENT = ROOT / ".venv"
#: There from when the environment is begun until it is whole.
UNFINISHED = TOOLS / "environment-unfinished"
IS_WINDOWS = os.name == "nt"
SCRIPTS = "Scripts" if IS_WINDOWS else "bin"
UV = TOOLS / SCRIPTS / "uv"
PYTHON = ENVIRONMENT / SCRIPTS / "python"
OLDEST_PYTHON = (3, 11)
INTERRUPTED = 130
#: Packages that take a compiler to build, and what needs them. Plain play needs none.
COMPILED = {
    "numba": "the solitaire coach and the studies",
    "llvmlite": "Numba",
    "numpy": "Numba, and Ninety-Nine's expert bot and hints",
    "hypothesis": "kibitz check",
    "psutil": "the server",
    "pydantic-core": "the server",
}


def status_of(command: "tuple[object, ...]", output: object) -> int:
    # Standard input and output belong to the game, which may be piped.
    return subprocess.call(
        [str(word) for word in command],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(ENVIRONMENT)},
    )


def works(*command: object) -> bool:
    try:
        return status_of(command, subprocess.DEVNULL) == 0
    except OSError:
        return False


def set_up(*command: object) -> None:
    if status_of(command, sys.stderr):
        sys.exit("Set-up failed; the cause is printed above.")


def install_uv() -> None:
    if find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot make a virtual environment, as it has no ensurepip.\n"
            "On Debian or Ubuntu, run: sudo apt install python3-venv"
        )
    print("Setting up kibitz. This happens once.", file=sys.stderr)
    set_up(sys.executable, "-m", "venv", "--clear", TOOLS)
    set_up(TOOLS / SCRIPTS / "python", "-m", "pip", "install", "--quiet", "uv>=0.8")


def environment_works() -> bool:
    is_new_enough = f"import sys; assert sys.version_info >= {OLDEST_PYTHON}"
    return (ENVIRONMENT / "pyvenv.cfg").exists() and works(PYTHON, "-I", "-S", "-c", is_new_enough)


def begin_environment() -> None:
    UNFINISHED.touch()
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    set_up(UV, "venv", "--quiet", "--python", sys.executable, ENVIRONMENT)


def without_a_wheel(sync: "list[object]") -> "list[str]":
    """The markers in pyproject.toml cannot see a C library, a 32-bit Python or an old system."""

    def have_wheels(*packages: str) -> bool:
        return works(*sync, "--dry-run", *(f"--no-build-package={name}" for name in packages))

    if have_wheels(*COMPILED) or not have_wheels():  # Then any fault is not a missing wheel.
        return []
    return [name for name in COMPILED if not have_wheels(name)]


def install(for_development: bool) -> None:
    if not works(UV, "--version"):
        install_uv()
    if not environment_works():
        begin_environment()
    wanted = "--all-extras" if for_development else "--no-dev"
    sync = [UV, "sync", "--quiet", "--frozen", "--inexact", wanted, "--python", ENVIRONMENT]
    left_out = without_a_wheel(sync)
    if UNFINISHED.exists():
        sync.append("--reinstall")
        for name in left_out:
            lack = f"Left out {name}, which has no build for this machine."
            print(f"{lack} It is needed for {COMPILED[name]}.", file=sys.stderr)
    set_up(*sync, *(f"--no-install-package={name}" for name in left_out))
    UNFINISHED.unlink(missing_ok=True)
    # uv compiles the packages but not our own source, and Python may be told not to.
    set_up(PYTHON, "-m", "compileall", "-q", "src")


def hand_over(command: "list[str]") -> None:
    folders = [str(ENVIRONMENT / SCRIPTS), os.environ.get("PATH", ""), str(TOOLS / SCRIPTS)]
    os.environ["PATH"] = os.pathsep.join(folders)
    try:
        if IS_WINDOWS:
            # Windows cannot replace a process. Ctrl-C reaches both, and is the command's to handle.
            signal.signal(signal.SIGINT, lambda *_: None)
            sys.exit(subprocess.call(command))
        os.execvp(command[0], command)
    except OSError as error:
        sys.exit(f"Cannot run {command[0]}: {error.strerror}")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("kibitz needs Python 3.11 or later; this is " + sys.version.split()[0])
    if arguments[:1] == ["test"]:
        command = ["pytest", "--numprocesses=auto", "--dist=worksteal", *arguments[1:]]
        os.chdir(ROOT)
    elif arguments[:1] == ["tool"] and arguments[1:]:
        command = arguments[1:]
    else:
        command = ["kibitz", *arguments]
    try:
        install(for_development=arguments[:1] in (["test"], ["tool"]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    hand_over(command)


if __name__ == "__main__":
    main(sys.argv[1:])
