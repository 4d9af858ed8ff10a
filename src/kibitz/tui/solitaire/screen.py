"""The solitaire table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import ClassVar, TypeVar

from textual import events

from kibitz import coach
from kibitz.solitaire import Move, Place, View, words
from kibitz.solitaire.moves import TABLEAU_PLACES
from kibitz.table.coaching import Coaching, Question
from kibitz.table.solitaire import SolitaireTable
from kibitz.tui import chrome
from kibitz.tui.chrome import Button, Notice
from kibitz.tui.drawing.canvas import Canvas
from kibitz.tui.painted_screen import COMMON_KEYS, bindings
from kibitz.tui.solitaire import animations, captions
from kibitz.tui.solitaire.controls import Controls
from kibitz.tui.solitaire.geometry import Geometry
from kibitz.tui.solitaire.picture import Marks, Picture
from kibitz.tui.table_screen import TableScreen
from kibitz.tui.wording import sentence

T = TypeVar("T")
_PLAY_HINT = Button("Enter", "Play it", "enter")


class SolitaireScreen(TableScreen[SolitaireTable]):
    BINDINGS: ClassVar = bindings(
        {
            **COMMON_KEYS,
            **{button.key: button.action for button in captions.BUTTONS},
            **{str(at): f"pile('{place}')" for at, place in enumerate(TABLEAU_PLACES)},
            **{"d": "draw", "w": "pile('w')", "f": "pile('fC')", "b": "take_back", "a": "finish"},
            **{"left": "step(-1)", "right": "step(1)", "up,down": "change_row"},
            **{"enter,space": "enter", "escape": "escape"},
            **{"ctrl+z,backspace": "undo", "ctrl+y": "redo"},
        }
    )

    def __init__(self, table: SolitaireTable) -> None:
        super().__init__(table)
        self.controls = Controls(table.game)
        self.coaching = Coaching(table)
        self.view = table.game.view()
        self.geometry: Geometry
        self._hint: coach.Hint | None = None
        self._light: coach.Verdict | None = None
        #: What the position itself has to say, when nothing else does.
        self._standing = Notice()
        self._was_dragged = False

    def on_mount(self) -> None:
        self._changed()
        self.redraw()
        self.set_interval(0.5, self._tick)

    def on_screen_resume(self) -> None:
        if self._light is None:
            self._ask_light()

    def paint(self, canvas: Canvas) -> None:
        marks, notice = self.controls.marks, self._standing
        if self.controls.selection:
            notice = captions.in_hand(self.view, self.controls.selection)
        elif self._hint:
            marks = replace(Marks.of(self._hint.move), cursor=marks.cursor)
            notice = Notice(sentence(self._hint.reason), "gold", [_PLAY_HINT])
        elif "hint" in self.jobs:
            notice = Notice("Thinking…", "faint")
        self._paint(canvas, self.view, marks, self.notice or notice)
        if self.view.is_won and not self.shows_structures:
            self._paint_victory(canvas)

    def _paint(self, canvas: Canvas, view: View, marks: Marks, notice: Notice) -> None:
        palette, shown = self.app.palette, self.app.preferences
        light = [captions.LIGHTS[self._light]] if self._has_light else []
        facts = [*light, *captions.facts(view, self.table.seconds, shown)]
        captions.heading(canvas, palette, self.table, facts)
        room = panel = chrome.footer(canvas, palette, notice, captions.BUTTONS)
        if self.shows_structures:
            room, panel = chrome.split_for_panel(room)
        self.geometry = Geometry(room, canvas.region.height, shown.left_handed)
        Picture(canvas, self.geometry, self.app.art).paint(view, marks)
        if self.shows_structures:
            chrome.structures(canvas, palette, panel, words.structures(view, str))

    def _paint_victory(self, canvas: Canvas) -> Canvas:
        captions.victory(canvas, self.app.palette, self.table, self.app.preferences)
        return canvas

    def _frame(self, view: View, marks: Marks) -> Canvas:
        canvas = self.blank()
        self._paint(canvas, view, marks, self.notice or self._standing)
        return canvas

    def _tick(self) -> None:
        if self.app.preferences.show_clock and self.is_active:
            self.redraw()

    # Moves

    def _play(self, move: Move | None, flies: bool = True) -> None:
        if move is None:
            return
        before = self.view
        self.table.play(move)
        self._changed()
        flight = animations.flight(self._frame, self.geometry, before, move, self.view)
        self.play_animation(chain(flight if flies else (), self._celebration()))

    def _changed(self) -> None:
        game = self.table.game
        self.view, self._hint = game.view(), None
        self.controls.let_go()
        self.drop_questions()
        self._ask_light()
        if game.finishing_moves():
            self._standing = captions.CAN_FINISH
        elif game.is_dead_end():
            self._standing = captions.DEAD_END
        else:
            self._standing = Notice() if game.moves_made else captions.WELCOME

    def _celebration(self) -> Iterator[Canvas]:
        if self.view.is_won and not self.shows_structures:
            table = self._frame(self.view, Marks())
            frames = animations.cascade(table, self.geometry, self.app.art, self.view)
            yield from map(self._paint_victory, frames)

    def action_pile(self, name: str) -> None:
        self._play(self.controls.key(Place(name), self.app.preferences.one_key))

    def action_draw(self) -> None:
        self.controls.let_go()
        self.action_pile(Place.STOCK.value)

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

    def action_change_row(self) -> None:
        self._hint = None
        self.controls.change_row(self.geometry)

    def action_escape(self) -> None:
        if self.controls.selection or self._hint:
            self._hint = None
            self.controls.let_go()
        elif self.shows_structures:
            self.action_structures()
        else:
            self.action_leave()

    def action_undo(self) -> None:
        before, move = self.view, self.table.undo()
        self._travelled(captions.undone(before, move, self.table.game.view()))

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

    def action_finish(self) -> None:
        before = self.table.game.copy()
        moves = self.table.finish()
        self._changed()
        run_home = animations.run_home(self._frame, self.geometry, before, moves)
        self.play_animation(chain(run_home, self._celebration()))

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
            self._gesture(lambda: self.controls.drop(self.geometry, event.screen_offset), False)

    async def clicked(self, action: str | None, is_repeat: bool) -> None:
        if self._was_dragged:
            return
        if action:
            await super().clicked(action, is_repeat)
        elif not is_repeat or self.controls.takes_second_click:
            self._gesture(lambda: self.controls.click(is_repeat, self.app.preferences.one_key))
        self.controls.release()

    def _gesture(self, gesture: Callable[[], Move | None], flies: bool = True) -> None:
        with self.responding():
            self._play(gesture(), flies)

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
        return self.app.preferences.light and not self.view.is_won and coach.is_available()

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

        self.app.push_screen(solitaire_help(self.table.game.variant))
