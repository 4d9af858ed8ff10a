"""The scoring schemes, as data."""

from dataclasses import dataclass

from kibitz.solitaire.moves import RECYCLE, Move, Place
from kibitz.solitaire.rules import Rules


@dataclass(frozen=True)
class Scoring:
    name: str
    start: int = 0
    waste_to_tableau: int = 0
    to_foundation: int = 0
    off_foundation: int = 0
    turn_up: int = 0
    charges_recycling: bool = False
    never_negative: bool = False
    #: One pass through the stock with draw 1, and three with draw 3.
    limits_passes: bool = False

    def score_after(
        self, score: int, move: Move, turned_up: bool, rules: Rules, pass_number: int
    ) -> int:
        score += self._points(move, rules, pass_number) + self.turn_up * turned_up
        return max(score, 0) if self.never_negative else score

    def _points(self, move: Move, rules: Rules, pass_number: int) -> int:
        if move == RECYCLE and self.charges_recycling:
            return -100 if rules.draw == 1 else -20 if pass_number >= 4 else 0
        if move.target.is_foundation:
            return self.to_foundation
        if move.source.is_foundation:
            return self.off_foundation
        if move.source is Place.WASTE and move.target.is_tableau:
            return self.waste_to_tableau
        return 0


STANDARD = Scoring(
    "standard",
    waste_to_tableau=5,
    to_foundation=10,
    off_foundation=-15,
    turn_up=5,
    charges_recycling=True,
    never_negative=True,
)
VEGAS = Scoring("vegas", start=-52, to_foundation=5, off_foundation=-5, limits_passes=True)
NO_SCORE = Scoring("none")
SCORINGS = {scoring.name: scoring for scoring in (STANDARD, VEGAS, NO_SCORE)}
