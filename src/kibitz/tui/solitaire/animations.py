"""Animations. Each is a series of pictures of moves that have been made and saved already."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import TypeAlias

from textual.geometry import Offset

from kibitz.solitaire import Move, Place, Solitaire, View
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.drawing.card_art import CardArt, Mark
from kibitz.tui.solitaire.geometry import Geometry
from kibitz.tui.solitaire.picture import Marks

Painter: TypeAlias = Callable[[View, Marks], Canvas]
_FRAMES_A_CARD = 4
_GRAVITY, _BOUNCE = 0.16, -0.75


def flight(
    paint: Painter, geometry: Geometry, before: View, move: Move, after: View, frames: int = 4
) -> Iterator[Canvas]:
    if move in (DRAW, RECYCLE):
        return
    start = geometry.corner(before, move.source, move.cards)
    end = geometry.corner(after, move.target, move.cards)
    for frame in range(1, frames):
        at = start.blend(end, frame / frames)
        yield paint(after, Marks(move.target, move.cards, style=Mark.NONE, lifted_to=at))


def run_home(
    paint: Painter, geometry: Geometry, game: Solitaire, moves: Sequence[Move]
) -> Iterator[Canvas]:
    """Plays the moves of an auto-finish on a copy of the game."""
    for move in moves:
        before = game.view()
        game.push(move)
        yield from flight(paint, geometry, before, move, game.view(), frames=3)


def cascade(canvas: Canvas, geometry: Geometry, art: CardArt, view: View) -> Iterator[Canvas]:
    """The cards leap off the foundations, kings first, and bounce away leaving trails."""
    luck = Random(view.moves_made)
    places = list(FOUNDATION_PLACES.values())
    layers = zip(*(reversed(view.face_up(place)) for place in places), strict=True)
    waiting = chain.from_iterable(zip(places, layer, strict=True) for layer in layers)
    flying = []
    while True:
        if launched := next(waiting, None):
            place, card = launched
            flying.append((art.face(card, geometry.card), _bounces(geometry, place, luck)))
        for _ in range(_FRAMES_A_CARD):
            moved = [(face, path, at) for face, path in flying if (at := next(path, None))]
            flying = [(face, path) for face, path, _ in moved]
            for face, _, at in moved:
                canvas.stamp(at, face)
            yield canvas.copy()
        if not flying:
            return


def _bounces(geometry: Geometry, start: Place, luck: Random) -> Iterator[Offset]:
    room, size = geometry.room, geometry.card
    x, y = map(float, geometry.origin(start))
    across = luck.choice((-1, -1, 1)) * luck.uniform(0.2, 0.45) * size.width
    down, floor = -luck.random(), room.bottom - size.height
    while room.x - size.width < x < room.right:
        x, y, down = x + across, y + down, down + _GRAVITY
        if y > floor:
            y, down = floor, down * _BOUNCE
        yield Offset(round(x), max(round(y), room.y))
