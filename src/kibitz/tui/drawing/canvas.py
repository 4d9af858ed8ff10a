"""A grid of character cells, and the places on it that can be clicked."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.strip import Strip


class Ink(NamedTuple):
    colour: str
    #: None keeps the colour that lies beneath.
    ground: str | None = None
    bold: bool = False
    reverse: bool = False


Cell: TypeAlias = tuple[str, Ink]
Sprite: TypeAlias = Sequence[Sequence[Cell]]


class Canvas:
    """Whatever is drawn off an edge is clipped, so no window is too small to draw in."""

    def __init__(self, size: Size, ground: str) -> None:
        self.region = size.region
        self.rows = [[(" ", Ink(ground, ground))] * size.width for _ in range(size.height)]
        self._hotspots: list[tuple[Region, str]] = []

    def copy(self) -> "Canvas":
        other = copy(self)
        other.rows, other._hotspots = [row[:] for row in self.rows], self._hotspots[:]
        return other

    def write(self, x: int, y: int, text: str, ink: Ink) -> int:
        """Returns the column after the text."""
        if ink.ground is None and self.region.contains(max(x, 0), y):
            ink = ink._replace(ground=self.rows[y][max(x, 0)][1].ground)
        row = cells(text, ink)
        self.stamp(Offset(x, y), [row])
        return x + len(row)

    def centre(self, across: Region, y: int, text: str, ink: Ink) -> None:
        text = shorten(text, across.width)
        self.write(across.x + (across.width - cell_len(text)) // 2, y, text, ink)

    def stamp(self, at: Offset, sprite: Sprite) -> None:
        (x, y), width = at, self.region.width
        start = max(x, 0)
        for line, row in zip(self.rows[max(y, 0) :], sprite[max(-y, 0) :], strict=False):
            part = row[start - x : max(width - x, 0)]
            line[start : start + len(part)] = part

    def fill(self, region: Region, ground: str) -> None:
        self.stamp(region.offset, [cells(" " * region.width, Ink(ground, ground))] * region.height)

    def link(self, region: Region, action: str) -> None:
        """A click in the region will run this action."""
        self._hotspots.append((region, action))

    def action_at(self, point: Offset) -> str | None:
        topmost_first = reversed(self._hotspots)
        return next((act for region, act in topmost_first if region.contains_point(point)), None)

    def strip(self, y: int) -> Strip:
        runs, text = groupby(self.rows[y], key=itemgetter(1)), itemgetter(0)
        segments = [Segment("".join(map(text, run)), _style(ink)) for ink, run in runs]
        return Strip(segments, self.region.width)


@lru_cache(maxsize=2048)
def cells(text: str, ink: Ink) -> tuple[Cell, ...]:
    """One cell a column: an accent joins its letter, and a wide letter takes two."""
    columns: list[str] = []
    for character in printable(text):
        width = cell_len(character)
        if width:
            columns += [character, *[""] * (width - 1)]
        elif columns:
            columns[-1] += character
    return tuple((column, ink) for column in columns)


def printable(text: str) -> str:
    """Text from a file or a player, with nothing left in it that could command the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def shorten(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def frame(size: Size, border: str) -> list[str]:
    """An empty box. `border` is its four corners, then its flat and its upright line."""
    top_left, top_right, bottom_left, bottom_right, flat, upright = list(border)
    inside = size.width - 2
    sides = [upright + " " * inside + upright] * (size.height - 2)
    return [
        top_left + flat * inside + top_right,
        *sides,
        bottom_left + flat * inside + bottom_right,
    ]


def inked(lines: Iterable[str], ink: Ink) -> Sprite:
    return [cells(line, ink) for line in lines]


@cache
def _style(ink: Ink) -> Style:
    return Style(color=ink.colour, bgcolor=ink.ground, bold=ink.bold, reverse=ink.reverse)
