"""Solitaire's moves as numbered actions.

An action names two piles. It needs no count: of a run's cards, only one can fit its target.
"""

from kibitz.solitaire import Move, Place, View
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE, TABLEAU_PLACES

#: Stands for whichever foundation the card belongs on, as `f` does in the notation.
HOME = Place.CLUBS
ROUTES = (
    DRAW,
    RECYCLE,
    *(
        Move(source, target)
        for source in (Place.WASTE, *TABLEAU_PLACES)
        for target in (HOME, *TABLEAU_PLACES)
        if target is not source
    ),
    *(Move(source, target) for source in FOUNDATION_PLACES.values() for target in TABLEAU_PLACES),
)
#: Each action in the notation: `d`, `r`, `w-f`, `w-t0` and so on.
SOLITAIRE_ACTIONS = tuple(map(str, ROUTES))
_NUMBERS = {route: action for action, route in enumerate(ROUTES)}


def action_of(move: Move) -> int:
    return _NUMBERS[Move(move.source, HOME if move.target.is_foundation else move.target)]


def legal_actions(view: View) -> dict[int, Move]:
    return {action_of(move): move for move in view.legal_moves}
