"""What the coach asks of compiled code, and which code answers for a game."""

from importlib import import_module
from typing import Protocol, cast

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Hint, Solution, Verdict
from kibitz.errors import SetupError
from kibitz.solitaire import Move, Solitaire, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.lookup import AskedRules, find_rules
from kibitz.solitaire.rules import AnyRules, Rules, is_changed_by_code, shorthand

TUNED, GENERAL = ENGINES = ("tuned", "general")


class Engine(Protocol):
    """Each is the module `engine` of its package."""

    #: A grade is a rank among this many winnable deals.
    POOL: int

    def quick_verdict(self, board: Board) -> Verdict:
        """From a search so short that hundreds can be made for one answer."""

    def solve(self, board: Board, budget: Budget, shorten: bool) -> Solution: ...

    def winning_hint(self, game: Solitaire, budget: Budget) -> Hint | Verdict:
        """The next move of a win, with every card known; or why there is none."""

    def fair_hint(self, game: Solitaire, seed: int, budget: Budget) -> Hint | None: ...

    def fair_moves(self, view: View, seed: int) -> list[Move]:
        """What the fair hints would play, up to the next new card. Nothing if they give up."""

    def ease(self, game: Solitaire) -> float: ...


def engine_for(rules: AnyRules) -> Engine:
    """Only this engine's kernels are loaded."""
    return cast(Engine, import_module(f"{__package__}.{engine_name(rules)}.engine"))


def engine_name(rules: AskedRules) -> str:
    found = find_rules(rules)
    if is_changed_by_code(found):
        raise SetupError(
            f"the coach does not know rules that are written in Python, as {found.name} is"
        )
    short = found if isinstance(found, Rules) else shorthand(found)
    if short is None or short.draw not in (1, 3):
        return GENERAL
    is_unmixed = short.runs_move == short.only_kings_fill == short.cards_leave_foundations
    return TUNED if is_unmixed else GENERAL
