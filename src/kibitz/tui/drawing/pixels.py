"""Pictures and large letters. A pixel is half a cell, which makes it square."""

from collections.abc import Mapping, Sequence
from itertools import product, zip_longest

from kibitz.cards import Rank, Suit
from kibitz.tui.drawing.canvas import Cell, Ink, Sprite

# Each picture is its rows from the top. `#` is the main colour, `o` the trim and `.` is clear.
BIG_SUITS = {
    Suit.CLUBS: "..###.. ..###.. ##.#.## ####### ##.#.## ...#... ..###..",
    Suit.SPADES: "...#... ..###.. .#####. ####### ####### .#.#.#. ..###..",
    Suit.HEARTS: ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    Suit.DIAMONDS: "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
}
PORTRAITS = {
    Rank.JACK: ".....oo .####o. ######. .o...o. .o...o. ..o.o.. .##o##. ###o###",
    Rank.QUEEN: "...o... .o.o.o. .ooooo. .#...#. ##...## ##...## #.ooo.# .ooooo.",
    Rank.KING: "o..o..o oo.o.oo ooooooo .#...#. .#...#. .#####. oo###oo ooo#ooo",
}
CROWNS = {
    Rank.JACK: "....o .##o. .###. #####",
    Rank.QUEEN: "..o.. o.o.o .ooo. .###.",
    Rank.KING: "o.o.o o.o.o ooooo #####",
}
_LETTERS = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..",
    " ": ". . . . .",
    "B": "###. #..# ###. #..# ###.",
    "I": "### .#. .#. .#. ###",
    "K": "#..# #.#. ##.. #.#. #..#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "Z": "#### ...# .##. #... ####",
}


def picture(rows: Sequence[str], colours: Mapping[str, str], ground: str) -> Sprite:
    def cell(upper: str | None, lower: str | None) -> Cell:
        if upper == lower:
            return ("█" if upper else " "), Ink(upper or ground, ground)
        return ("▀", Ink(upper, lower or ground)) if upper else ("▄", Ink(lower or ground, ground))

    return [
        [cell(colours.get(upper), colours.get(lower)) for upper, lower in zip_longest(top, bottom)]
        for top, bottom in zip_longest(rows[::2], rows[1::2], fillvalue="")
    ]


def scenery(rows: Sequence[str], colours: Mapping[str, str]) -> Sprite:
    """A picture with no clear pixel, made of background colour so that it can be written on."""
    cells = {
        (upper, lower): (" " if upper == lower else "▀", Ink(colours[upper], colours[lower]))
        for upper, lower in product(colours, repeat=2)
    }
    return [
        [cells[pair] for pair in zip(top, bottom, strict=True)]
        for top, bottom in zip(rows[::2], rows[1::2], strict=True)
    ]


def lettering(text: str, colour: str, ground: str, scale: int = 1) -> Sprite:
    """Letters that are three rows tall, or five at twice the scale."""
    lines = map(".".join, zip(*(_LETTERS[letter].split() for letter in text), strict=True))
    rows = ["".join(pixel * scale for pixel in line) for line in lines for _ in range(scale)]
    return picture(rows, {"#": colour}, ground)
