"""Pictures and tables for Jupyter, as HTML with no script and no style sheet.

A game is drawn from its view, so no picture can show a hidden card.
"""

from collections.abc import Iterable

from kibitz import ninety_nine, solitaire
from kibitz.notebook import ninety_nine_table, solitaire_table
from kibitz.notebook.markup import Markup, tag


def html_of(value: object) -> str:
    # The classes stop MathJax from reading the text between two dollar signs as a formula.
    return tag("div", *_parts(value), class_="kibitz tex2jax_ignore mathjax_ignore")


def _parts(value: object) -> Iterable[Markup]:
    if isinstance(value, solitaire.Solitaire | ninety_nine.GameSim | ninety_nine.Match):
        value = value.view()
    if isinstance(value, solitaire.View):
        return solitaire_table.parts(value)
    if isinstance(value, ninety_nine.View):
        return ninety_nine_table.parts(value)
    from kibitz.notebook import findings  # It loads the coaches and the studies.

    return findings.parts(value)
