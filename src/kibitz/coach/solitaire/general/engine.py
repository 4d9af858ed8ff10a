"""The `Engine` for any variant."""

from math import log

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.general.hints import fair_hint, fair_moves, winning_hint
from kibitz.coach.solitaire.general.portfolio import decide, solve
from kibitz.coach.solitaire.general.searches import Search
from kibitz.coach.solitaire.general.weights import weights_for
from kibitz.solitaire import Solitaire
from kibitz.solitaire.board import Board

__all__ = ["POOL", "ease", "fair_hint", "fair_moves", "solve", "verdict", "winning_hint"]
POOL = 6
_TRIES, _STATES_A_TRY = 4, 40_000


def verdict(board: Board, budget: Budget) -> Verdict:
    return decide(board, budget).verdict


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
    list(search.best_moves())
