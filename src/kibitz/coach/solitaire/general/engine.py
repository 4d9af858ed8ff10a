"""The `Engine` for any variant."""

from math import log

from kibitz.coach.solitaire.general.clearing import Clearing
from kibitz.coach.solitaire.general.fair_player import chance, odds_after, ways
from kibitz.coach.solitaire.general.portfolio import solve
from kibitz.coach.solitaire.general.searches import Search
from kibitz.coach.solitaire.general.weights import weights_for
from kibitz.solitaire import Solitaire

__all__ = [
    "POOL",
    "REVIEW_STATES",
    "chance",
    "ease",
    "odds_after",
    "solve",
    "ways",
]
POOL = 6
REVIEW_STATES = 12_000_000
_TRIES, _STATES_A_TRY = 4, 40_000


def ease(game: Solitaire) -> float:
    """How soon a few short and careless searches win it, or else how far they get."""
    effort = 0.0
    for attempt in range(_TRIES):
        search = Search(game.board, weights_for(game.variant), 2**24, noise=8 + attempt)
        search.advance(_STATES_A_TRY)
        effort += log(search.states) + search.fewest_left / 10
    return -effort


def exercise() -> None:
    game = Solitaire("freecell", deal=1)
    search = Search(game.board, weights_for(game.variant), 2**22)
    search.advance(1)
    search.grow()
    list(search.best_moves(game.board))
    clearing = Clearing(Solitaire("golf", deal=1).board, 2**22)
    clearing.advance(1)
    clearing.grow()
