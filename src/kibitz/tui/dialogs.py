"""Boxes that open over a screen: pages to read, and questions."""

from collections.abc import Callable, Iterable
from typing import ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from kibitz.errors import IllegalMoveError
from kibitz.table.base import Table
from kibitz.tui.background import BackgroundJobs
from kibitz.tui.base_app import BaseApp
from kibitz.tui.chrome import Button

CLOSE = Button("Esc", "Close", "close")
CANCEL = Button("Esc", "Cancel", "close")


class KeyButton(Static):
    """Names a key, and does the same when clicked."""

    DEFAULT_CSS = "KeyButton { width: auto; margin: 0 1; padding: 0 1; background: $panel; }"

    def __init__(self, button: Button) -> None:
        super().__init__(Text.assemble((button.key, "bold"), f" {button.label}"))
        self.button = button

    async def on_click(self) -> None:
        await self.screen.run_action(self.button.action)


class Dialog(ModalScreen[None]):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: transparent; }
    Dialog > #box {
        width: 78; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $accent;
        border-title-color: $primary; border-title-style: bold;
    }
    Dialog #body { height: auto; max-height: 100%; scrollbar-size-vertical: 1; }
    Dialog #foot { dock: bottom; height: auto; }
    Dialog #status { min-height: 1; color: $secondary; }
    Dialog #status.refusal { color: $error; text-style: bold; }
    Dialog #buttons { height: 1; align-horizontal: center; }
    """
    BINDINGS: ClassVar = [Binding("escape", "close")]
    BUTTONS: ClassVar[tuple[Button, ...]] = (CLOSE,)
    app: BaseApp

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.status = Static(id="status", markup=False)
        self.jobs = BackgroundJobs(self, self.say)

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Text(self.heading)
            with VerticalScroll(id="body", can_focus=isinstance(self, Page)):
                yield from self.contents()
            with Vertical(id="foot"):
                yield self.status
                yield Horizontal(*map(KeyButton, self.BUTTONS), id="buttons")

    def contents(self) -> Iterable[Widget]:
        raise NotImplementedError

    def say(self, text: str, is_refusal: bool = False) -> None:
        self.status.update(text)
        self.status.set_class(is_refusal, "refusal")

    def action_close(self) -> None:
        self.jobs.cancel()
        if self.is_active:
            self.dismiss()

    def on_unmount(self) -> None:
        self.jobs.cancel()


class Page(Dialog):
    """Text that scrolls."""

    BINDINGS: ClassVar = [Binding("q,question_mark,enter", "close")]
    BUTTONS: ClassVar = (Button("↑↓", "Scroll", "next_page"), CLOSE)

    def __init__(self, heading: str, text: RenderableType, from_end: bool = False) -> None:
        super().__init__(heading)
        self.words = Static(text, markup=False)
        self._from_end = from_end

    def contents(self) -> Iterable[Widget]:
        return [self.words]

    def on_mount(self) -> None:
        if self._from_end:
            self.query_one("#body").scroll_end(animate=False)

    def action_next_page(self) -> None:
        self.query_one("#body").scroll_page_down(animate=False)


class GiveUp(Dialog):
    """The only way to give a game up. It takes a key of its own, so no stray Enter can."""

    DEFAULT_CSS = "GiveUp > #box { width: 60; } GiveUp #body { margin: 1 1 0 1; }"
    BINDINGS: ClassVar = [Binding("y,Y", "give_up"), Binding("n,N", "close")]
    BUTTONS: ClassVar = (Button("y", "Give up", "give_up"), Button("Esc", "Keep it", "close"))

    def __init__(self, table: Table, then: Callable[[], object]) -> None:
        if table.is_over:
            raise IllegalMoveError("this game is over already", "game-over")
        super().__init__("Give up this game?")
        self._table, self._then = table, then

    def contents(self) -> Iterable[Widget]:
        return [Static("You need not: a new game leaves this one to go on with later.")]

    def action_give_up(self) -> None:
        if self.is_active:
            self._table.give_up()
            self.action_close()
            self._then()
