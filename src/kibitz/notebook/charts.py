"""Small charts: intervals beside a table's rows, and the chance of winning through a game."""

from collections.abc import Sequence

from kibitz.coach import Review
from kibitz.notebook.markup import ACCENT, Markup, label, picture, tag
from kibitz.study import Share

_INK, _WARNING = "currentColor", "#e0662e"


def intervals(shares: Sequence[Share]) -> list[Markup]:
    """One for each share, all on one scale."""
    least, most = min(share.low for share in shares), max(share.high for share in shares)

    def drawn(share: Share) -> Markup:
        value, low, high = (6 + 148 * (end - least) / (most - least) for end in share)
        line = tag("line", x1=low, x2=high, y1=7, y2=7, stroke=ACCENT, stroke_width=2)
        dot = tag("circle", cx=value, cy=7, r=4, fill=ACCENT)
        return picture(160, 14, f"{share.low:.1%} to {share.high:.1%}", line, dot)

    return list(map(drawn, shares))


def chances(review: Review) -> Markup:
    """Each mistake is a dot, and the losing move an upright line."""
    left, right, top, bottom = 40, 470, 18, 118
    last = len(review.chances) - 1

    def point(move: int) -> tuple[float, float]:
        return left + (right - left) * move / last, bottom - (bottom - top) * review.chances[move]

    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in map(point, range(last + 1)))
    shapes = [
        tag("path", d=f"M{left} {top}V{bottom}H{right}", fill="none", stroke=_INK, opacity="0.4"),
        tag("polyline", points=points, fill="none", stroke=ACCENT, stroke_width=2),
        label(left - 5, top + 4, "100%", fill=_INK, text_anchor="end"),
        label(left - 5, bottom + 4, "0%", fill=_INK, text_anchor="end"),
        label(left, bottom + 16, "the deal", fill=_INK, text_anchor="start"),
        label(right, bottom + 16, f"move {last}", fill=_INK, text_anchor="end"),
    ]
    for x, y in (point(mistake.number) for mistake in review.mistakes):
        shapes.append(tag("circle", cx=x, cy=y, r=4, fill=_WARNING))
    if review.losing_move:
        x, _ = point(review.losing_move)
        shapes.append(tag("path", d=f"M{x:.1f} {top}V{bottom}", stroke=_WARNING))
        shapes.append(label(x, top - 6, "losing move", fill=_INK))
    return picture(right + 40, bottom + 22, "The chance of winning after each move", *shapes)
