"""Solitaire by turns. A turn is a player's move, and the cards that go home by themselves after."""

from kibitz.solitaire import Change, Move, Solitaire


class Turns:
    def __init__(self, game: Solitaire) -> None:
        self._game = game
        #: What the latest turn, or the taking back of one, did to the piles.
        self.changes: list[Change] = []
        #: The moves, counted from 0, that the player did not make.
        self._automatic: set[int] = set()

    def play(self, moves: list[Move], sends_cards_home: bool = False) -> list[str]:
        """Make legal moves, and return all that were made as actions."""
        self.changes = []
        actions = [self.push(move) for move in moves]
        while sends_cards_home and (safe := self._game.safe_move()):
            actions.append(self.push(safe, is_automatic=True))
        return actions

    def push(self, move: Move | str, is_automatic: bool = False) -> str:
        at = self._game.moves_made
        made = self._game.push(move)
        self._automatic = {earlier for earlier in self._automatic if earlier < at}
        self._automatic.update([at] * is_automatic)
        self.changes += self._latest()
        return f"auto {made}" if is_automatic else str(made)

    def undo(self) -> Move:
        move = self._game.undo()
        self.changes = self._latest()
        while self._game.moves_made in self._automatic:
            move = self._game.undo()
            self.changes += self._latest()
        return move

    def redo(self) -> Move:
        move = self._game.redo()
        self.changes = self._latest()
        while self._game.moves_made in self._automatic:
            self._game.redo()
            self.changes += self._latest()
        return move

    def rewind(self, moves_kept: int) -> None:
        self._game.rewind(moves_kept)
        self.changes = []

    def _latest(self) -> list[Change]:
        return [self._game.last_change] if self._game.last_change else []
