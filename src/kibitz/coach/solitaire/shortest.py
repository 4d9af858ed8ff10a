"""Spends a budget on making a win short, and on proving that no win is shorter."""

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.engines import TUNED, engine_name
from kibitz.coach.solitaire.findings import Line, length
from kibitz.coach.solitaire.general import short_wins
from kibitz.solitaire.board import Board

#: A position near the end is proved within this, so there is no need to look further.
_QUICK_PROOF = 50_000


def shortest_win(board: Board, win: Line, budget: Budget) -> tuple[Line, bool]:
    """The win, and whether it is proved."""
    quickly = budget.with_states(min(budget.states, _QUICK_PROOF))
    win, is_proved = short_wins.shortest_win(board, win, quickly)
    if is_proved:
        return win, True
    shorter_win = short_wins.shorter_win
    if engine_name(board.rules) == TUNED and board.variant.lift == "run":
        from kibitz.coach.solitaire.tuned.short_wins import shorter_win
    half = budget.with_states(budget.states / 2)
    win = min(win, shorter_win(board, win, half.share_of_time(0.7)), key=length)
    return short_wins.shortest_win(board, win, half)
