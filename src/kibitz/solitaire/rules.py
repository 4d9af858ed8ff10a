"""The settings that tell the variants apart, and what may be laid on what."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kibitz.cards import PACK, Card, Rank
from kibitz.errors import SetupError
from kibitz.text import choose, quote

TABLEAUS = 7
MAX_PASSES = 1_000


class Refusal(NamedTuple):
    """Why a move is illegal: a code for programs, and a sentence for people."""

    rule: str
    reason: str


@dataclass(frozen=True)
class Rules:
    name: str
    aces_start_home: bool = False
    draw: int = 1
    runs_move: bool = True
    only_kings_fill: bool = True
    cards_leave_foundations: bool = True
    #: Times through the stock. None is unlimited.
    passes: int | None = None

    @property
    def pack(self) -> tuple[Card, ...]:
        """The cards that are shuffled and dealt."""
        return tuple(card for card in PACK if not (self.aces_start_home and card.rank is Rank.ACE))

    def with_passes(self, passes: int | None) -> "Rules":
        if passes is not None and not 1 <= passes <= MAX_PASSES:
            raise SetupError(f"passes must be from 1 to {MAX_PASSES:,}, not {quote(passes)}")
        return replace(self, passes=passes)

    def tableau_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        """Why `card` may not go on a tableau that shows `top`, or None if it may."""
        if top is None:
            if self.only_kings_fill and card.rank is not Rank.KING:
                return Refusal("king-fills", f"{card.code} cannot fill a space: only a king can")
            return None
        if card.is_red == top.is_red:
            rule, why = "colour", f"both are {'red' if card.is_red else 'black'}"
        elif card.rank.number + 1 != top.rank.number:
            rule, why = "rank", "it must go on a card one rank higher"
        else:
            return None
        return Refusal(rule, f"{card.code} cannot go on {top.code}: {why}")

    def foundation_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        """Why `card` may not go on its own foundation, which shows `top`, or None if it may."""
        needed = top.rank.number + 1 if top else 1
        if card.rank.number == needed:
            return None
        return Refusal(
            "foundation-order",
            f"{card.code} cannot go to its foundation: {needed}{card.suit.letter} comes next",
        )


ACES_OUT = Rules(
    "aces-out",
    aces_start_home=True,
    runs_move=False,
    only_kings_fill=False,
    cards_leave_foundations=False,
)
KLONDIKE_1 = Rules("klondike-1")
KLONDIKE_3 = Rules("klondike-3", draw=3)
RULE_SETS = {rules.name: rules for rules in (ACES_OUT, KLONDIKE_1, KLONDIKE_3)}


def find_rules(rules: Rules | str) -> Rules:
    return rules if isinstance(rules, Rules) else choose("rules", rules, RULE_SETS)
