"""The application: what every screen shares, and the ways from one screen to another.

Screens are imported as they are opened, so the first one appears at once.
"""

import gc
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from kibitz.errors import SetupError
from kibitz.storage import Store
from kibitz.tui.drawing.card_art import CardArt
from kibitz.tui.drawing.palette import FELT, HIGH_CONTRAST, Palette
from kibitz.tui.drawing.suits import SuitFilter
from kibitz.tui.menu import Menu
from kibitz.tui.painted_screen import PaintedScreen
from kibitz.tui.preferences import Preferences
from kibitz.tui.wording import sentence

if TYPE_CHECKING:
    from kibitz.table.ninety_nine import NinetyNineTable
    from kibitz.table.solitaire import SolitaireTable

AnyTable: TypeAlias = "SolitaireTable | NinetyNineTable"
_WARNING_SECONDS = 15


class KibitzApp(App[None]):
    TITLE = "kibitz"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, store: Store, table: "AnyTable | None" = None) -> None:
        self.store = store
        self.preferences = Preferences.load(store)
        self._suit_filter = SuitFilter(self.preferences.letter_suits)
        super().__init__()
        self._first_table = table
        #: The latest table of each kind. Going back to it keeps its watchers, such as `--record`.
        self.tables: dict[str, Any] = {}
        for palette in (FELT, HIGH_CONTRAST):
            self.register_theme(palette.theme())
        # Assigning to `theme` would have every style sheet read twice before the first screen.
        self.set_reactive(App.theme, self.palette.name)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def palette(self) -> Palette:
        return HIGH_CONTRAST if self.preferences.high_contrast else FELT

    @property
    def art(self) -> CardArt:
        return CardArt(self.palette, self.preferences.four_colour, self.no_color)

    def get_default_screen(self) -> Screen[None]:
        return Menu()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Textual would answer NO_COLOR with shades of grey, which are colours all the same.
        return [self._suit_filter, *([_NO_COLOUR] if self.no_color else super().get_line_filters())]

    def on_mount(self) -> None:
        self.store.listen(self._warn)
        if self._first_table is not None:
            self.open_table(self._first_table)

    def on_ready(self) -> None:
        if not gc.isenabled():
            gc.freeze()  # What is loaded by now stays, so no later key waits while it is scanned.
            gc.enable()

    def prefer(self, name: str, value: object) -> None:
        """Change a setting, keep it, and show its effect at once."""
        self.preferences = self.preferences.changed(self.store, name, value)
        self.theme = self.palette.name
        if name == "letter_suits":
            self._suit_filter = SuitFilter(self.preferences.letter_suits)
        for screen in self.screen_stack:
            if isinstance(screen, PaintedScreen):
                screen.redraw()
                screen.canvas_widget.refresh()

    def open_table(self, table: AnyTable) -> None:
        """Put the table on top of the menu, in place of whatever was there."""
        self.tables[table.kind] = table
        for _ in self.screen_stack[1:]:
            self.pop_screen()
        self.push_screen(_screen_for(table))

    def saved_table(self, kind: str, game_id: int | None = None) -> AnyTable:
        """The suspended game of this kind, or the past game with this id."""
        if game_id is None and (suspended := self.store.suspended(kind)):
            game_id = suspended.id
        table: AnyTable | None = self.tables.get(kind)
        if table is None or table.id != game_id:
            table = _table_class(kind).resume(self.store, game_id)
        if table is None:
            raise SetupError("that game is no longer in the saves")
        return table

    def suspend_games(self) -> None:
        for table in self.tables.values():
            table.pause()

    def action_resume(self, kind: str) -> None:
        self.open_table(self.saved_table(kind))

    def action_new_solitaire(self, daily: bool = False) -> None:
        from kibitz.tui.solitaire.new_game import NewSolitaire

        self.push_screen(NewSolitaire(self, daily))

    def action_new_ninety_nine(self) -> None:
        from kibitz.tui.ninety_nine.new_game import NewNinetyNine

        self.push_screen(NewNinetyNine(self))

    def action_results(self) -> None:
        from kibitz.tui.results import ResultsScreen

        self.push_screen(ResultsScreen())

    def action_settings(self) -> None:
        from kibitz.tui.settings import Settings

        self.push_screen(Settings())

    def _warn(self, warning: str) -> None:
        self.notify(sentence(warning), severity="warning", timeout=_WARNING_SECONDS, markup=False)


_NO_COLOUR = NoColor()


def _table_class(kind: str) -> "type[AnyTable]":
    if kind == "solitaire":
        from kibitz.table.solitaire import SolitaireTable

        return SolitaireTable
    from kibitz.table.ninety_nine import NinetyNineTable

    return NinetyNineTable


def _screen_for(table: Any) -> Screen[None]:
    if table.kind == "solitaire":
        from kibitz.tui.solitaire.screen import SolitaireScreen

        return SolitaireScreen(table)
    from kibitz.tui.ninety_nine.screen import NinetyNineScreen

    return NinetyNineScreen(table)
