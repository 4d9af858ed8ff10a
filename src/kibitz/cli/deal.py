"""`kibitz deal`."""

import json

from kibitz.cli.options import (
    Deals,
    PysolGames,
    SolitaireRules,
    at_most_one,
    deal_range,
    pysol_range,
    solitaire_rules,
)
from kibitz.solitaire import Solitaire


def deal(rules: SolitaireRules = None, deal: Deals = None, pysol: PysolGames = None) -> None:
    """Print solitaire layouts as JSON, one a line."""
    at_most_one(deal=deal, pysol=pysol)
    chosen = solitaire_rules(rules)
    if pysol is not None:
        games = (Solitaire(chosen, pysol=number) for number in pysol_range(pysol)[0])
    else:
        games = (Solitaire(chosen, deal=n) for n in ([None] if deal is None else deal_range(deal)))
    for game in games:
        print(json.dumps(game.layout.to_document(game.rules)))
