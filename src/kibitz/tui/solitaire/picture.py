"""Paints a position. It is given a view, so it cannot show a hidden card."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from textual.geometry import Offset

from kibitz.cards import Card
from kibitz.solitaire import Move, Place, View
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE, TABLEAU_PLACES
from kibitz.tui.drawing.canvas import Canvas, Ink
from kibitz.tui.drawing.card_art import TINY, CardArt, Mark
from kibitz.tui.solitaire.geometry import Geometry, Spot

_SUITS = {place: str(suit) for suit, place in FOUNDATION_PLACES.items()}


@dataclass(frozen=True)
class Marks:
    """What stands out: the top `cards` of `source`, and the piles that they can go to."""

    source: Place | None = None
    cards: int = 1
    targets: Collection[Place] = ()
    style: Mark = Mark.HELD
    cursor: Place | None = None
    #: Set while the cards are dragged or flying: they are drawn here, and not on their pile.
    lifted_to: Offset | None = None

    @staticmethod
    def of(move: Move, style: Mark = Mark.HELD) -> "Marks":
        if move in (DRAW, RECYCLE):
            return Marks(targets=[Place.STOCK])
        return Marks(move.source, move.cards, [move.target], style)


class Picture:
    def __init__(self, canvas: Canvas, geometry: Geometry, art: CardArt) -> None:
        self._canvas = canvas
        self._geometry = geometry
        self._art = art

    def paint(self, view: View, marks: Marks) -> None:
        for place in Place:
            self._pile(view, place, marks)
            self._label(view, place, place in marks.targets)
        if marks.source and marks.lifted_to is not None:
            self._lifted(view.face_up(marks.source)[-marks.cards :], marks.lifted_to, marks.style)
        elif marks.cursor:
            self._cursor(view, marks.cursor)

    def _pile(self, view: View, place: Place, marks: Marks) -> None:
        size, spots = self._geometry.card, self._geometry.spots(view, place)
        held = marks.cards if place is marks.source else 0
        if held and marks.lifted_to is not None:
            spots, held = spots[:-held], 0
        top_mark = Mark.TARGET if place in marks.targets else Mark.NONE
        if not spots:
            space = self._art.space(size, _sign(view, place), top_mark)
            self._canvas.stamp(self._geometry.origin(place), space)
        for depth, (at, card) in zip(range(len(spots), 0, -1), spots, strict=True):
            mark = marks.style if depth <= held else top_mark if depth == 1 else Mark.NONE
            sprite = self._art.face(card, size, mark) if card else self._art.back(size, mark)
            self._canvas.stamp(at, sprite[: max(self._geometry.room.bottom - at.y, 0)])
        if place is Place.STOCK and spots:
            self._count(spots[0].at + Offset(0, size.height // 2), len(view.stock))

    def _label(self, view: View, place: Place, is_target: bool) -> None:
        """The pile's name, with its key in bold."""
        palette, origin = self._art.palette, self._geometry.origin(place)
        before, key, after = _name(place, self._geometry.card == TINY)
        if place.is_tableau:
            after = _folded(self._geometry.spots(view, place))
        x = origin.x + (self._geometry.card.width - len(before + key + after)) // 2
        if is_target:
            ink = Ink(palette.target, bold=True, reverse=True)
            self._canvas.write(x - 1, origin.y - 1, f" {before}{key}{after} ", ink)
            return
        x = self._canvas.write(x, origin.y - 1, before, Ink(palette.faint))
        x = self._canvas.write(x, origin.y - 1, key, Ink(palette.gold, bold=True))
        self._canvas.write(x, origin.y - 1, after, Ink(palette.faint))

    def _count(self, at: Offset, cards: int) -> None:
        band = str(cards).center(self._geometry.card.width - 2)
        self._canvas.write(at.x + 1, at.y, band, Ink(self._art.palette.paper, bold=True))

    def _lifted(self, cards: Sequence[Card], at: Offset, mark: Mark) -> None:
        for row, card in enumerate(cards):
            sprite = self._art.face(card, self._geometry.card, mark)
            self._canvas.stamp(at + Offset(0, row), sprite)

    def _cursor(self, view: View, place: Place) -> None:
        x, y = self._geometry.corner(view, place)
        ink = Ink(self._art.palette.gold, bold=True)
        for row in range(y, min(y + self._geometry.card.height, self._geometry.room.bottom)):
            self._canvas.write(x - 1, row, "▐", ink)
            self._canvas.write(x + self._geometry.card.width, row, "▌", ink)


def _name(place: Place, is_short: bool) -> tuple[str, str, str]:
    if place.is_tableau:
        return "T", str(TABLEAU_PLACES.index(place)), ""
    if place.is_foundation:
        return "", "f", ""
    key, name = ("d", " stock") if place is Place.STOCK else ("w", " waste")
    return "", key, "" if is_short else name


def _folded(spots: Sequence[Spot]) -> str:
    """The number of face-down cards, when they are too close together to count."""
    down = sum(spot.card is None for spot in spots)
    return f" ░{down}" if down and spots[down].at.y - spots[0].at.y < down else ""


def _sign(view: View, place: Place) -> str:
    if place is Place.STOCK:
        return "↻" if RECYCLE in view.legal_moves else "×"
    return _SUITS.get(place, "")
