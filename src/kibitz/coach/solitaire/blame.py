"""Whether a losing move was a mistake or bad luck, judged by what the player could see."""

from collections import Counter
from math import sqrt

from kibitz.cards.shuffle import SplitMix64, shuffle
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.engines import engine_for
from kibitz.coach.solitaire.findings import Blame, Verdict
from kibitz.coach.solitaire.solver import solve_board
from kibitz.solitaire import Move, Solitaire, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.unseen import imagined, is_all_known, unseen_cards

GUESSES = 100
_STATES_FOR_THE_HINT = 300_000


def better_move(game: Solitaire, played: Move, winning: Move, budget: Budget) -> Move:
    """The fair hint if it keeps the win, as the player could have found that; else `winning`."""
    hinted = engine_for(game.rules).fair_hint(game, 0, budget)
    if hinted is None or hinted.move in (played, winning):
        return winning
    board = game.board.copy()
    board.apply(hinted.move)
    verdict = solve_board(board, budget.with_states(_STATES_FOR_THE_HINT)).verdict
    return hinted.move if verdict is Verdict.WINNABLE else winning


def judge(view: View, played: Move, better: Move) -> tuple[Blame, str]:
    """A mistake is a move that does clearly worse over the ways the unseen cards might lie."""
    guess, random = unseen_cards(view), SplitMix64(0)
    if is_all_known(view):
        return Blame.MISTAKE, "It was a mistake: you could tell where every card was."
    wins: Counter[tuple[bool, bool]] = Counter()
    for _ in range(GUESSES):
        shuffle(guess, random)
        wins[_wins(imagined(view, guess), played), _wins(imagined(view, guess), better)] += 1
    both, only_played, only_better = wins[True, True], wins[True, False], wins[False, True]
    counts = (
        f"of {GUESSES} ways that the unseen cards might lie, the coach won {both + only_played} "
        f"after your move and {both + only_better} after the other"
    )
    if not both + only_played + only_better:
        return Blame.BAD_LUCK, (
            f"It may have been bad luck. The coach tried {GUESSES} ways that the unseen cards "
            "might lie, and found no quick win after either move."
        )
    # Two standard errors of the difference, and never less than five games in the hundred.
    if only_better - only_played >= max(5, 2 * sqrt(only_better + only_played)):
        return Blame.MISTAKE, f"It was a mistake: {counts}."
    return Blame.BAD_LUCK, f"It was bad luck, as nothing seen clearly spoke against it: {counts}."


def _wins(board: Board, move: Move) -> bool:
    board.apply(move)
    return engine_for(board.rules).quick_verdict(board) is Verdict.WINNABLE
