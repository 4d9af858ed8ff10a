"""A person's game of solitaire. Every change goes through here, so none goes unrecorded."""

from collections.abc import Callable

from kibitz.errors import IllegalMoveError
from kibitz.solitaire import Move, Solitaire


class SolitaireTable:
    def __init__(self, game: Solitaire) -> None:
        self.game = game
        #: Each is called after every change, before the front end shows it.
        self.watchers: list[Callable[[], object]] = []

    def play(self, move: Move | str) -> Move:
        return self._changed(self.game.push(move))

    def undo(self) -> Move:
        return self._changed(self.game.undo())

    def redo(self) -> Move:
        return self._changed(self.game.redo())

    def rewind(self, moves_kept: int = 0) -> None:
        """Restart, or go back to the point that a review names."""
        self.game.rewind(moves_kept)
        self._notify()

    def finish(self) -> list[Move]:
        moves = self.game.finishing_moves()
        if moves is None:
            raise IllegalMoveError(
                "the game is already won"
                if self.game.is_won
                else "finish works once every tableau card is face up and the rest can go home",
                "cannot-finish",
            )
        for move in moves:
            self.play(move)
        return moves

    def new(self, game: Solitaire | None = None) -> None:
        """Start another game; by default a random deal with the same settings."""
        self.game = game or Solitaire(self.game.rules, score=self.game.scoring.name)
        self._notify()

    def _changed(self, move: Move) -> Move:
        self._notify()
        return move

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()
