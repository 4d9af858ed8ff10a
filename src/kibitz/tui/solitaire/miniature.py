"""A small picture of a game: its table as it is dealt, at half the size."""

from functools import lru_cache

from textual.geometry import Region

from kibitz.cards import Card
from kibitz.solitaire import Solitaire, Variant
from kibitz.tui.drawing.canvas import Sprite
from kibitz.tui.drawing.palette import Palette
from kibitz.tui.drawing.pixels import picture
from kibitz.tui.solitaire.geometry import Geometry

_ROOM, _WINDOW_HEIGHT = Region(0, 0, 80, 21), 24
WIDTH, HEIGHT = _ROOM.width // 2, (_ROOM.height + 1) // 2


@lru_cache(maxsize=64)
def miniature(variant: Variant, palette: Palette, scale: int = 1) -> Sprite:
    """A pixel stands for two columns and one row."""
    view = Solitaire(variant, deal=1).view()
    geometry = Geometry(view, _ROOM, _WINDOW_HEIGHT, widest_gap=1)
    pixels: dict[tuple[int, int], str] = {}

    def draw(region: Region, pattern: list[str]) -> None:
        for y, row in enumerate(pattern[: region.height], region.y):
            for x, pixel in enumerate(row[: region.width // 2], region.x // 2):
                pixels[x, y] = pixel

    deepest = max(pile.row for pile in view.piles.values())
    if geometry.deck:
        draw(geometry.deck, _pattern(None, 0))
    for pile in sorted(view.piles.values(), key=lambda pile: pile.row):
        size = geometry.size(pile.place)
        draw(Region(*geometry.origin(pile.place), *size), ["___"] * size.height)
        above = deepest - pile.row if pile.place.is_tableau else 0
        spots = geometry.spots(pile)
        for depth, spot in zip(range(len(spots))[::-1], spots, strict=True):
            draw(Region(*spot.at, *size), _pattern(spot.card, depth + above))
    lowest = min(max(y for _, y in pixels) + 2, _ROOM.height + 1)
    rows = ["".join(pixels.get((x, y), ".") * scale for x in range(WIDTH)) for y in range(lowest)]
    colours = {"_": palette.baize, "b": palette.back, "w": palette.weave, "p": palette.paper}
    colours |= {"g": palette.unplayable, "r": palette.red, "k": palette.black}
    return picture([row for row in rows for _ in range(scale)], colours, palette.felt)


def _pattern(card: Card | None, depth: int) -> list[str]:
    """Every other card is a shade darker, which tells it from those that it touches."""
    if card is None:
        return ["www" if depth % 2 else "bbb", "bbb", "bwb", "bbb", "bbb"]
    paper, pip = "g" if depth % 2 else "p", "r" if card.is_red else "k"
    return [paper * 3, paper * 3, paper * 3 if depth else paper + pip + paper, paper * 3, paper * 3]
