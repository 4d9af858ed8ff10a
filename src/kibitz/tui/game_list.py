"""A page that lists saved games, one of which is chosen."""

from collections.abc import Callable, Iterable
from datetime import date, datetime
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding
from textual.widgets import DataTable

from kibitz.errors import KibitzError
from kibitz.storage import GameSummary
from kibitz.table.base import Table
from kibitz.table.clock import clock_text
from kibitz.table.deals import describe_choice
from kibitz.tui.dialogs import Dialog
from kibitz.tui.drawing.canvas import printable, shorten
from kibitz.tui.wording import sentence

_COLUMNS = ("When", "Rules", "Game", "Result", "Score", "Moves", "Time", "Help")
#: The longest deal number fits whole.
_GAME_WIDTH = 25


class GameList(Dialog):
    DEFAULT_CSS = """
    GameList { background: $background; }
    GameList > #box { width: 100%; max-width: 110; height: 100%; }
    GameList #body { height: 1fr; }
    GameList DataTable { height: 1fr; min-height: 4; margin-top: 1; scrollbar-size: 1 1; }
    GameList DataTable:focus { background-tint: transparent; }
    GameList DataTable > .datatable--cursor {
        background: $surface; color: $primary; text-style: bold reverse;
    }
    """
    BINDINGS: ClassVar = [Binding("p", "play"), Binding("q,m", "close")]

    def __init__(self, heading: str) -> None:
        super().__init__(heading)
        self.games: list[GameSummary] = []
        self.listing: DataTable[Text] = DataTable(id="games", cursor_type="row", cell_padding=0)

    def add_games(self, games: Iterable[GameSummary]) -> None:
        if not self.listing.columns:
            self.listing.add_columns(*(f"{heading} " for heading in _COLUMNS))
        for game in games:
            cells = _cells(game)
            texts = (Text("\n".join(f"{printable(line)} " for line in cell)) for cell in cells)
            self.games.append(game)
            self.listing.add_row(*texts, height=max(map(len, cells)))

    def with_chosen(self, act: Callable[[Table], object]) -> None:
        if self.games and self.is_active:
            game = self.games[self.listing.cursor_row]
            try:
                act(self.app.tables.saved(game.kind, game.id))
            except KibitzError as error:
                self.say(sentence(error), is_refusal=True)

    def action_play(self) -> None:
        self.with_chosen(self.app.open_table)


def _cells(game: GameSummary) -> list[list[str]]:
    """The lines of each cell."""
    when = datetime.fromtimestamp(game.updated)
    choice = describe_choice(game.daily, game.grade)
    return [
        [when.strftime("%H:%M" if when.date() == date.today() else "%d %b")],
        [shorten(game.rules, 15)],
        [shorten(game.title, _GAME_WIDTH), *filter(None, [choice])],
        [game.status.replace("-", " ")],
        ["" if game.score is None else str(game.score)],
        [str(game.moves)],
        [clock_text(game.seconds)],
        [word for word, used in (("hint", game.hints), ("undo", game.undos)) if used],
    ]
