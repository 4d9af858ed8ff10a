"""The lessons run as written: each file is saved, and each command prints what is shown."""

import doctest
import re
import shlex
from pathlib import Path

from tests.cli.running import run
from tests.docs.pages import blocks, read

PAGE = read("teaching.md")
_STEP = re.compile(r"^```(console|python) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"\$ (?:printf '(.*)' \| )?kibitz (.*)\n")


def test_the_lessons_run_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for language, file, text in _STEP.findall(PAGE):
        if language == "python":
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
            continue
        command = _COMMAND.match(text)
        outcome = run(*shlex.split(command[2]), typed=(command[1] or "").replace(r"\n", "\n"))
        shown, orders = (
            text[command.end() :],
            (outcome.out + outcome.err, outcome.err + outcome.out),
        )
        checker = doctest.OutputChecker()
        assert any(checker.check_output(shown, told, flags) for told in orders), orders[0]
    assert Path("marks.csv").read_text(encoding="utf-8").count("\n") == 3


def test_the_commands_for_a_terminal_are_accepted(tmp_path, monkeypatch):
    """They get as far as the student's file, which is not there."""
    monkeypatch.chdir(tmp_path)
    told = [run(*shlex.split(command)[1:]).err for _, command in blocks(PAGE, "sh")]
    assert told == [
        f"kibitz: --{kind}: there is no file my_{kind}.py\n" for kind in ("ring", "stack")
    ]
