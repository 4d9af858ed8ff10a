"""Results by rule set, and past games to review, play on or export."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import DataTable, Static

from kibitz.files import within, write_document
from kibitz.storage import Results
from kibitz.table.base import Table as GameTable
from kibitz.table.clock import clock_text
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.solitaire import SolitaireTable
from kibitz.tui.chrome import Button
from kibitz.tui.dialogs import CLOSE
from kibitz.tui.drawing.canvas import printable, shorten
from kibitz.tui.game_list import GameList
from kibitz.tui.ninety_nine.review import ReviewPage
from kibitz.tui.solitaire.review import ReviewScreen

#: Past games are fetched this many at a time, as the list is scrolled.
PAGE = 50
_TOTALS = ("Played", "Won", "Unaided", "Hints", "Undo", "Streak", "Best", "Time", "Score")


class ResultsScreen(GameList):
    BINDINGS: ClassVar = [
        Binding("v", "review"),
        Binding("e", "export"),
    ]
    BUTTONS: ClassVar = (
        Button("Enter", "Review", "review"),
        Button("p", "Play on", "play"),
        Button("e", "Export", "export"),
        CLOSE,
    )

    def __init__(self) -> None:
        super().__init__("Results")

    def contents(self) -> Iterable[Widget]:
        results = self.app.store.results()
        if not results:
            return [Static("\nNo games yet. Every game that you play will be here.")]
        return Static(_totals(results)), self.listing

    def on_mount(self) -> None:
        if self.listing.is_attached:
            self._fetch()
            self.say("Unaided: no hint or undo. Best (streak), Time and Score are records.")

    def _fetch(self) -> None:
        self.add_games(self.app.store.games(limit=PAGE, offset=len(self.games)))

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if event.cursor_row >= len(self.games) - PAGE // 2:
            self._fetch()

    def on_data_table_row_selected(self) -> None:
        self.action_review()

    def action_review(self) -> None:
        self.with_chosen(self._review)

    def action_export(self) -> None:
        self.with_chosen(self._export)

    def _review(self, table: GameTable) -> None:
        if isinstance(table, SolitaireTable):
            self.app.push_screen(ReviewScreen(table))
        elif isinstance(table, NinetyNineTable):
            self.app.push_screen(ReviewPage(table))

    def _export(self, table: GameTable) -> None:
        """Write the record in the current folder, never over a file that is there."""
        stem = f"kibitz-game-{table.id}"
        names = (Path(f"{stem}-{copy}.json" if copy > 1 else f"{stem}.json") for copy in count(1))
        with within("cannot export"):
            path = next(name for name in names if not name.exists()).absolute()
        write_document(path, table.record())
        self.say(printable(f"Exported to {path}"))


def _totals(results: Iterable[Results]) -> Table:
    table = Table(box=None, expand=True, padding=(0, 0, 0, 1))
    table.add_column("Rules", no_wrap=True)
    for heading in _TOTALS:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in results:
        helped = row.won_unaided, row.with_hints, row.with_undo
        scores = [f"{'$' * (kind == 'vegas')}{best}" for kind, best in row.best_scores.items()]
        table.add_row(
            Text(shorten(printable(row.rules), 14)),
            f"{row.played:,}",
            f"{row.won:,} ({row.won / max(row.played, 1):.0%})",
            *(f"{number:,}" for number in (*helped, row.streak, row.best_streak)),
            "-" if row.best_seconds is None else clock_text(row.best_seconds),
            " ".join(scores) or "-",
        )
    return table
