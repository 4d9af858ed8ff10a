#!/usr/bin/env python3
"""Run kibitz from a clone, with nothing installed but Python.

    python3 run.py [ARGUMENTS]         the kibitz command
    python3 run.py test [ARGUMENTS]    the tests
    python3 run.py tool COMMAND ...    any command in the development environment

The first run puts uv in .tools/ and the locked packages in .venv/.
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"
ENVIRONMENT = ROOT / ".venv"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
OLDEST_PYTHON = (3, 11)


def set_up(*command: object) -> None:
    # Standard input and output belong to the game, which may be piped.
    step = subprocess.run(
        [str(word) for word in command],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        stdout=sys.stderr,
        env={**os.environ, "UV_PROJECT_ENVIRONMENT": str(ENVIRONMENT)},
    )
    if step.returncode:
        sys.exit("Set-up failed; the cause is printed above.")


def install(for_development: bool) -> None:
    uv = TOOLS / SCRIPTS / ("uv.exe" if os.name == "nt" else "uv")
    if not uv.exists():
        print("Setting up kibitz. This happens once.", file=sys.stderr)
        set_up(sys.executable, "-m", "venv", TOOLS)
        set_up(TOOLS / SCRIPTS / "python", "-m", "pip", "install", "--quiet", "uv>=0.8")
    wanted = "--all-extras" if for_development else "--no-dev"
    python = [] if ENVIRONMENT.exists() else ["--python", sys.executable]
    set_up(uv, "sync", "--quiet", "--frozen", "--inexact", wanted, *python)
    # uv compiles the packages but not our own source, and Python may be told not to.
    set_up(ENVIRONMENT / SCRIPTS / "python", "-m", "compileall", "-q", "src")


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("kibitz needs Python 3.11 or later; this is " + sys.version.split()[0])
    if arguments[:1] == ["test"]:
        command = ["pytest", "--numprocesses=auto", *arguments[1:]]
        os.chdir(ROOT)
    elif arguments[:1] == ["tool"] and arguments[1:]:
        command = arguments[1:]
    else:
        command = ["kibitz", *arguments]
    install(for_development=arguments[:1] in (["test"], ["tool"]))
    folders = [str(ENVIRONMENT / SCRIPTS), os.environ.get("PATH", ""), str(TOOLS / SCRIPTS)]
    os.environ["PATH"] = os.pathsep.join(folders)
    if os.name == "nt":  # Windows cannot replace a process.
        sys.exit(subprocess.call(command))
    os.execvp(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
