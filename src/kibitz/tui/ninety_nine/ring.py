"""The oval table: the seats, the direction of play, the total and the last card."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from math import cos, pi, sin, sqrt

from textual.geometry import Offset, Region, Size

from kibitz.ninety_nine import View
from kibitz.tui.drawing.canvas import Canvas, Ink, Sprite, shorten
from kibitz.tui.drawing.card_art import LARGE, SMALL, CardArt
from kibitz.tui.drawing.palette import Palette
from kibitz.tui.drawing.pixels import lettering, scenery

_WIDEST, _TALLEST = 104, 27
_TOTAL_WIDTH = 11
_RIM = 1.3
_MOST_COINS = 5
_NEAR_THE_LIMIT = 10


@dataclass(frozen=True)
class Seats:
    """Everyone who began the match, clockwise from the foot of the table."""

    names: tuple[str, ...]
    tokens: Mapping[str, int]
    #: Whoever must act, or has just lost the round, or has won the match.
    marked: str
    sign: str
    #: While a card picks who plays next: the place of each name among the choices.
    choices: Mapping[str, int] = field(default_factory=dict)


class Ring:
    def __init__(self, room: Region, seats: int) -> None:
        size = Size(min(room.width, _WIDEST), min(room.height, _TALLEST))
        self.region = _centred(size, *room.center)
        self._seats = seats
        self._plate = Size(min(size.width // (4 if seats <= 4 else 5) + 1, 15), 2)
        large = self._middle(LARGE, 2)
        is_cramped = any(plate.overlaps(large) for plate in self.plates()) or size.height < 17
        self._card, self._scale = (SMALL, 1) if is_cramped else (LARGE, 2)
        #: The last card played, and beside it the total.
        self.middle = self._middle(self._card, self._scale)

    def _middle(self, card: Size, scale: int) -> Region:
        return _centred(card + Size(2 + _TOTAL_WIDTH * scale, 0), *self.region.center)

    def plates(self) -> list[Region]:
        return [_centred(self._plate, *self._point(at)) for at in range(self._seats)]

    def paint(self, canvas: Canvas, art: CardArt, view: View, seats: Seats) -> None:
        self._paint_oval(canvas, art)
        self._paint_middle(canvas, art, view)
        for x, y, arrow in self._arrows(view.is_forward):
            canvas.write(x, y, arrow, Ink(art.palette.gold, bold=True))
        for name, plate in zip(seats.names, self.plates(), strict=True):
            _paint_plate(canvas, art, plate, name, view, seats)

    def _point(self, seat: float) -> tuple[float, float]:
        angle, (x, y) = 2 * pi * seat / self._seats, self.region.center
        across, down = self.region.size - self._plate
        return x - sin(angle) * across / 2, y + cos(angle) * down / 2

    def _arrows(self, is_forward: bool) -> Iterator[tuple[int, int, str]]:
        for seat in range(self._seats):
            (x, y), (x_on, y_on) = self._point(seat + 0.5), self._point(seat + 0.51)
            across, down = x_on - x, (y_on - y) * 2
            pair, way = ("←→", across) if abs(across) > abs(down) else ("↑↓", down)
            yield int(x), int(y), pair[(way > 0) == is_forward]

    def _paint_oval(self, canvas: Canvas, art: CardArt) -> None:
        oval = self.region.shrink((0, self._plate.width // 3, 0, self._plate.width // 3))
        if not art.colourless:
            canvas.stamp(oval.offset, _oval(oval.size, art.palette))

    def _paint_middle(self, canvas: Canvas, art: CardArt, view: View) -> None:
        palette, middle, size, scale = art.palette, self.middle, self._card, self._scale
        if view.history:
            canvas.stamp(middle.offset, art.face(view.history[-1].move.card, size))
        else:
            canvas.stamp(middle.offset, art.back(size))
        figures = middle.split_vertical(size.width + 1)[1]
        colour = palette.gold if view.rules.limit - view.total < _NEAR_THE_LIMIT else palette.text
        digits = lettering(str(view.total), colour, palette.baize, scale)
        canvas.stamp(
            Offset(figures.x + (figures.width - len(digits[0])) // 2, middle.y + 1), digits
        )
        canvas.centre(figures, middle.y, f"total {view.total}", Ink(palette.text))
        way = "↻ clockwise" if view.is_forward else "↺ reversed"
        canvas.centre(figures, middle.bottom - 1, way, Ink(palette.gold))


@lru_cache(maxsize=4)
def _oval(size: Size, palette: Palette) -> Sprite:
    """Baize inside a wooden rim."""

    def margin(y: int, inset: float) -> int:
        """The pixels to the left of an ellipse that lies this far inside the edge."""
        across, down = max(size.width / 2 - inset, 0), max(size.height - 1 - inset, 1)
        height = (y + 0.5 - size.height) / down
        return round(size.width / 2 - across * sqrt(max(1 - height**2, 0)))

    def row(y: int) -> str:
        rim, baize = (size.width - 2 * margin(y, inset) for inset in (0, _RIM))
        return ("#" * baize).center(rim, "o").center(size.width, ".")

    rows = list(map(row, range(size.height * 2)))
    return scenery(rows, {".": palette.felt, "o": palette.wood, "#": palette.baize})


def _paint_plate(
    canvas: Canvas, art: CardArt, plate: Region, name: str, view: View, seats: Seats
) -> None:
    palette, tokens, is_marked = art.palette, seats.tokens[name], name == seats.marked
    canvas.fill(plate, palette.plate)
    ink = Ink(palette.text if tokens else palette.faint, palette.plate, bold=bool(tokens))
    if is_marked:
        ink = Ink(palette.bad if seats.sign == "×" else palette.gold, palette.plate, True, True)
        canvas.write(plate.x, plate.y, seats.sign.ljust(plate.width), ink)
    indent = 1
    if name in seats.choices:
        indent, key = 2, str(seats.choices[name] + 1)
        canvas.write(plate.x, plate.y, key, Ink(palette.gold, palette.plate, True, True))
        canvas.link(plate, f"number({seats.choices[name]})")
    canvas.write(plate.x + indent, plate.y, shorten(name, plate.width - indent), ink)
    coins = "●" * tokens if tokens <= _MOST_COINS else f"●×{tokens}"
    if tokens and view.rules.knockout:
        coins = "in"
    canvas.write(
        plate.x + 1, plate.y + 1, coins or "out", Ink(palette.gold if tokens else ink.colour)
    )
    if last := next((turn for turn in reversed(view.history) if turn.player == name), None):
        card = last.move.card
        canvas.write(plate.right - 4, plate.y + 1, f"{art.label(card):>3} ", art.label_ink(card))


def _centred(size: Size, x: float, y: float) -> Region:
    return Region(round(x - size.width / 2), round(y - size.height / 2), *size)
