"""The coach's commands in solitaire's line mode. The solver loads when one is first used."""

from typing import TYPE_CHECKING

from kibitz.cli.console import say_lines, warn
from kibitz.solitaire import words
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import say

if TYPE_CHECKING:
    from kibitz.coach import Review

_LIGHTS = {
    "winnable": "still winnable",
    "unwinnable": "lost; review finds the move that lost it",
    "unknown": "unknown",
}


def load_coach() -> None:
    from kibitz import coach

    coach.prepare(warn)


class CoachCommands:
    def __init__(self, table: SolitaireTable) -> None:
        self._table = table
        self.light_is_on = False
        self._last_review: tuple[object, Review] | None = None

    def hint(self, peek: bool = False) -> None:
        game = self._table.game
        if game.is_won:
            say("No hint: the game is won.")
            return
        load_coach()
        hint = self._table.hint(peek)
        if hint is None:
            say("No hint: no useful move is left. You can undo, restart, review, or type new.")
        else:
            say(f"Hint: {hint.move} ({words.describe(game.view(), hint.move)}). {hint.reason}")

    def switch_light(self, on: bool) -> None:
        if on:
            load_coach()
        self.light_is_on = on
        say(f"The light is {'on' if on else 'off'}.")
        self.show_light()

    def show_light(self) -> None:
        if self.light_is_on:
            say(f"Light: {_LIGHTS[self._table.light()]}.")

    def review(self) -> None:
        from kibitz import coach

        review = self._review()
        say_lines(coach.review_lines(self._table.game, review))
        if review.losing_move is not None:
            say(f"Type retry to play on from just before move {review.losing_move}.")
        if review.mistakes and self._table.store:
            say("Type drill to look for the better moves yourself.")

    def retry(self) -> None:
        review = self._review()
        self._table.retry(review)
        better = f" Try {review.better_move}." if review.better_move else ""
        say(f"Back to just before move {review.losing_move}.{better}")

    def _review(self) -> "Review":
        """A review has a time limit, so `retry` must use the very one that was shown."""
        game = self._table.game
        position = (game, game.moves)
        if self._last_review is None or self._last_review[0] != position:
            load_coach()
            self._last_review = position, self._table.review()
        return self._last_review[1]
