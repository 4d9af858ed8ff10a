"""What the screens of both games share."""

from typing import Generic, TypeVar

from kibitz.table.base import Table
from kibitz.tui.painted_screen import PaintedScreen

T = TypeVar("T", bound=Table)


class TableScreen(PaintedScreen, Generic[T]):
    """The game's clock runs only while its table is in front."""

    def __init__(self, table: T) -> None:
        super().__init__()
        self.table = table
        self.shows_structures = False

    def on_screen_resume(self) -> None:
        self.table.unpause()

    def on_screen_suspend(self) -> None:
        self.stop_animation()
        self.table.pause()

    def action_structures(self) -> None:
        self.shows_structures = not self.shows_structures
