"""The form that deals a game of solitaire."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.widget import Widget
from textual.widgets import Input

from kibitz.errors import SetupError
from kibitz.solitaire.deals import LAST_DEAL
from kibitz.table.deals import ANY_GRADE, Deal, choose_deal
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import quote
from kibitz.tui.chrome import Button
from kibitz.tui.dialogs import CANCEL, Choice, Field, Form
from kibitz.tui.preferences import recall, remember

if TYPE_CHECKING:
    from kibitz.tui.app import KibitzApp

UNLIMITED = "unlimited"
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

    def __init__(self, app: "KibitzApp", daily: bool) -> None:
        self._table: SolitaireTable | None = app.tables.get(SolitaireTable.kind)
        game = self._table and self._table.game
        gives_up = game and game.moves_made and not game.is_won
        super().__init__("New solitaire" + (" (gives up the game in play)" if gives_up else ""))
        last = self._last_choices(app)
        passes = dict.fromkeys(
            [UNLIMITED, "1", "2", "3", last["passes"]], "Times through the stock."
        )
        self._rules = Choice("rules", "Rules", RULES, last["rules"])
        self._deal = Choice("deal", "Deal", DEALS, "daily" if daily else last["deal"])
        self._number = Field("Deal number", "A number always gives the same cards.", empty="none")
        self._passes = Choice("passes", "Passes", passes, last["passes"])
        self._score = Choice("score", "Score", SCORES, last["score"])

    def contents(self) -> Iterable[Widget]:
        return self._rules, self._deal, self._number, self._passes, self._score

    def _last_choices(self, app: "KibitzApp") -> dict[str, str]:
        """Those of the game on the table, if there is one, or else of the last form."""
        first = {"rules": "aces-out", "deal": "random", "passes": UNLIMITED, "score": "standard"}
        last = {
            name: recall(app.store, f"solitaire.{name}", value) for name, value in first.items()
        }
        if self._table:
            game, grade = self._table.game, self._table.grade
            is_implied = game.scoring.limits_passes and game.rules.passes == game.rules.draw
            last["rules"], last["score"] = game.rules.name, game.scoring.name
            last["passes"] = str((not is_implied and game.rules.passes) or UNLIMITED)
            last["deal"] = "winnable" if grade == ANY_GRADE else grade or "random"
        return last if last["passes"].isdecimal() else last | {"passes": UNLIMITED}

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value:
            self._deal.choose("number")

    def accept(self) -> None:
        kind, passes = self._deal.value, self._passes.value
        deal = partial(
            choose_deal,
            self._rules.value,
            deal=_deal_number(self._number.value) if kind == "number" else None,
            passes=None if passes == UNLIMITED else int(passes),
            score=self._score.value,
            winnable=_GRADES.get(kind),
            daily=date.today() if kind == "daily" else None,
        )
        if kind in ("random", "number"):
            self._start(deal())
        elif kind == "daily" and self._has_begun_daily():
            self.app.action_resume(SolitaireTable.kind)
        else:
            self.say("Finding a deal that can be won…")
            self.jobs.ask_coach("deal", lambda cancel: deal(), self._start)

    def _has_begun_daily(self) -> bool:
        game = self.app.store.suspended(SolitaireTable.kind)
        wanted = (date.today().isoformat(), self._rules.value)
        return game is not None and game.moves > 0 and (game.daily, game.rules) == wanted

    def _start(self, deal: Deal) -> None:
        for choice in (self._rules, self._deal, self._passes, self._score):
            if choice.value not in ("daily", "number"):
                remember(self.app.store, f"solitaire.{choice.name}", choice.value)
        if self._table:
            self._table.new(deal)
        self.app.open_table(self._table or SolitaireTable(deal, self.app.store))


def _deal_number(typed: str) -> int:
    """Reads `1234`, `1,234` and `deal-1234`, as a table's heading has it."""
    digits = typed.lower().removeprefix("deal").strip(" -#").replace(",", "").replace(" ", "")
    if not digits.isdecimal():
        raise SetupError(f"a deal number runs from 0 to {LAST_DEAL}, not {quote(typed)}")
    return int(digits)
