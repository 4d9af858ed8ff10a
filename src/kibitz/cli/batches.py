"""Splits a stream into the texts of its games, so that one bad line spoils no other."""

from collections.abc import Iterator
from typing import NamedTuple, TextIO

from kibitz.errors import FormatError
from kibitz.files import MAX_CHARACTERS, Document, parse_document


class Entry(NamedTuple):
    line: int
    text: str

    def document(self) -> Document:
        if len(self.text) > MAX_CHARACTERS:
            raise FormatError(f"the game is over the limit of {MAX_CHARACTERS:,} characters")
        # Bytes that are not UTF-8 were let through by the reader, to be refused here, by line.
        text = self.text.encode("utf-8", "surrogateescape").decode("utf-8")
        return parse_document(text, first_line=self.line)


def entries(stream: TextIO) -> Iterator[Entry]:
    """A game is one line, or runs on until its braces close or another game starts."""
    first, lines, depth, size = 0, [""], 0, 0
    for number, line in enumerate(_bounded_lines(stream), 1):
        if depth > 0 and line.startswith("{"):
            yield Entry(first, "".join(lines))
            depth = 0
        if depth <= 0:
            first, lines, depth, size = number, [], 0, 0
        lines.append(line)
        depth, size = depth + line.count("{") - line.count("}"), size + len(line)
        if size > MAX_CHARACTERS or not lines[0].lstrip().startswith("{"):
            depth = 0
        if depth <= 0 and lines[0].strip():
            yield Entry(first, "".join(lines))
    if depth > 0:
        yield Entry(first, "".join(lines))


def _bounded_lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_CHARACTERS + 1):
        yield line.lstrip("\ufeff")
        if len(line) > MAX_CHARACTERS:
            return  # It may never end, so the stream is given up.
