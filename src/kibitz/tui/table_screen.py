"""What the screens of both games share."""

from typing import Generic, TypeVar

from kibitz.table.base import Table
from kibitz.tui.chrome import Notice
from kibitz.tui.painted_screen import PaintedScreen

T = TypeVar("T", bound=Table)
_HINT_DROPPED = Notice("You moved before the hint came. Press h for one about this position.")


class TableScreen(PaintedScreen, Generic[T]):
    """The game's clock runs only while its table is in front."""

    def __init__(self, table: T) -> None:
        super().__init__()
        self.table = table
        self.shows_structures = False

    def on_screen_resume(self) -> None:
        self.table.unpause()

    def on_screen_suspend(self) -> None:
        self.end_animation()
        self.table.pause()

    def action_structures(self) -> None:
        self.shows_structures = not self.shows_structures

    def action_give_up(self) -> None:
        from kibitz.tui.dialogs import GiveUp

        self.app.push_screen(GiveUp(self.table, then=self.action_leave))

    def drop_questions(self) -> None:
        """The position is new, so whatever the coach was asked about the last one is stale."""
        if "hint" in self.jobs:
            self.notice = _HINT_DROPPED
        self.jobs.cancel()
