"""The next move. A hint follows a plan, so that taking hint after hint never goes in a circle."""

from threading import Event

from kibitz.coach.solitaire import reasons
from kibitz.coach.solitaire.budget import DEFAULT_MEMORY_MB, Budget
from kibitz.coach.solitaire.compiling import prepare
from kibitz.coach.solitaire.engines import engine_for
from kibitz.coach.solitaire.findings import Hint
from kibitz.solitaire import Solitaire

HINT_SECONDS = 1.5


def hint(
    game: Solitaire,
    *,
    peek: bool = False,
    seed: int = 0,
    timeout: float | None = HINT_SECONDS,
    memory_mb: int = DEFAULT_MEMORY_MB,
    cancel: Event | None = None,
) -> Hint | None:
    """The next move and why; None if the game is won or no useful move is left.

    Unless `peek` is set, it depends only on cards that the player has seen, and on `seed`.
    """
    prepare(rules=game.rules)
    engine, budget = engine_for(game.rules), Budget.starting_now(timeout, None, memory_mb, cancel)
    if game.is_won:
        return None
    game = game.copy()  # Judging a move lifts cards, which another thread must not see.
    if not peek:
        return engine.fair_hint(game, seed, budget)
    found = engine.winning_hint(game, budget.share_of_time(0.85))
    if isinstance(found, Hint):
        return found
    fallback = engine.fair_hint(game, seed, budget)
    return fallback and Hint(fallback.move, f"{reasons.NO_WIN[found]} " + fallback.reason)


def play_fair(game: Solitaire, *, seed: int = 0) -> Solitaire:
    """A copy of the game, played on as the fair hints would play it, with no undo, to its end."""
    prepare(rules=game.rules)
    engine, game = engine_for(game.rules), game.copy()
    while not game.is_won and (moves := engine.fair_moves(game.view(), seed)):
        for move in moves:
            game.push(move)
    return game
