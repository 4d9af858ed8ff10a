"""Lines in and lines out, whatever is at the other end."""

import io
import sys
from collections.abc import Iterable

from kibitz.text import printable_on, say

LONGEST_LINE = 1_000


def is_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def say_lines(lines: Iterable[str]) -> None:
    text = "\n".join(lines)
    if text:
        say(text)


def warn(message: str) -> None:
    print(printable_on(sys.stderr, message), file=sys.stderr)


class Prompt:
    """Reads one command at a time. Raises `EOFError` at the end of input."""

    def __init__(self) -> None:
        self._input = sys.stdin or io.StringIO()
        # Only the first prompt may do this: a stream that has been read cannot be reconfigured.
        if isinstance(self._input, io.TextIOWrapper) and self._input.errors != "replace":
            self._input.reconfigure(errors="replace", newline=None)
        self._is_terminal = is_terminal()
        if self._is_terminal and sys.platform != "win32":
            import readline  # noqa: F401  Importing it gives input() editing and history.

    def ask(self, prompt: str = "> ") -> str:
        """The next line that is short enough to be a command."""
        while len(line := self._read(prompt)) > LONGEST_LINE:
            say(f"That line is over {LONGEST_LINE:,} characters long, so it was ignored.")
        return line

    def _read(self, prompt: str) -> str:
        if self._is_terminal:
            try:
                return input(prompt)
            except (EOFError, KeyboardInterrupt):
                say()
                raise
        if sys.stdout:
            sys.stdout.flush()
        line = rest = self._input.readline(LONGEST_LINE + 2)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):  # Drop the rest of a huge line, piece by piece.
            rest = self._input.readline(2**20)
        return line.rstrip("\r\n")
