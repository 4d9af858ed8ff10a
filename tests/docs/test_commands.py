"""docs/commands.md lists every command and flag that there is, and no other."""

import re

import pytest

from tests.docs.pages import read
from tests.surface import commands

PAGE = read("commands.md")
COMMANDS = dict(commands())
ALIASES = {"kibitz games list": "kibitz games"}
STUDIES = ("kibitz study solitaire", "kibitz study ninety-nine", "kibitz tournament")


def flags_under(heading):
    [section] = re.findall(rf"^#+ {heading}\n(.*?)^#", PAGE, re.MULTILINE | re.DOTALL)
    first_cells = re.findall(r"^\| (`--.*?) \|", section, re.MULTILINE)
    return set(re.findall(r"--[a-z-]+", " ".join(first_cells)))


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_listed_with_exactly_its_flags(command):
    assert f"`{command}" in PAGE
    if COMMANDS[command]:
        listed = flags_under(
            rf"`{ALIASES.get(command, command)}(?: [a-z|]+\|[a-z]+)?(?: \[?[A-Z|:]+\]?)?`"
        )
        shared = flags_under("Studies") if command in STUDIES else set()
        assert listed | shared == set(COMMANDS[command])
