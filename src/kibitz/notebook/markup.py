"""HTML and SVG in which any text that is not `Markup` is escaped.

Words take the colour of the page, so they suit a light theme and a dark one.
"""

from collections.abc import Sequence
from html import escape

FELT, ON_FELT, GOLD, ACCENT = "#1f6b47", "#e8f3ec", "#ffd35c", "#3d8bd9"


class Markup(str):
    """Text that is HTML already."""


def tag(name: str, /, *children: object, **attributes: object) -> Markup:
    """In an attribute's name, `_` stands for `-`, or at the end for nothing."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
    )
    return Markup(f"<{name}{written}>{''.join(map(_escaped, children))}</{name}>")


def picture(width: float, height: float, description: str, *shapes: Markup) -> Markup:
    return tag(
        "svg",
        *shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        aria_label=description,
        font_family="system-ui, sans-serif",
        style="max-width:100%;height:auto;vertical-align:middle",
    )


def felt(width: float, height: float, description: str, *shapes: Markup) -> Markup:
    cloth = tag("rect", width=width, height=height, rx=10, fill=FELT)
    return picture(width, height, description, cloth, *shapes)


def label(x: float, y: float, text: object, size: float = 11, **more: object) -> Markup:
    style: dict[str, object] = {"fill": ON_FELT, "text_anchor": "middle"}
    return tag("text", text, x=x, y=y, font_size=size, **style | more)


def sentence(*words: object) -> Markup:
    return tag("p", *words, style="margin:0.4em 0")


def strong(words: object) -> Markup:
    return tag("strong", words)


def typed(words: object) -> Markup:
    return tag("code", words, style="white-space:normal")


def table(rows: Sequence[Sequence[object]], words: Sequence[int] = (0,)) -> Markup:
    """The first row names the columns. All but the columns of `words` are aligned as numbers."""

    def row(kind: str, cells: Sequence[object]) -> Markup:
        sides = ("left" if at in words else "right" for at in range(len(cells)))
        styles = (f"text-align:{side};padding:0.2em 0.6em" for side in sides)
        return tag("tr", *(tag(kind, cell, style=next(styles)) for cell in cells))

    head, *body = rows
    return tag("table", tag("thead", row("th", head)), tag("tbody", *(row("td", r) for r in body)))


def _escaped(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return f"{round(value, 1):g}" if isinstance(value, float) else escape(str(value))
