"""Ninety-Nine in line mode: the transcript, with a prompt at each person's turn."""

import re
from functools import cached_property

from kibitz.cli.console import Prompt, is_terminal, say_lines
from kibitz.errors import AmbiguousMoveError, MoveError
from kibitz.ninety_nine import Move, View, transcript
from kibitz.ninety_nine.diagram import structures
from kibitz.ninety_nine.rules import LIMIT
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.text import either, say, tidy

HELP = f"""\
Play a card that keeps the total at {LIMIT} or below. A player who cannot loses a token.
  7H, KS, 10D   play that card (7♥, 13S and TD work too)
  AC:11         play an ace as 11; with plain AC you are asked
  hint          the best card, and your chance of losing the round with each
  review        your costly plays so far
  show          your hand and the total again
  structures    the ring of players as it stands
  help, quit    every play is saved, and kibitz ninety-nine --resume goes on
What the cards do:"""
_SOLITAIRE_ONLY = ("undo", "redo", "restart", "new", "finish")
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[H\033[2J\033[3J"


class NinetyNineLines:
    def __init__(self, table: NinetyNineTable) -> None:
        self._table = table
        self._lines_told = 0
        self._shares_keyboard = len(table.people) > 1 and is_terminal()
        self._last_turn_at = dict.fromkeys(table.people, 0)

    @cached_property
    def _prompt(self) -> Prompt:
        return Prompt()

    def run(self) -> None:
        table = self._table
        try:
            self._tell_news()
            while not table.match.is_over:
                if table.waits_for_person:
                    self._take_turn(table.to_play)
                else:
                    table.advance()
                self._tell_news()
            self._offer_review()
        except EOFError:
            return

    def _tell_news(self) -> None:
        table = self._table
        news = table.log[self._lines_told :]
        self._lines_told = len(table.log)
        loser = table.match.round.loser
        if loser and loser.name in table.people:
            # The round is over, so a person's losing hand is no secret any more.
            [loss] = transcript.loss(loser.name)
            at = len(news) - 1 - news[::-1].index(loss)
            news[at:at] = transcript.hand(loser.name, loser.cards)
        say_lines(news)

    def _take_turn(self, name: str) -> None:
        view = self._table.match.view(name)
        if self._shares_keyboard:
            self._hand_over(name)
        try:
            self._show(view)
            question: AmbiguousMoveError | None = None
            while True:
                try:
                    if self._obey(self._ask(), view, question):
                        return
                except AmbiguousMoveError as error:
                    question = error
                    amounts = either(Move.parse(option).amount for option in error.options)
                    say(f"Count {Move.parse(error.options[0]).card} as {amounts}?")
                except MoveError as error:
                    say(f"Refused: {error}.")
        finally:
            if self._shares_keyboard:
                say(_CLEAR_SCREEN_AND_SCROLLBACK, end="")

    def _hand_over(self, name: str) -> None:
        say(f"Pass the keyboard to {name}, then press Enter.")
        self._ask()
        say(_CLEAR_SCREEN_AND_SCROLLBACK, end="")
        say_lines(self._table.log[self._last_turn_at[name] :])
        self._last_turn_at[name] = len(self._table.log)

    def _ask(self, prompt: str = "> ") -> str:
        line = self._prompt.ask(prompt)
        if tidy(line) in ("quit", "exit"):
            raise EOFError
        return line

    def _obey(self, line: str, view: View, question: AmbiguousMoveError | None) -> bool:
        """Carry out one line, and say whether it played a card."""
        typed = tidy(line)
        if typed in ("help", "?"):
            say_lines([HELP, *(f"  {line}" for line in transcript.effects(view.rules))])
        elif typed == "structures":
            say_lines(structures(view))
        elif typed == "hint":
            self._hint(view)
        elif typed == "review":
            self._review(view.to_play)
        elif typed == "show":
            self._show(view)
        elif typed in _SOLITAIRE_ONLY:
            say(f"Refused: {typed} is for solitaire; in Ninety-Nine a played card stands.")
        elif question and re.fullmatch(r"[+-]?[0-9]{1,3}", typed):
            self._table.play(Move(Move.parse(question.options[0]).card, int(typed)))
            return True
        elif typed:
            self._table.play(line)
            return True
        return False

    def _hint(self, view: View) -> None:
        from kibitz.coach import ninety_nine as coach

        hint = coach.hint(view)
        self._table.note_hint()
        say_lines(hint.lines())

    def _review(self, name: str) -> None:
        from kibitz.coach import ninety_nine as coach

        say_lines(coach.review(self._table.match, name).lines())

    def _offer_review(self) -> None:
        if not self._table.people:
            return
        offer = "The game is over. Type review to go through your plays, or quit.\n> "
        while tidy(self._ask(offer)) != "review":
            pass
        for name in self._table.people:
            self._review(name)

    def _show(self, view: View) -> None:
        say_lines(transcript.hand(view.to_play, view.hand))
        outcomes = []
        for card in dict.fromkeys(view.hand):
            totals = [view.total_after(move) for move in view.legal_moves if move.card == card]
            made = f"makes {either(dict.fromkeys(totals))}" if totals else "is too high"
            outcomes.append(f"{card} {made}")
        say(f"Your turn, {view.to_play}, at {view.total}: {'; '.join(outcomes)}")
