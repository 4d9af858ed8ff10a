"""A Ninety-Nine bot of your own: a function from a view to one of its legal moves.

kibitz tournament --bots examples/my_bot.py:ambusher,keeper,first-card,expert
kibitz ninety-nine --human Ann --bots examples/my_bot.py:ambusher
"""

from kibitz import Card
from kibitz.ninety_nine import Move, View
from kibitz.ninety_nine.bots import keeper


def ambusher(view: View) -> Move:
    """Plays as `keeper` does, but jumps to 99 as soon as the cards that stay would survive it."""
    for move in view.legal_moves:
        staying = list(view.hand)
        staying.remove(move.card)
        if view.total_after(move) == 99 and all(fits_on_99(view, card) for card in staying):
            return move
    return keeper(view)


def fits_on_99(view: View, card: Card) -> bool:
    return view.rules.total_after(99, card.rank) <= 99
