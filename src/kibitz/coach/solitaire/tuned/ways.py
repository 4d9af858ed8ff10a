"""The fair player's ways for aces-out and Klondike, as the engine's plain moves."""

from functools import lru_cache

from kibitz.coach.solitaire.engines import Odds, Way
from kibitz.coach.solitaire.tuned import fair_player
from kibitz.coach.solitaire.tuned.plans import carry_out
from kibitz.coach.solitaire.tuned.routine import homeward_move, routine_move
from kibitz.solitaire import Move, View
from kibitz.solitaire.unseen import imagined
from kibitz.solitaire.view import view_of


@lru_cache(maxsize=256)
def ways(view: View, seed: int) -> tuple[Way, ...]:
    if routine := routine_move(view):
        return (Way((routine.move,), odds_after(view, routine.move, seed), routine.reason),)
    found = tuple(
        Way(tuple(carry_out(imagined(view), way.steps)), Odds(way.chance, way.error))
        for way in fair_player.ways(view, seed)
    )
    return found or _homeward(view)


def odds_after(view: View, move: Move, seed: int) -> Odds:
    return Odds(*fair_player.odds_after(view, move, seed))


def _homeward(view: View) -> tuple[Way, ...]:
    """As far as the next card that can go home."""
    board, moves = imagined(view), []
    while step := homeward_move(view_of(board, view.score)):
        moves.append(step.move)
        board.apply(step.move)
        if step.move.target.is_foundation:
            return (Way(tuple(moves), Odds(0.0, 0.0), step.reason),)
    return ()
