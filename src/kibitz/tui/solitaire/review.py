"""Steps through a game of solitaire, and marks the move that lost it."""

from typing import ClassVar

from textual.geometry import Region

from kibitz.coach import Review
from kibitz.errors import IllegalMoveError
from kibitz.solitaire import View, words
from kibitz.table.coaching import Coaching
from kibitz.table.solitaire import SolitaireTable
from kibitz.tui import chrome
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.dialogs import Page
from kibitz.tui.drawing.canvas import Canvas, Ink
from kibitz.tui.drawing.card_art import Mark
from kibitz.tui.painted_screen import COMMON_KEYS, PaintedScreen, bindings
from kibitz.tui.solitaire import captions
from kibitz.tui.solitaire.geometry import Geometry
from kibitz.tui.solitaire.picture import Marks, Picture
from kibitz.tui.wording import sentence

_STEPS = (Button("←", "Back", "step(-1)"), Button("→", "Forward", "step(1)"))
_LOSING = (Button("x", "Losing move", "losing"), Button("b", "Better move", "better"))
_LEAVING = (Button("Enter", "Play on", "play_on"), Button("Esc", "Close", "leave"))
#: By verdict. The bar's height tells as much as its colour.
_BARS = {"winnable": ("▆", "good"), "unwinnable": ("▂", "bad"), "unknown": ("·", "gold")}
_HELP = """\
←, →         One move back or forward. Page Up and Page Down go ten.
Home, End    The deal; the last position. Or click on the bar.
x            The move that lost the game.
b            Show a better move in its place.
Enter        Play on from the position shown.

The bar is tall where the game could still be won, low where the coach proved
that it could not, and dotted where it could not decide."""


class ReviewScreen(PaintedScreen):
    BINDINGS: ClassVar = bindings(
        {
            **COMMON_KEYS,
            **{"left": "step(-1)", "right,space": "step(1)"},
            **{"pageup": "step(-10)", "pagedown": "step(10)"},
            **{"home": "seek(0)", "end": "seek(None)"},
            **{"x": "losing", "b": "better", "enter": "play_on", "v": "leave"},
        }
    )

    def __init__(self, table: SolitaireTable) -> None:
        super().__init__()
        self.table = table
        self.moves = table.game.moves
        #: A copy, which stepping undoes and redoes.
        self.game = table.game.copy()
        self.review: Review | None = None
        self._shows_better = False

    def on_mount(self) -> None:
        question = Coaching(self.table).review()
        self.jobs.ask_coach(
            "review", question.think, lambda review: self._show(question.note_shown(review))
        )

    def _show(self, review: Review) -> None:
        self.review = review
        if review.losing_move and self.game.moves_made == len(self.moves):
            self.action_losing()
        self.say(sentence(review.summary), "gold")

    @property
    def _is_at_losing_move(self) -> bool:
        return self.review is not None and self.review.losing_move == self.game.moves_made + 1

    def paint(self, canvas: Canvas) -> None:
        palette, view, at = self.app.palette, self.game.view(), self.game.moves_made
        light = captions.LIGHTS[self.review.timeline[at] if self.review else None]
        facts = [light] if self.review or self.jobs else []
        facts.append((f"After {at} of {len(self.moves)} moves", "text"))
        captions.heading(canvas, palette, self.table, facts, "Review")
        marks, notice = self._next_move(view)
        row = [*_STEPS, *(_LOSING if self.review and self.review.losing_move else ()), *_LEAVING]
        room = chrome.footer(canvas, palette, self.notice or notice, row)
        room, bar = room.split_horizontal(max(room.height - 1, 0))
        geometry = Geometry(view, room, canvas.region.height, self.app.preferences.left_handed)
        Picture(canvas, geometry, self.app.art, view).paint(marks)
        self._paint_timeline(canvas, bar.shrink((0, 3, 0, 3)))

    def _next_move(self, view: View) -> tuple[Marks, Notice]:
        review, at = self.review, self.game.moves_made
        if at == len(self.moves):
            thinking = "The coach is looking for where it turned…" if self.jobs else ""
            return Marks(), Notice(sentence(review.summary) if review else thinking)
        played = words.describe(view, self.moves[at], str)
        if review is None or not self._is_at_losing_move:
            return Marks.of(self.moves[at]), Notice(f"Move {at + 1}: {played}.")
        if self._shows_better and review.better_move:
            better = words.describe(view, review.better_move, str)
            return Marks.of(review.better_move), Notice(f"Better: {better}.", "good")
        blame = f" ({review.blame.replace('-', ' ').replace('_', ' ')})" if review.blame else ""
        lost = Notice(f"× Move {at + 1} lost the game{blame}: {played}.", "bad")
        return Marks.of(self.moves[at], Mark.BLUNDER), lost

    def _paint_timeline(self, canvas: Canvas, bar: Region) -> None:
        palette, last = self.app.palette, len(self.moves)

        def column(position: int) -> int:
            return bar.x + position * (bar.width - 1) // max(last, 1)

        for x in range(bar.x, bar.right):
            position = round((x - bar.x) * last / max(bar.width - 1, 1))
            sign, tone = _BARS[self.review.timeline[position]] if self.review else ("─", "faint")
            canvas.write(x, bar.y, sign, Ink(getattr(palette, tone)))
            canvas.link(Region(x, bar.y, 1, 1), f"seek({position})")
        if self.review and self.review.losing_move:
            ink = Ink(palette.bad, palette.bar, bold=True, reverse=True)
            canvas.write(column(self.review.losing_move), bar.y, "×", ink)
        canvas.write(column(self.game.moves_made), bar.y, "◆", Ink(palette.gold, palette.bar))

    def action_seek(self, position: int | None) -> None:
        position = len(self.moves) if position is None else min(max(position, 0), len(self.moves))
        self._shows_better = False
        self.game.rewind(position)
        while self.game.moves_made < position:
            self.game.redo()

    def action_step(self, by: int) -> None:
        self.action_seek(self.game.moves_made + by)

    def action_losing(self) -> None:
        if self.review is None or self.review.losing_move is None:
            raise IllegalMoveError("no move is known to have lost this game", "nothing-to-retry")
        self.action_seek(self.review.losing_move - 1)

    def action_better(self) -> None:
        was_shown = self._shows_better
        self.action_losing()
        self._shows_better = not was_shown

    def action_play_on(self) -> None:
        if self.review and self._is_at_losing_move:
            self.table.retry(self.review)
        else:
            self.table.rewind(self.game.moves_made)
        self.app.open_table(self.table)

    def action_help(self) -> None:
        self.app.push_screen(Page("Review", _HELP))
