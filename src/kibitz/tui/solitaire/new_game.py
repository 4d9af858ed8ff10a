"""The form that deals a game of solitaire."""

import re
from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import ClassVar

from textual.widget import Widget
from textual.widgets import Input

from kibitz.errors import SetupError
from kibitz.solitaire.deals import LAST_DEAL
from kibitz.storage import Store
from kibitz.table.base import Table
from kibitz.table.deals import ANY_GRADE, Deal, choose_deal
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import quote, tidy, whole_number
from kibitz.tui.chrome import Button
from kibitz.tui.dialogs import CANCEL
from kibitz.tui.forms import Choice, Field, Form
from kibitz.tui.preferences import recall, remember

USUAL = "usual"
PASSES = {
    USUAL: "No limit; but Vegas allows one pass when drawing one, and three when drawing three.",
    **dict.fromkeys("123", "Times through the stock."),
}
_FIRST_CHOICES = {"rules": "aces-out", "deal": "random", "passes": USUAL, "score": "standard"}
RULES = {
    "aces-out": "The aces start at home. Only top cards move, and any card fills a space.",
    "klondike-1": "The classic, drawing one. Runs move, and only a king fills a space.",
    "klondike-3": "The classic, drawing three. Runs move, and only a king fills a space.",
}
DEALS = {
    "random": "Any shuffle, winnable or not.",
    "winnable": "A shuffle that the coach has proved can be won.",
    "easy": "Proved winnable, and forgiving.",
    "medium": "Proved winnable, with some care.",
    "hard": "Proved winnable, by few paths.",
    "daily": "Today's winnable deal, the same for everyone.",
    "number": "The deal whose number you type below.",
}
SCORES = {
    "standard": "Points for progress, less some for recycling.",
    "vegas": "Pay 52, and win 5 a card. One pass when drawing one, three when drawing three.",
    "none": "No score.",
}
_GRADES = {"winnable": ANY_GRADE, "easy": "easy", "medium": "medium", "hard": "hard"}


class NewSolitaire(Form):
    BUTTONS: ClassVar = (Button("Enter", "Deal", "accept"), CANCEL)

    def __init__(self, store: Store, like: Table | None, daily: bool) -> None:
        """It starts with the settings of the game `like`, or else with the last form's."""
        super().__init__("New solitaire")
        last = {
            name: recall(store, f"solitaire.{name}", first)
            for name, first in _FIRST_CHOICES.items()
        }
        if isinstance(like, SolitaireTable):
            last |= _choices_at(like)
        passes = PASSES | ({last["passes"]: PASSES["1"]} if last["passes"].isdecimal() else {})
        self._rules = Choice("rules", "Rules", RULES, last["rules"])
        self._deal = Choice("deal", "Deal", DEALS, "daily" if daily else last["deal"])
        self._number = Field("Deal number", "A number always gives the same cards.", empty="none")
        self._passes = Choice("passes", "Passes", passes, last["passes"])
        self._score = Choice("score", "Score", SCORES, last["score"])

    def contents(self) -> Iterable[Widget]:
        return self._rules, self._deal, self._number, self._passes, self._score

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value:
            self._deal.choose("number")

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self.jobs.cancel()  # The deal being looked for is no longer the one wanted.

    def accept(self) -> None:
        kind, passes = self._deal.value, self._passes.value
        deal = partial(
            choose_deal,
            self._rules.value,
            deal=_deal_number(self._number.value) if kind == "number" else None,
            passes=None if passes == USUAL else int(passes),
            score=self._score.value,
            winnable=_GRADES.get(kind),
            daily=date.today() if kind == "daily" else None,
        )
        if kind in ("random", "number"):
            self._start(deal())
        elif "deal" not in self.jobs:
            self.say("Finding a deal that can be won… Esc cancels.")
            self.jobs.ask_coach("deal", lambda cancel: deal(cancel=cancel), self._start)

    def _start(self, deal: Deal) -> None:
        for choice in (self._rules, self._deal, self._passes, self._score):
            if choice.value not in ("daily", "number"):
                remember(self.app.store, f"solitaire.{choice.name}", choice.value)
        table = self.app.tables.latest(SolitaireTable.kind)
        if isinstance(table, SolitaireTable):
            table.switch(deal)  # Its watchers, such as `--record`, follow it to the new game.
        else:
            table = SolitaireTable.open(deal, self.app.store)
        self.app.open_table(table)


def _choices_at(table: SolitaireTable) -> dict[str, str]:
    rules = table.game.rules
    choices = {
        "rules": rules.name,
        "passes": str(rules.passes or USUAL),
        "score": table.game.scoring.name,
    }
    if table.grade:
        choices["deal"] = "winnable" if table.grade == ANY_GRADE else table.grade
    return choices


def _deal_number(typed: str) -> int:
    """Reads `1234`, `1,234` and `deal-1234`, as a table's heading has it."""
    number = whole_number(re.sub(r"^deal[- ]?", "", tidy(typed)))
    if number is None:
        raise SetupError(f"a deal number runs from 0 to {LAST_DEAL}, not {quote(typed)}")
    return number
