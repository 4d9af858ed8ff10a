"""A draw says little by itself, so a plan that starts with draws is told by what they are for."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from kibitz.coach.solitaire.findings import Aim
from kibitz.solitaire import DRAW, RECYCLE, Move, words
from kibitz.solitaire.board import Board
from kibitz.solitaire.view import view_of

_TIMES = {1: "once", 2: "twice"}


def is_turn(move: Move) -> bool:
    return move in (DRAW, RECYCLE)


def aim_of(board: Board, plan: Sequence[Move]) -> Aim | None:
    turns = list(takewhile(is_turn, plan))
    if not 0 < len(turns) < len(plan):
        return None
    trial, move = board.copy(), plan[len(turns)]
    for turn in turns:
        trial.apply(turn)
    steps = [_turning(board, turn, len(list(same))) for turn, same in groupby(turns)]
    play = words.instruction(view_of(trial), move)
    return Aim(len(turns), move, trial.leading_card(move), f"{', '.join(steps)} and " + play)


def told(board: Board, plan: Sequence[Move]) -> str:
    """The start of a plan as an instruction."""
    aim = aim_of(board, plan)
    return aim.words if aim else words.instruction(view_of(board), plan[0])


def _turning(board: Board, turn: Move, times: int) -> str:
    if turn == RECYCLE:
        return "recycle"
    verb = "draw" if board.variant.draws_to_waste else "deal"
    return f"{verb} {_TIMES.get(times, f'{times} times')}"
