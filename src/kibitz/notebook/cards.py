"""A card's face, its back, and the place where one could lie."""

from kibitz.cards import Card
from kibitz.notebook.markup import ON_FELT, Markup, label, tag
from kibitz.solitaire import UNSEEN

WIDTH, HEIGHT = 44, 60
_RED, _BLACK, _BACK = "#c0182b", "#16181d", "#35589c"
#: It asks for a suit as a letter, where a phone would draw an emoji.
_AS_TEXT = "\ufe0e"


def face(x: float, y: float, card: Card, *, is_dim: bool = False) -> Markup:
    paper = _outline(x, y, fill="#c5cdc8" if is_dim else "#fff", stroke="#555")
    if card == UNSEEN:
        return tag("g", paper, label(x + WIDTH / 2, y + 15, "??", 14, fill=_BLACK))
    ink = _RED if card.is_red else _BLACK
    corner = label(
        x + 4, y + 15, f"{card}{_AS_TEXT}", 14, fill=ink, text_anchor="start", font_weight=600
    )
    suit = label(x + WIDTH / 2, y + 49, f"{card.suit}{_AS_TEXT}", 26, fill=ink)
    return tag("g", paper, corner, "" if is_dim else suit)


def back(x: float, y: float) -> Markup:
    return _outline(x, y, fill=_BACK, stroke="#dfe6f5")


def space(x: float, y: float) -> Markup:
    return _outline(x, y, fill="none", stroke=ON_FELT, stroke_opacity="0.45")


def _outline(x: float, y: float, **paint: object) -> Markup:
    return tag("rect", x=x, y=y, width=WIDTH, height=HEIGHT, rx=4, **paint)
