"""Faces, backs and empty places, in five sizes.

Every state has a border of its own as well as a colour, so it is clear in greyscale.
"""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from textual.geometry import Offset, Size

from kibitz.cards import Card, Rank
from kibitz.tui.drawing.canvas import Canvas, Ink, Sprite, frame, inked
from kibitz.tui.drawing.palette import Palette
from kibitz.tui.drawing.pixels import BIG_SUITS, CROWNS, PORTRAITS, picture

TINY, SLIM, SMALL, LARGE, HUGE = Size(5, 3), Size(5, 4), Size(7, 5), Size(11, 7), Size(13, 9)
ROUND, HEAVY, DOUBLE, DASHED = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║", "╭╮╰╯╌╎"

# For each number, the pips in each row: on a small card, and on a larger one.
_PIPS = {
    1: ("010", "00100"),
    2: ("101", "10001"),
    3: ("111", "10101"),
    4: ("202", "20002"),
    5: ("212", "20102"),
    6: ("222", "20202"),
    7: ("232", "21202"),
    8: ("323", "21212"),
    9: ("333", "22122"),
    10: ("343", "23032"),
}
_SMALL_ROWS = ("", "x", "x x", "x x x", "xx xx")
_LARGE_ROWS = ("", "x", "x   x", "x x x")


class Mark(Enum):
    NONE = ROUND, "paper"
    HELD = HEAVY, "held"
    TARGET = DOUBLE, "target"
    BLUNDER = HEAVY, "blunder"
    UNPLAYABLE = DASHED, "unplayable"
    COVERED = ROUND, "covered"

    def __init__(self, border: str, tint: str) -> None:
        self.border = border
        self.tint = tint


@dataclass(frozen=True)
class CardArt:
    palette: Palette
    four_colour: bool = False
    #: With no colour to tell the families apart, red cards are labelled in reverse.
    colourless: bool = False
    codes: bool = False

    def label(self, card: Card) -> str:
        """`Q♦`; or with `codes`, `12D`."""
        return card.code if self.codes else str(card)

    def face(self, card: Card, size: Size, mark: Mark = Mark.NONE) -> Sprite:
        return _face(self, card, size, mark)

    def name(self, card: Card, width: int, mark: Mark = Mark.NONE) -> Sprite:
        """A card that has only part of a row."""
        return inked(
            [self.label(card).ljust(width)], self.label_ink(card, getattr(self.palette, mark.tint))
        )

    def label_ink(self, card: Card, ground: str | None = None) -> Ink:
        palette = self.palette
        colour = palette.suit(card.suit, self.four_colour) if card.suit else palette.black
        reverse = self.colourless and card.is_red
        return Ink(colour, ground or self.palette.paper, bold=True, reverse=reverse)

    def back(self, size: Size, mark: Mark = Mark.NONE) -> Sprite:
        colour = self.palette.weave if mark is Mark.NONE else self.palette.gold
        lines = [line.replace(" ", "░") for line in frame(size, mark.border)]
        return inked(lines, Ink(colour, self.palette.back))

    def space(self, size: Size, sign: str = "", mark: Mark = Mark.NONE) -> Sprite:
        """The outline of a pile with no cards."""
        palette, is_plain = self.palette, mark is Mark.NONE
        lines = frame(size, DASHED if is_plain else mark.border)
        middle = lines[size.height // 2]
        lines[size.height // 2] = middle[0] + sign.center(size.width - 2) + middle[-1]
        ink = Ink(palette.outline, palette.felt) if is_plain else Ink(palette.target, palette.baize)
        return inked(lines, ink)


@lru_cache(maxsize=512)
def _face(art: CardArt, card: Card, size: Size, mark: Mark) -> Sprite:
    paper = getattr(art.palette, mark.tint)
    face, label, ink = Canvas(size, paper), art.label(card), art.label_ink(card, paper)
    edge = art.palette.edge if mark.border == ROUND else art.palette.black
    face.stamp(Offset(0, 0), inked(frame(size, mark.border), Ink(edge, paper)))
    # Only scraps of a small card's picture would show between the cards that overlap it.
    if mark is Mark.COVERED and size.height <= SMALL.height:
        face.write(int(size.width > TINY.width), 0, label, ink)
        return face.rows
    middle = _middle(art, card, size, Ink(ink.colour, paper))
    face.stamp(Offset((size.width - len(middle[0])) // 2, (size.height - len(middle)) // 2), middle)
    if size in (TINY, SLIM):
        face.write(0, 0, label, ink)
    else:
        face.write(1, 0, label, ink)
        face.write(size.width - 1 - len(label), size.height - 1, label, ink)
    return face.rows


def _middle(art: CardArt, card: Card, size: Size, ink: Ink) -> Sprite:
    # A card that the player has yet to name has no suit.
    suit, is_small = str(card.suit or "?"), size == SMALL
    if size in (TINY, SLIM) or not card.suit:
        return inked([suit], ink)

    def drawn(rows: str) -> Sprite:
        colours = {"#": ink.colour, "o": art.palette.trim}
        return picture(rows.split(), colours, ink.ground or art.palette.paper)

    if card.rank in PORTRAITS:
        figure = drawn((CROWNS if is_small else PORTRAITS)[card.rank])
        return [*figure, *inked([suit.center(len(figure[0]))], ink)]
    if card.rank is Rank.ACE and not is_small:
        return drawn(f"....... {BIG_SUITS[card.suit]} .......")
    counts, rows = _PIPS[card.rank.number][not is_small], _SMALL_ROWS if is_small else _LARGE_ROWS
    return inked((rows[int(pips)].replace("x", suit).center(5) for pips in counts), ink)
