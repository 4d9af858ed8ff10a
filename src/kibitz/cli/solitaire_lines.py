"""Solitaire in line mode: one command in, the position out."""

from collections.abc import Callable

from kibitz.cli.console import Prompt, say_lines
from kibitz.cli.solitaire_coaching import CoachCommands
from kibitz.errors import KibitzError, MalformedMoveError
from kibitz.solitaire import words
from kibitz.table.deals import describe_choice
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import count, say, tidy

HELP = """\
Moves
  d, r          draw; recycle the waste when the stock is empty
  w-f, w-t3     the waste to its foundation; the waste to T3
  t2-f, t0-t4   T2 to its foundation; T0 to T4 (or just: 0 4)
  t0-t4:3       a run of three, in Klondike (the count may be left out)
  fH-t3         the hearts foundation to T3, in Klondike
  7H            a card that has one place to go
Commands
  undo, redo    step back or forward, any number of times
  finish        send every card home, once that is sure to win
  restart, new  the same deal again; another deal
  hint          a good move, judged from the cards that you have seen
  hint peek     the solver's move, judged from every card
  light         after each move, say whether the game can still be won (on or off)
  review, retry name the move that lost the game; play on from just before it
  moves, show   list the legal moves; print the position again
  structures    show every stack and queue
  help, quit    every move is saved, and kibitz solitaire --resume goes on
Build each suit up on its foundation, from ace (1) to king (13). On the tableaus, build down in
alternating colours: C and S are black, H and D are red."""


class SolitaireLines:
    def __init__(self, table: SolitaireTable) -> None:
        self._table = table
        self._prompt = Prompt()
        self._coaching = coaching = CoachCommands(table)
        self._commands: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "u": self._undo,
            "redo": self._redo,
            "new": self._new,
            "restart": self._restart,
            "finish": self._finish,
            "hint": coaching.hint,
            **dict.fromkeys(("hint peek", "hint --peek", "peek"), lambda: coaching.hint(peek=True)),
            "light": lambda: coaching.switch_light(not coaching.light_is_on),
            "light on": lambda: coaching.switch_light(True),
            "light off": lambda: coaching.switch_light(False),
            "review": coaching.review,
            "retry": self._retry,
            "show": self._show,
            "moves": self._list_moves,
            "structures": lambda: say_lines(words.structures(table.game.view())),
            "help": lambda: say(HELP),
            "?": lambda: say(HELP),
        }

    def run(self) -> None:
        self._introduce()
        try:
            while tidy(line := self._prompt.ask()) not in ("quit", "q", "exit"):
                self._obey(line)
        except EOFError:
            return

    def _obey(self, line: str) -> None:
        typed = tidy(line)
        try:
            if typed in self._commands:
                self._commands[typed]()
            elif typed:
                self._table.play(line)
                self._show()
        except MalformedMoveError as error:
            say(f"{error}. Type help for more.")
        except KibitzError as error:
            say(f"Refused: {error}.")

    def _introduce(self) -> None:
        table = self._table
        chosen = describe_choice(table.daily, table.grade)
        name = f"{table.title} ({chosen})" if chosen else table.title
        say(f"Solitaire, {table.game.rules.name}, {name}. Type help for the moves.")
        self._show()

    def _show(self) -> None:
        game = self._table.game
        say_lines(["", *words.position(game.view())])
        if game.is_won:
            say(f"You won in {count(game.moves_made, 'move')}! Type new for another deal, or quit.")
            return
        self._coaching.show_light()
        if game.finishing_moves():
            say("The rest can go straight home: type finish.")
        elif game.is_dead_end():
            say("Dead end: no useful move is left. You can undo, restart, review, or type new.")

    def _list_moves(self) -> None:
        view = self._table.game.view()
        lines = [f"{move!s:<9} {words.describe(view, move)}" for move in view.legal_moves]
        say_lines(lines or ["There is no legal move."])

    def _undo(self) -> None:
        say(f"Undid {self._table.undo()}.")
        self._show()

    def _redo(self) -> None:
        say(f"Redid {self._table.redo()}.")
        self._show()

    def _new(self) -> None:
        self._table.new()
        self._introduce()

    def _restart(self) -> None:
        self._table.rewind()
        self._introduce()

    def _retry(self) -> None:
        self._coaching.retry()
        self._show()

    def _finish(self) -> None:
        say(f"Finishing: {' '.join(map(str, self._table.finish()))}")
        self._show()
