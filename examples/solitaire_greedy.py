"""A simple solitaire player that sees only what a person would. How often does it win?"""

from kibitz import Solitaire
from kibitz.solitaire import DRAW, RECYCLE, Move, Place, View

DEALS = range(1, 51)


def worth(view: View, move: Move) -> int:
    """Higher is better. A move worth nothing only shuffles cards about."""
    if move in (DRAW, RECYCLE):
        return 1
    if move.target.is_foundation:
        return 4
    if move.source is Place.WASTE:
        return 2
    if move.source.is_tableau:
        column = view.piles[move.source]
        turns_up_a_card = column.face_down > 0 and move.cards == len(column.face_up)
        return 3 if turns_up_a_card else 0
    return 0


def wins(deal: int) -> bool:
    game = Solitaire("klondike-1", deal=deal, passes=3)
    while True:
        view = game.view()
        useful = [move for move in view.legal_moves if worth(view, move)]
        if not useful:
            return game.is_won
        game.push(max(useful, key=lambda move: worth(view, move)))


print(f"Won {sum(map(wins, DEALS))} of {len(DEALS)} deals")
