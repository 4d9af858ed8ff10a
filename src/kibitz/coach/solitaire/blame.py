"""What would have been better than a losing move, and whether the player could have known."""

from typing import NamedTuple

from kibitz.coach.solitaire import judge
from kibitz.coach.solitaire.aims import aim_of, is_turn
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.engines import Odds, Way, engine_for
from kibitz.coach.solitaire.findings import Line, Mistake
from kibitz.coach.solitaire.mistakes import mistake_in
from kibitz.coach.solitaire.planning import CERTAIN, fair_plan
from kibitz.coach.solitaire.solver import solve_board
from kibitz.coach.solitaire.wording import percent
from kibitz.solitaire import Move, Solitaire
from kibitz.solitaire.unseen import is_all_known, unseen_cards

_STATES_FOR_A_LINE = 200_000


class Finding(NamedTuple):
    #: A win from just before the losing move.
    line: Line
    #: Whether the cards seen spoke for the start of that line.
    was_in_sight: bool
    mistake: Mistake | None
    grounds: str


def judge_losing_move(before: Solitaire, played: Move, win: Line, budget: Budget) -> Finding:
    if is_all_known(before.view()):
        return _with_every_card_known(before, played, win, budget)
    best, odds = judge.weigh(before, [played], budget)
    mistake = None if budget.is_over else mistake_in(before, played, best, odds)
    line = _fair_win(before, played, best, odds, budget)
    if line:
        return Finding(line, True, mistake, _grounds(played, best, odds, mistake))
    line = _shortened(before, win, budget)
    aim = aim_of(before.board, line)
    start = line[: aim.turns + 1] if aim else line[:1]
    is_seen = not aim or aim.card not in unseen_cards(before.view())
    is_no_worse = judge.weigh(before, judge.as_far_as_seen(before, start), budget)[1] > odds
    return Finding(line, is_seen and is_no_worse, mistake, _grounds(played, best, odds, mistake))


def _with_every_card_known(before: Solitaire, played: Move, win: Line, budget: Budget) -> Finding:
    hinted = fair_plan(before, judge.SEED, budget)
    if hinted and hinted.moves[0] == played:
        grounds = "It was no mistake: the win was too deep for the hint, which chose the same."
        return Finding(_shortened(before, win, budget), True, None, grounds)
    line = hinted.moves if hinted and hinted.odds == CERTAIN else _shortened(before, win, budget)
    mistake = mistake_in(before, played, Way(line, CERTAIN), judge.LOST)
    # A hint's plan stops where the rest can go straight home.
    line = (*line, *(before.replayed([*before.moves, *line]).finishing_moves() or ()))
    return Finding(line, True, mistake, "It was a mistake: you could tell where every card was.")


def _fair_win(
    before: Solitaire, played: Move, best: Way | None, odds: Odds, budget: Budget
) -> Line:
    """A win that starts with a way that the judge rates above the move, if one does."""
    ways = engine_for(before.rules).ways(before.view(), judge.SEED)
    for way in dict.fromkeys(filter(None, [best, *ways])):
        # A bare draw only puts the choice off.
        if way.moves[0] != played and way.odds > odds and not all(map(is_turn, way.moves)):
            board = before.board.copy()
            for move in way.moves:
                board.apply(move)
            rest = solve_board(board, budget.with_states(_STATES_FOR_A_LINE), shorten=True).moves
            if rest:
                return (*way.moves, *rest)
    return ()


def _shortened(before: Solitaire, win: Line, budget: Budget) -> Line:
    """The same search finds the same win again, unless time has run out."""
    return solve_board(before.board, budget, shorten=True).moves or win


def _grounds(played: Move, best: Way | None, odds: Odds, mistake: Mistake | None) -> str:
    if best is None or best.moves[0] == played:
        return "It was bad luck: by the cards that you had seen, no move was better."
    ours, hinted = percent(min(odds.chance, best.odds.chance)), percent(best.odds.chance)
    chances = f"your move won {ours} of games and the hint {hinted}"
    if mistake:
        return f"It was a mistake: by the cards that you had seen, {chances}."
    return f"It was bad luck, as nothing seen clearly spoke against it: {chances}."
