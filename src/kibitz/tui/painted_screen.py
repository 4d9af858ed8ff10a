"""A screen that is painted whole after every key or click, and sends only the rows that changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, ClassVar

from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from kibitz.errors import KibitzError
from kibitz.tui.background import BackgroundJobs
from kibitz.tui.chrome import Notice
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.wording import sentence

if TYPE_CHECKING:
    from kibitz.tui.app import KibitzApp

FRAME_SECONDS = 1 / 30
COMMON_KEYS = {
    **dict.fromkeys(("?", "f1"), "help"),
    **dict.fromkeys(("m", "escape"), "leave"),
    "o": "app.settings",
    "q": "app.quit",
}


class CanvasWidget(Widget):
    """Shows a canvas."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "CanvasWidget { width: 100%; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self.canvas = Canvas(Size(0, 0), "")

    def show(self, canvas: Canvas) -> None:
        before, self.canvas = self.canvas, canvas
        if before.region != canvas.region:
            self.refresh()
            return
        pairs = enumerate(zip(before.rows, canvas.rows, strict=True))
        changed = [Region(0, y, canvas.region.width, 1) for y, (old, new) in pairs if old != new]
        if changed:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        # Just after a resize the canvas is of the old size, until the screen paints again.
        line = self.canvas.strip(y) if y < len(self.canvas.rows) else Strip([], 0)
        return line.adjust_cell_length(self.size.width, Style.null())


class PaintedScreen(Screen[None]):
    """Subclasses give `KEYS`, `paint` and their actions. A key and its button run one action."""

    KEYS: ClassVar[Mapping[str, str]] = {}
    app: "KibitzApp"

    def __init__(self) -> None:
        super().__init__()
        self.canvas_widget = CanvasWidget()
        self.jobs = BackgroundJobs(self, self.say)
        #: What to tell the player, until the next key or click.
        self.notice: Notice | None = None
        self._animation: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self.canvas_widget

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def blank(self) -> Canvas:
        return Canvas(self.app.size, self.app.palette.felt)

    def redraw(self) -> None:
        """Show things as they stand. A running animation will, when it ends."""
        if self._animation is None and self.is_current:
            canvas = self.blank()
            self.paint(canvas)
            self.canvas_widget.show(canvas)

    def say(self, text: str, tone: str = "text") -> None:
        self.notice = Notice(text, tone)
        self.redraw()

    def play_animation(self, frames: Iterator[Canvas]) -> None:
        """Animate a change that is already made, so that cutting the animation short loses nothing."""

        def show_next() -> None:
            frame = next(frames, None)
            if frame is None:
                self.stop_animation()
                self.redraw()
            else:
                self.canvas_widget.show(frame)

        self.stop_animation()
        if self.app.preferences.animations:
            self._animation = self.set_interval(FRAME_SECONDS, show_next)
            show_next()

    def stop_animation(self) -> None:
        if self._animation is not None:
            self._animation.stop()
            self._animation = None

    @contextmanager
    def responding(self) -> Iterator[None]:
        """Wraps the answer to one key or click. A refusal becomes the notice."""
        self.stop_animation()
        self.notice = None
        try:
            yield
        except KibitzError as error:
            self.notice = Notice(sentence(error), "bad")
        self.redraw()

    async def perform(self, action: str) -> None:
        with self.responding():
            await self.run_action(action)

    async def on_key(self, event: events.Key) -> None:
        if not self.is_active:  # Typed ahead, for the screen that an earlier key opened.
            event.stop()
            self.app.screen.post_message(events.Key(event.key, event.character))
            return
        key = (event.character if event.is_printable else None) or event.key
        if action := self.KEYS.get(key) or self.KEYS.get(key.lower()):
            event.stop()
            await self.perform(action)

    async def on_click(self, event: events.Click) -> None:
        if event.button == 1 and self.is_active:
            await self.clicked(event.screen_offset, is_repeat=event.chain > 1)

    async def clicked(self, point: Offset, is_repeat: bool) -> None:
        if action := self.canvas_widget.canvas.action_at(point):
            await self.perform(action)

    def on_resize(self) -> None:
        self.stop_animation()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        self.jobs.cancel()

    def action_nothing(self) -> None:
        """A click on a panel only puts the notice away."""

    def action_leave(self) -> None:
        self.app.pop_screen()
