"""The solitaire table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import ClassVar, TypeVar

from textual import events

from kibitz import coach
from kibitz.solitaire import Move, View, words
from kibitz.table.coaching import Coaching, Question
from kibitz.table.solitaire import SolitaireTable
from kibitz.tui import chrome, structures_panel
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.painted_screen import bindings
from kibitz.tui.solitaire import animations, captions
from kibitz.tui.solitaire.controls import Controls
from kibitz.tui.solitaire.geometry import Geometry
from kibitz.tui.solitaire.keys import DRAW_KEY, PILE_KEYS
from kibitz.tui.solitaire.offered import keep
from kibitz.tui.solitaire.picture import Marks, Picture, Piles
from kibitz.tui.table_screen import TABLE_KEYS, TableScreen
from kibitz.tui.wording import sentence

T = TypeVar("T")
_PLAY_HINT = Button("Enter", "Play it", "enter")


class SolitaireScreen(TableScreen[SolitaireTable]):
    BINDINGS: ClassVar = bindings(
        {
            **TABLE_KEYS,
            **{button.key: button.action for button in captions.BUTTONS},
            **{key: f"pile('{key}')" for key in PILE_KEYS},
            **{DRAW_KEY: "draw", "b": "take_back", "a": "finish"},
            **{"left": "step(-1)", "right": "step(1)", "up": "climb(1)", "down": "climb(-1)"},
            **{"enter,space": "enter", "escape": "escape"},
            **{"ctrl+z,backspace": "undo", "ctrl+y": "redo"},
        }
    )

    def __init__(self, table: SolitaireTable) -> None:
        super().__init__(table)
        self.controls = Controls(table.game)
        self.coaching = Coaching(table)
        self.geometry: Geometry
        self._hint: coach.Hint | None = None
        self._light: coach.Verdict | None = None
        #: What the position itself has to say, when nothing else does.
        self._standing = Notice()
        #: Worked out when the structures are first shown after a change.
        self._calls: Sequence[str] = ()
        self._was_dragged = False

    @property
    def view(self) -> View:
        return self.controls.view

    def on_mount(self) -> None:
        keep(self.app.store, self.table.game.rules)
        self._changed()
        self.redraw()
        self.set_interval(0.5, self._tick)

    def on_screen_resume(self) -> None:
        if self._light is None:
            self._ask_light()

    def paint(self, canvas: Canvas) -> None:
        marks, notice = self.controls.marks, self._standing
        if self.controls.selection:
            notice = captions.in_hand(self.view, self.controls.selection, self.controls.keys)
        elif self._hint:
            marks = replace(Marks.of(self._hint.move), cursor=marks.cursor)
            notice = Notice(sentence(self._hint.reason), "gold", [_PLAY_HINT])
        elif "hint" in self.jobs:
            notice = Notice("Thinking…", "faint")
        self._paint(canvas, marks, self.notice or notice, self.view.piles)
        if self.view.is_won and not self.shows_structures:
            self._paint_victory(canvas)

    def _paint(self, canvas: Canvas, marks: Marks, notice: Notice, piles: Piles) -> None:
        palette, shown, view = self.app.palette, self.app.preferences, self.view
        light = [captions.LIGHTS[self._light]] if self._has_light else []
        facts = [
            *light,
            *captions.par(self.table),
            *captions.facts(view, self.table.seconds, shown),
        ]
        captions.heading(canvas, palette, self.table, facts)
        room = panel = chrome.footer(canvas, palette, notice, captions.BUTTONS)
        if self.shows_structures:
            room, panel = structures_panel.split(room)
        self.geometry = Geometry(view, room, canvas.region.height, shown.left_handed, self.scrolled)
        Picture(canvas, self.geometry, self.app.art, view).paint(marks, piles)
        if self.geometry.deck:
            canvas.link(self.geometry.deck, "draw")
        self.scroll_limit = max(map(self.geometry.out_of_sight, view.piles.values()))
        if self.shows_structures:
            self._calls = self._calls or captions.calls(self.table)
            self.paint_structures(canvas, panel, words.structures(view, str), self._calls)

    def _paint_victory(self, canvas: Canvas) -> Canvas:
        captions.victory(canvas, self.app.palette, self.table, self.app.preferences)
        return canvas

    def _frame(self, marks: Marks, piles: Piles) -> Canvas:
        canvas = self.blank()
        self._paint(canvas, marks, self.notice or self._standing, piles)
        return canvas

    def _tick(self) -> None:
        if self.app.preferences.show_clock and self.is_active:
            self.redraw()

    # Moves

    def _play(self, move: Move | None, dropped: bool = False) -> None:
        if move is not None:
            self.table.sends_cards_home = self.app.preferences.send_home
            self.table.play(move)
            self._changed()
            self._show_changes(dropped)

    def _changed(self) -> None:
        self.controls.catch_up()
        self._hint, self._calls, self.scrolled = None, (), 0
        self.drop_questions()
        self._ask_light()
        self._standing = captions.standing(self.table.game)

    def _show_changes(self, dropped: bool = False) -> None:
        changes = self.table.changes
        flights = animations.flights(self._frame, self.geometry, self.view, changes, dropped)
        self.play_animation(chain(flights, self._celebration()))

    def _celebration(self) -> Iterator[Canvas]:
        if self.view.is_won and not self.shows_structures:
            table = self._frame(Marks(), self.view.piles)
            frames = animations.cascade(table, self.geometry, self.app.art, self.view)
            yield from map(self._paint_victory, frames)

    def action_pile(self, key: str) -> None:
        self._play(self.controls.key(key, self.app.preferences.one_key))

    def action_draw(self) -> None:
        self._play(self.controls.draw())

    async def action_enter(self) -> None:
        if self.view.is_won:
            await self.run_action(captions.NEW.action)
        elif self._hint and not self.controls.selection:
            self._play(self._hint.move)
        else:
            self._play(self.controls.enter(self.app.preferences.one_key))

    def action_take_back(self) -> None:
        self.controls.take_back()

    def action_step(self, across: int) -> None:
        self._hint = None
        self.controls.step(self.geometry, across)

    def action_climb(self, up: int) -> None:
        self._hint = None
        self.controls.climb(self.geometry, up)

    def action_escape(self) -> None:
        if self.controls.selection or self._hint:
            self._hint = None
            self.controls.let_go()
        elif self.shows_structures:
            self.action_structures()
        else:
            self.action_leave()

    def action_undo(self) -> None:
        self.table.undo()
        self._travelled(captions.undone(self.table.game.view(), self.table.changes[-1]))

    def action_redo(self) -> None:
        move = self.table.redo()
        self._travelled(Notice(f"Redone: {words.describe(self.view, move, str)}."))

    def action_restart(self) -> None:
        self.table.rewind()
        self._travelled(Notice("Back at the deal. Redo (r) leads forward again."))

    def _travelled(self, news: Notice) -> None:
        self.controls.forget_last_key()
        self._changed()
        # The position may have offers of its own, such as the ways out of a dead end.
        rest = self.notice or (self._standing if self._standing.offers else Notice())
        self.notice = rest._replace(text=f"{news.text} {rest.text}")
        self._show_changes()

    def action_finish(self) -> None:
        self.table.finish()
        self._changed()
        self._show_changes()

    # The mouse. A press may become a click or a drag.

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._was_dragged = False
        if event.button != 1:
            self._gesture(self.controls.let_go)
        elif not self.canvas_widget.canvas.action_at(event.screen_offset):
            self.controls.press(self.geometry, event.screen_offset)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1 and self.controls.starts_or_drags(event.screen_offset):
            self._was_dragged = True
            self._gesture(lambda: self.controls.drag(event.screen_offset))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self.controls.dragged_to is not None:
            self._gesture(lambda: self.controls.drop(self.geometry, event.screen_offset), True)

    async def clicked(self, action: str | None, is_repeat: bool) -> None:
        if self._was_dragged:
            return
        if action:
            await super().clicked(action, is_repeat)
        elif not is_repeat or self.controls.takes_second_click:
            self._gesture(lambda: self.controls.click(is_repeat, self.app.preferences.one_key))
        self.controls.release()

    def _gesture(self, gesture: Callable[[], Move | None], dropped: bool = False) -> None:
        with self.responding():
            self._play(gesture(), dropped)

    # The coach

    def _ask(self, name: str, question: Question[T], show: Callable[[T], None]) -> None:
        self.jobs.ask_coach(name, question.think, lambda answer: show(question.note_shown(answer)))

    def action_hint(self, peek: bool) -> None:
        self._hint = None
        self.controls.let_go()
        self._ask("hint", self.coaching.hint(peek), self._show_hint)

    def _show_hint(self, hint: coach.Hint | None) -> None:
        self._hint, self.notice = hint, None
        if hint:
            self.controls.let_go()
            self.controls.forget_last_key()
        elif not self.view.is_won:
            self.notice = captions.DEAD_END._replace(text="The coach sees no useful move.")
        self.redraw()

    @property
    def _has_light(self) -> bool:
        is_wanted = self.app.preferences.light and not self.view.is_won
        return is_wanted and coach.is_available()

    def action_light(self) -> None:
        if not coach.is_available():
            coach.prepare()  # Its error says what to install.
        self.app.prefer("light", not self.app.preferences.light)
        self._ask_light()

    def _ask_light(self) -> None:
        self._light = None
        if self._has_light:
            self._ask("light", self.coaching.light(), self._show_light)
        else:
            self.jobs.cancel("light")

    def _show_light(self, verdict: coach.Verdict) -> None:
        self._light = verdict
        self.redraw()

    def action_review(self) -> None:
        from kibitz.tui.solitaire.review import ReviewScreen

        self.app.push_screen(ReviewScreen(self.table))

    def action_help(self) -> None:
        from kibitz.tui.help import solitaire_help

        self.app.push_screen(solitaire_help(self.table.game))
