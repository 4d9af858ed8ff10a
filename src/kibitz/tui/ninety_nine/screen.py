"""The Ninety-Nine table."""

from typing import TYPE_CHECKING, ClassVar

from textual.geometry import Region
from textual.timer import Timer

from kibitz.errors import AmbiguousMoveError, IllegalMoveError
from kibitz.ninety_nine import Move, View
from kibitz.ninety_nine.diagram import structures
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.tui import chrome, structures_panel
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.drawing.card_art import HUGE, LARGE, SMALL
from kibitz.tui.ninety_nine import captions
from kibitz.tui.ninety_nine.panels import HAND_KEYS, Hand, paint_hand, paint_log
from kibitz.tui.ninety_nine.ring import Ring
from kibitz.tui.painted_screen import bindings
from kibitz.tui.table_screen import TABLE_KEYS, TableScreen

if TYPE_CHECKING:
    from kibitz.coach.ninety_nine import Hint

_TALL = 28
_NARROWEST_WITH_LOG, _WIDEST_LOG = 76, 30


class NinetyNineScreen(TableScreen[NinetyNineTable]):
    BINDINGS: ClassVar = bindings(
        {
            **TABLE_KEYS,
            **{button.key: button.action for button in captions.BUTTONS},
            **{key: f"number({at})" for at, key in enumerate(HAND_KEYS)},
            **{"left": "step(-1)", "right": "step(1)", "enter,space": "enter", "escape": "escape"},
        }
    )

    def __init__(self, table: NinetyNineTable) -> None:
        super().__init__(table)
        #: Among people who share the keyboard: the one to play has asked to see their hand.
        self._is_revealed = False
        self._chosen: int | None = None
        #: The ways to play a card whose amount must be announced.
        self._amounts: list[Move] = []
        self._hint: Hint | None = None
        self._bot_timer: Timer | None = None

    @property
    def view(self) -> View:
        """What may be on the screen. Between the turns of several people, that is no hand."""
        people, match = self.table.people, self.table.match
        if len(people) == 1:
            return match.view(people[0])
        loser = match.round.loser
        is_shown = self._is_revealed or (loser is not None and loser.name in people)
        return match.view(self.table.to_play if is_shown else None)

    def paint(self, canvas: Canvas) -> None:
        palette, view, height = self.app.palette, self.view, canvas.region.height
        facts = [(f"Deck {view.deck_size}", "text")]
        chrome.heading(canvas, palette, captions.title(self.table), facts)
        room = chrome.footer(canvas, palette, self.notice or self._prompt(view), captions.BUTTONS)
        # Spare rows, so that the table holds still as the notice grows and shrinks.
        room = room.intersection(Region(0, 0, room.width, height - 3 - (height >= _TALL)))
        if self.shows_structures:
            room, panel = structures_panel.split(room)
            ring = self._paint_table(canvas, room, view)
            self.paint_structures(canvas, ring if panel == room else panel, structures(view))
        else:
            self._paint_table(canvas, self._paint_log(canvas, room, view), view)

    def _paint_log(self, canvas: Canvas, room: Region, view: View) -> Region:
        """Returns the room that is left."""
        if room.width >= _NARROWEST_WITH_LOG:
            width = min(room.width * 3 // 10, _WIDEST_LOG)
            if self.app.preferences.left_handed:
                log, room = room.split_vertical(width)
            else:
                room, log = room.split_vertical(-width)
            paint_log(canvas, self.app.art, log, view)
        return room

    def _paint_table(self, canvas: Canvas, room: Region, view: View) -> Region:
        """The ring above the hand. Returns the ring's part of the room."""
        art, height, seats = self.app.art, canvas.region.height, captions.seats(self.table)
        size = HUGE if height >= 44 else LARGE if height >= 32 else SMALL
        above, below = room.split_horizontal(max(room.height - size.height - 2, 0))
        margin = (int(height >= _TALL), 1, 0, 1)
        Ring(above.shrink(margin), len(seats.names)).paint(canvas, art, view, seats)
        if set(self.table.people) & set(view.players):
            chances = {each.move: each.loss for each in self._hint.chances} if self._hint else {}
            paint_hand(canvas, art, below, size, Hand(view, self._chosen, chances))
        return above

    def _prompt(self, view: View) -> Notice:
        if self._amounts:
            return captions.amounts(view, self._amounts)
        if self._hint:
            return Notice(self._hint.lines()[0], "gold", [Button("Enter", "Play it", "enter")])
        if "hint" in self.jobs:
            return Notice("Thinking…", "faint")
        return captions.prompt(self.table, view)

    # Turns

    def on_screen_resume(self) -> None:
        self._wait_for_bot()

    def on_screen_suspend(self) -> None:
        self._stop_bot()

    def _stop_bot(self) -> None:
        if self._bot_timer:
            self._bot_timer.stop()

    def _wait_for_bot(self) -> None:
        self._stop_bot()
        if self.table.match.round.loser is None and not self.table.waits_for_person:
            self._bot_timer = self.set_timer(self.app.preferences.bot_seconds, self._bot_is_due)

    def _bot_is_due(self) -> None:
        # The timer may have rung just as a key played the bot's card for it.
        if self.is_active and not (self.table.waits_for_person or self.table.match.round.loser):
            with self.responding():
                self._advance()

    def _advance(self) -> None:
        self.table.advance()
        self._changed()

    def _play(self, move: Move) -> None:
        player = self.table.to_play
        try:
            self.table.play(move)
        except AmbiguousMoveError as question:
            self._amounts = list(map(Move.parse, question.options))
        else:
            self._changed(stays_revealed=self.table.to_play == player)

    def _changed(self, stays_revealed: bool = False) -> None:
        self._is_revealed, self._chosen, self._amounts, self._hint = stays_revealed, None, [], None
        self.drop_questions()
        self._wait_for_bot()

    def _check_turn(self) -> View:
        view = self.view
        if not view.legal_moves:
            reason = "the round is over" if view.loser else f"it is {view.to_play}'s turn"
            hidden = ": Enter shows the hand" if self.table.waits_for_person else ""
            raise IllegalMoveError(reason + hidden, "not-your-turn")
        return view

    # Keys and clicks

    async def clicked(self, action: str | None, is_repeat: bool) -> None:
        if not is_repeat:  # A double click plays one card.
            await super().clicked(action, is_repeat)

    def action_number(self, at: int) -> None:
        if not self._amounts:
            self.action_card(at)
        elif at < len(self._amounts):
            self._play(self._amounts[at])

    def action_card(self, at: int) -> None:
        hand = self._check_turn().hand
        if at < len(hand):
            self._chosen, self._amounts = at, []
            self._play(Move(hand[at]))

    def action_step(self, by: int) -> None:
        hand = self._check_turn().hand
        start = self._chosen if self._chosen is not None else -1 if by > 0 else 0
        self._chosen, self._amounts, self._hint = (start + by) % len(hand), [], None

    def action_enter(self) -> None:
        if self.table.is_over:
            self.app.open_table(self.table.rematch())
        elif not self.table.waits_for_person:
            self._advance()
        elif not self.view.hand:
            self._is_revealed = True
        elif self._amounts:
            return
        elif self._hint:
            self._play(self._hint.move)
        elif self._chosen is None:
            self.action_step(1)
        else:
            self.action_card(self._chosen)

    def action_escape(self) -> None:
        if self._amounts or self._hint or self._chosen is not None:
            self._chosen, self._amounts, self._hint = None, [], None
        elif self.shows_structures:
            self.action_structures()
        else:
            self.action_leave()

    # The coach, and the pages

    def action_hint(self) -> None:
        view = self._check_turn()

        def think(cancel: object) -> "Hint":
            from kibitz.coach import ninety_nine

            return ninety_nine.hint(view)

        self.jobs.start("hint", think, self._show_hint)

    def _show_hint(self, hint: "Hint") -> None:
        self.table.note_hint()
        self._hint, self._amounts, self.notice = hint, [], None
        self._chosen = self.view.hand.index(hint.move.card)
        self.redraw()

    def action_review(self) -> None:
        from kibitz.tui.ninety_nine.review import ReviewPage

        self.app.push_screen(ReviewPage(self.table))

    def action_log(self) -> None:
        from kibitz.tui.dialogs import Page

        self.app.push_screen(Page("Log", "\n".join(self.table.log), from_end=True))

    def action_help(self) -> None:
        from kibitz.tui.help import ninety_nine_help

        self.app.push_screen(ninety_nine_help(self.table.match.rules))
