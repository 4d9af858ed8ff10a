"""Boxes that open over a screen: pages to read, and forms of choices and typed fields."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, Static

from kibitz.errors import KibitzError
from kibitz.tui.background import BackgroundJobs
from kibitz.tui.chrome import Button
from kibitz.tui.wording import sentence

if TYPE_CHECKING:
    from kibitz.tui.app import KibitzApp

CLOSE = Button("Esc", "Close", "close")
CANCEL = Button("Esc", "Cancel", "close")
_LABEL_WIDTH = 18
_LONGEST_FIELD = 1_000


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
    app: "KibitzApp"

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.status = Static(id="status", markup=False)
        self.jobs = BackgroundJobs(self, self.say)

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = self.heading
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


class Choice(Widget, can_focus=True):
    """A row of options, of which one is chosen. `options` maps each to a line about it."""

    DEFAULT_CSS = "Choice { height: 1; } Choice:focus { background: $panel; }"
    BINDINGS: ClassVar = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    class Changed(Message):
        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, name: str, label: str, options: Mapping[str, str], value: str) -> None:
        super().__init__(name=name)
        self.label = label
        self.options = options
        self.value = value if value in options else next(iter(options))

    @property
    def about(self) -> str:
        return self.options[self.value]

    def render(self) -> Text:
        row = Text(
            f"{'▸' if self.has_focus else ' '} {self.label}".ljust(_LABEL_WIDTH), no_wrap=True
        )
        for option in self.options:
            is_chosen = option == self.value
            row.append(*((f"[{option}]", "bold reverse") if is_chosen else (f" {option} ", "")))
        return row

    def choose(self, option: str) -> None:
        self.value = option
        self.refresh()
        self.post_message(self.Changed(self))

    def action_step(self, by: int) -> None:
        options = list(self.options)
        self.choose(options[(options.index(self.value) + by) % len(options)])

    def on_click(self, event: events.Click) -> None:
        start = _LABEL_WIDTH
        for option in self.options:
            if 0 <= event.x - start < len(option) + 2:
                self.choose(option)
            start += len(option) + 2


class Field(Horizontal):
    """A label, and a line to type on."""

    DEFAULT_CSS = f"""
    Field {{ height: 1; }}
    Field:focus-within {{ background: $panel; }}
    Field > Static {{ width: {_LABEL_WIDTH + 1}; }}
    Field > Input, Field > Input:focus {{ width: 1fr; background: transparent; }}
    Field > Input > .input--cursor {{ text-style: reverse; color: $text; background: $panel; }}
    Field > Input > .input--selection {{ background: transparent; text-style: underline; }}
    Field > Input > .input--placeholder {{ color: $secondary; text-style: italic; }}
    """

    def __init__(self, label: str, about: str, value: str = "", empty: str = "") -> None:
        self.label, self.about = label, about
        self._caption = Static(f"  {label}")
        self.input = Input(value, empty, compact=True, max_length=_LONGEST_FIELD)
        super().__init__(self._caption, self.input)

    @property
    def value(self) -> str:
        return self.input.value.strip()

    def on_descendant_focus(self) -> None:
        self._caption.update(f"▸ {self.label}")

    def on_descendant_blur(self) -> None:
        self._caption.update(f"  {self.label}")


class Form(Dialog):
    """Up and down choose a row, left and right change it, and Enter accepts the whole."""

    DEFAULT_CSS = "Form #body { margin-top: 1; } Form #status { min-height: 2; margin: 1 2 0 2; }"
    BINDINGS: ClassVar = [
        Binding("up", "app.focus_previous", priority=True),
        Binding("down", "app.focus_next", priority=True),
        Binding("enter", "accept"),
    ]

    def accept(self) -> None:
        """Act on the choices. A `KibitzError` is shown, and the form stays open."""
        self.action_close()

    def action_accept(self) -> None:
        try:
            if self.is_active:
                self.accept()
        except KibitzError as error:
            self.say(sentence(error), is_refusal=True)

    def on_input_submitted(self) -> None:
        self.action_accept()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        row: Any = event.widget if isinstance(event.widget, Choice) else event.widget.parent
        self.say(row.about)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self.say(event.choice.about)
