"""Solitaire players of your own: functions from a view to a move, or to None to give up.

kibitz study solitaire --rules klondike-1 --player examples/my_player.py:greedy \
    --against examples/my_player.py:hasty
"""

from kibitz.solitaire import DRAW, RECYCLE, Move, Place, View

MOST_PASSES = 8


def greedy(view: View) -> Move | None:
    """Turns up a card if it can, or else sends one home, plays from the waste or draws."""
    return best(view, turning_up=4)


def hasty(view: View) -> Move | None:
    """The same, but it would rather play from the waste than turn up a card."""
    return best(view, turning_up=1.5)


def best(view: View, turning_up: float) -> Move | None:
    def worth(move: Move) -> float:
        if move in (DRAW, RECYCLE):
            return view.pass_number <= MOST_PASSES
        if move.target.is_foundation:
            return 3
        if move.source.is_tableau:
            pile = view.piles[move.source]
            return turning_up if pile.face_down and move.cards == len(pile.face_up) else 0
        return 2 if move.source is Place.WASTE else 0

    return max(filter(worth, view.legal_moves), key=worth, default=None)
