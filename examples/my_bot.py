"""A Ninety-Nine bot of your own: a function from a view to one of its legal moves.

kibitz tournament --bots examples/my_bot.py:ambusher,keeper,first-card,expert
kibitz ninety-nine --human Ann --bots examples/my_bot.py:ambusher
"""

from kibitz.ninety_nine import Move, View
from kibitz.ninety_nine.bots import keeper


def ambusher(view: View) -> Move:
    """Plays as `keeper` does, but jumps to the limit once the cards that stay would survive it."""
    for move in view.legal_moves:
        staying = list(view.hand)
        staying.remove(move.card)
        limit = view.rules.limit
        if view.total_after(move) == limit and all(view.rules.fits(limit, c) for c in staying):
            return move
    return keeper(view)
