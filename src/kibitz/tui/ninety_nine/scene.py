"""A whole table from one view: the ring above the hand, and the log beside them."""

from typing import NamedTuple

from textual.geometry import Region

from kibitz.ninety_nine import View
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.drawing.card_art import HUGE, LARGE, SMALL, CardArt
from kibitz.tui.ninety_nine.panels import Hand, paint_hand, paint_log
from kibitz.tui.ninety_nine.ring import Ring, Seats

TALL = 28
_NARROWEST_WITH_LOG, _WIDEST_LOG = 76, 30


class Scene(NamedTuple):
    canvas: Canvas
    art: CardArt
    view: View

    def paint_log(self, room: Region, on_the_left: bool) -> Region:
        """Returns the room that is left."""
        if room.width >= _NARROWEST_WITH_LOG:
            width = min(room.width * 3 // 10, _WIDEST_LOG)
            if on_the_left:
                log, room = room.split_vertical(width)
            else:
                room, log = room.split_vertical(-width)
            paint_log(self.canvas, self.art, log, self.view)
        return room

    def paint_table(self, room: Region, seats: Seats, hand: Hand | None) -> Region:
        """Returns the ring's part of the room."""
        height = self.canvas.region.height
        size = HUGE if height >= 44 else LARGE if height >= 32 else SMALL
        above, below = room.split_horizontal(max(room.height - size.height - 2, 0))
        ring = Ring(above.shrink((int(height >= TALL), 1, 0, 1)), len(seats.names))
        ring.paint(self.canvas, self.art, self.view, seats)
        if hand:
            paint_hand(self.canvas, self.art, below, size, hand)
        return above
