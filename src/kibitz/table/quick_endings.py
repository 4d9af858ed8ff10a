"""The checks for a dead end and a sure finish, with a limit on their time.

In a large game of one's own they can take many seconds. Past the limit, neither is proved.
"""

from contextlib import suppress
from time import thread_time

from kibitz.solitaire import Move, Solitaire, endings
from kibitz.solitaire.board import Board
from kibitz.solitaire.transfers import Transfer

#: Of this thread's own work, so that a busy computer gives the same answers.
MOST_SECONDS = 0.5


class _OutOfTimeError(Exception):
    pass


class _TimedBoard(Board):
    """A copy on which no move can be made after the deadline."""

    def __init__(self, board: Board, deadline: float) -> None:
        vars(self).update(vars(Board.copy(board)))
        self._deadline = deadline

    def copy(self) -> Board:
        return _TimedBoard(self, self._deadline)

    def apply(self, move: Move) -> tuple[Transfer, ...]:
        if thread_time() >= self._deadline:
            raise _OutOfTimeError
        return super().apply(move)


def is_dead_end(game: Solitaire) -> bool:
    with suppress(_OutOfTimeError):
        return endings.is_dead_end(_timed(game))
    return False


def finishing_moves(game: Solitaire) -> list[Move] | None:
    with suppress(_OutOfTimeError):
        return endings.finishing_moves(_timed(game))
    return None


def _timed(game: Solitaire) -> Board:
    return _TimedBoard(game.board, thread_time() + MOST_SECONDS)
