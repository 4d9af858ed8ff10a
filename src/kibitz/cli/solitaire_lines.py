"""Solitaire in line mode: one command in, the position out."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from kibitz.cli.console import Prompt, say_lines
from kibitz.cli.game_rows import game_row
from kibitz.cli.solitaire_coaching import CoachCommands
from kibitz.errors import KibitzError, MalformedMoveError, SetupError
from kibitz.solitaire import words
from kibitz.table.deals import describe_choice
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import count, quote, say, tidy

if TYPE_CHECKING:
    from kibitz.storage import GameSummary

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
  restart       the same deal again
  new, give up  another deal, keeping this game for later; or giving it up
  games         list your unfinished games; resume N goes on with one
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
            "give up": self._give_up,
            "games": self._list_games,
            "resume": self._list_games,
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
        verb, _, number = typed.partition(" ")
        try:
            if typed in self._commands:
                self._commands[typed]()
            elif verb == "resume":
                self._resume(number)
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
        if table.seconds and table.game.moves_made and not table.is_over:
            say("This game goes on from where you left it. Type restart to begin it again.")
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
        left = self._table.id
        self._table.switch()
        self._say_how_to_return(left)
        self._introduce()

    def _give_up(self) -> None:
        self._table.new()
        self._introduce()

    def _resume(self, number: str) -> None:
        if not number.isdecimal():
            raise SetupError(f"resume needs a number that games lists, not {quote(number)}")
        left = self._table.id
        self._table.switch_to_saved(int(number))
        self._say_how_to_return(left)
        self._introduce()

    def _say_how_to_return(self, left: int | None) -> None:
        if left != self._table.id and any(g.id == left and g.moves for g in self._unfinished()):
            say(f"Game {left} is kept. Type resume {left}, or later: kibitz games resume {left}")

    def _list_games(self) -> None:
        rows = [game_row(game) for game in self._unfinished() if game.id != self._table.id]
        advice = "Type resume and a game's number to go on with it."
        say_lines([*rows, advice] if rows else ["You have no other unfinished game."])

    def _unfinished(self) -> "list[GameSummary]":
        return self._table.store.unfinished(self._table.kind) if self._table.store else []

    def _restart(self) -> None:
        self._table.rewind()
        self._introduce()

    def _retry(self) -> None:
        self._coaching.retry()
        self._show()

    def _finish(self) -> None:
        say(f"Finishing: {' '.join(map(str, self._table.finish()))}")
        self._show()
