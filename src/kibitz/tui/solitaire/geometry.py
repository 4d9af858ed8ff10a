"""Where each pile and card lies, in a window of any size."""

from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from kibitz.cards import Card
from kibitz.solitaire import Place, View
from kibitz.solitaire.moves import FOUNDATION_PLACES, TABLEAU_PLACES
from kibitz.tui.drawing.card_art import HUGE, LARGE, SMALL, TINY

TABLEAUS = 7

#: The places above the tableaus, from the left. The gap leaves room for the waste's fan.
TOP_ROW = (Place.STOCK, Place.WASTE, None, *FOUNDATION_PLACES.values())
#: Each size of card, and the height of window that it needs.
_SIZES = ((HUGE, 42), (LARGE, 28), (SMALL, 21))
_ROOMY_HEIGHT = 36
_FAN_STEP = 4


class Spot(NamedTuple):
    """A card as it lies on the table. A face-down one is None."""

    at: Offset
    card: Card | None


class Geometry:
    def __init__(self, room: Region, window_height: int, left_handed: bool) -> None:
        """The cards' size follows the window, so it never changes with the length of a message."""
        fitting = (
            size
            for size, height in _SIZES
            if window_height >= height and room.width >= (size.width + 1) * TABLEAUS
        )
        self.card: Size = next(fitting, TINY)
        self.room = room
        self.left_handed = left_handed
        self.top_row = TOP_ROW[::-1] if left_handed else TOP_ROW
        self._pitch = max(min(self.card.width + 4, room.width // TABLEAUS), TINY.width)
        width = self._pitch * (TABLEAUS - 1) + self.card.width
        self._left = room.x + max(room.width - width, 0) // 2
        self._is_roomy = window_height >= _ROOMY_HEIGHT
        self._top = room.y + 1 + self._is_roomy
        self._tableau_top = self._top + self.card.height + 1 + self._is_roomy

    def origin(self, place: Place) -> Offset:
        if place.is_tableau:
            return Offset(self._left + self._pitch * TABLEAU_PLACES.index(place), self._tableau_top)
        return Offset(self._left + self._pitch * self.top_row.index(place), self._top)

    def spots(self, view: View, place: Place) -> list[Spot]:
        """The cards of a pile that are drawn, from the deepest to the top."""
        origin, face_up = self.origin(place), view.face_up(place)
        if place is Place.STOCK:
            return [Spot(origin, None)] if view.stock else []
        if place.is_tableau:
            down = view.tableau[TABLEAU_PLACES.index(place)].face_down
            rows = fan_rows(down, len(face_up), self.card.height, self._height, self._is_roomy)
            cards = (*[None] * down, *face_up)
            return [Spot(origin + Offset(0, y), card) for y, card in zip(rows, cards, strict=True)]
        # One card more than shows, for when the top one is lifted.
        fanned = view.rules.draw if place is Place.WASTE else 1
        shown = face_up[-fanned - 1 :]
        step = min(_FAN_STEP, self._pitch // 2)
        widest = min(len(shown), fanned) - 1
        shift = 0 if self.left_handed else widest
        return [
            Spot(origin + Offset(step * (shift - min(len(shown) - 1 - at, widest)), 0), card)
            for at, card in enumerate(shown)
        ]

    def corner(self, view: View, place: Place, cards: int = 1) -> Offset:
        """Where the run of this many top cards starts."""
        spots = self.spots(view, place)
        return spots[-min(cards, len(spots))].at if spots else self.origin(place)

    def pick(self, view: View, point: Offset) -> tuple[Place, int] | None:
        """The pile at a point, and how many cards from its top the point is."""
        place = self.place_at(point)
        if place is None:
            return None
        face_up = [spot for spot in self.spots(view, place) if spot.card and place.is_tableau]
        covering = sum(spot.at.y > point.y for spot in face_up)
        return place, max(min(covering + 1, len(face_up)), 1)

    def place_at(self, point: Offset) -> Place | None:
        """Each pile answers for its whole column, so a drop need not be exact."""
        column = (point.x - self._left + (self._pitch - self.card.width) // 2) // self._pitch
        if not (0 <= column < TABLEAUS and self.room.contains_point(point)):
            return None
        if point.y >= self._tableau_top - 1:
            return TABLEAU_PLACES[column]
        return self.top_row[column] or Place.WASTE

    @property
    def _height(self) -> int:
        return self.room.bottom - self._tableau_top


def fan_rows(down: int, up: int, card_height: int, height: int, is_roomy: bool) -> list[int]:
    """The row at which each card of a tableau starts, closing the fan until it fits.

    First the face-down cards share a row, then the top card runs off the table, and only in a
    very short window do the deepest face-up cards share one too.
    """
    if not up:
        return []
    spread = 2 if is_roomy and down + 2 * (up - 1) + card_height <= height else 1
    steps = [1] * down + [spread] * (up - 1)
    for at in range(down - 1):
        if sum(steps) + card_height > height:
            steps[at] = 0
    for at in (*range(down)[-1:], *range(down + 1, len(steps))):
        if sum(steps) + 1 > height:
            steps[at] = 0
    return [0, *accumulate(steps)]
