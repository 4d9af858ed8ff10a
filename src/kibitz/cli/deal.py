"""`kibitz deal`."""

import json

from kibitz.cli.options import Deals, Pysol, SolitaireRules, at_most_one, deal_range
from kibitz.solitaire import Solitaire


def deal(rules: SolitaireRules = None, deal: Deals = None, pysol: Pysol = None) -> None:
    """Print solitaire layouts as JSON, one a line."""
    at_most_one(deal=deal, pysol=pysol)
    for number in [None] if deal is None else deal_range(deal):
        game = Solitaire(rules, deal=number, pysol=pysol)
        print(json.dumps(game.layout.to_document(game.rules)))
