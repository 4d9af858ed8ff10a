"""Runs the command inside the test's own process, which is far quicker than starting one."""

import io
import json
import sys
from contextlib import nullcontext
from typing import NamedTuple
from unittest import mock

from kibitz.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(*arguments, typed="", encoding="utf-8"):
    """`typed` is the standard input, as text or bytes. `encoding` is the terminal's."""
    data = typed if isinstance(typed, bytes) else typed.encode(encoding)
    stdin = io.TextIOWrapper(io.BytesIO(data), encoding)
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), encoding, newline="\n") for _ in range(2))
    argv = ["kibitz", *map(str, arguments)]
    status = 0
    with (
        mock.patch.multiple(sys, argv=argv, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch("kibitz.cli.signals.loading", nullcontext),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return Outcome(status, *(s.detach().getvalue().decode(encoding) for s in (stdout, stderr)))


def refusal(*arguments, **options):
    """Run a command that must refuse its input, and return the message."""
    outcome = run(*arguments, **options)
    assert outcome.status in (1, 2), outcome
    assert outcome.err.strip()
    return outcome.err
