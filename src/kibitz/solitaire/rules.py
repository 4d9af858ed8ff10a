"""The settings that tell the variants apart, and what may be laid on what."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import NamedTuple

from kibitz.cards import PACK, Card, Rank
from kibitz.cards.phrase import Phrase
from kibitz.errors import SetupError
from kibitz.text import choose, has_control, quote

TABLEAUS = 7
MAX_PASSES = 1_000
MAX_DRAW = 104
LONGEST_NAME = 100
_SWITCHES = ("aces_start_home", "runs_move", "only_kings_fill", "cards_leave_foundations")
_KING = Rank.KING.number
_PACK_WITHOUT_ACES = tuple(card for card in PACK if card.rank is not Rank.ACE)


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

    def __post_init__(self) -> None:
        name = self.name
        if not isinstance(name, str) or not 0 < len(name) <= LONGEST_NAME or has_control(name):
            raise SetupError(f"name must be 1 to {LONGEST_NAME} printable characters")
        _check_count("draw", self.draw, MAX_DRAW)
        if self.passes is not None:
            _check_count("passes", self.passes, MAX_PASSES)
        for switch in _SWITCHES:
            if (value := getattr(self, switch)) not in (True, False):
                raise SetupError(f"{switch} must be True or False, not {quote(value)}")

    @property
    def pack(self) -> tuple[Card, ...]:
        """The cards that are shuffled and dealt."""
        return _PACK_WITHOUT_ACES if self.aces_start_home else PACK

    def with_passes(self, passes: int | None) -> "Rules":
        return replace(self, passes=passes)

    def fits_tableau(self, card: Card, top: Card | None) -> bool:
        """Whether `card` may go on a tableau that shows `top`, which is None for a space."""
        if top is None:
            return card.rank.number == _KING or not self.only_kings_fill
        return card.rank.number + 1 == top.rank.number and card.is_red != top.is_red

    def fits_foundation(self, card: Card, top: Card | None) -> bool:
        """Whether `card` may go on its own foundation, which shows `top`."""
        return card.rank.number == _rank_after(top)

    def tableau_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        if self.fits_tableau(card, top):
            return None
        if top is None:
            reason = Phrase("{card:code} cannot fill a space: only a king can", card=card)
            return Refusal("king-fills", reason)
        if card.is_red == top.is_red:
            rule, why = "colour", f"both are {'red' if card.is_red else 'black'}"
        else:
            rule, why = "rank", "it must go on a card one rank higher"
        reason = Phrase("{card:code} cannot go on {top:code}: {why}", card=card, top=top, why=why)
        return Refusal(rule, reason)

    def foundation_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        if self.fits_foundation(card, top):
            return None
        due = next(c for c in PACK if c.suit is card.suit and self.fits_foundation(c, top))
        why = "{card:code} cannot go to its foundation: {due:code} comes next"
        return Refusal("foundation-order", Phrase(why, card=card, due=due))


def is_changed_by_code(rules: Rules) -> bool:
    """Whether a subclass has rules of its own, which no record or kernel can know."""
    parts = ("pack", "fits_tableau", "fits_foundation", "tableau_refusal", "foundation_refusal")
    return any(getattr(type(rules), part) is not getattr(Rules, part) for part in parts)


def _check_count(key: str, count: object, most: int) -> None:
    if not isinstance(count, Integral) or not 1 <= int(count) <= most:
        raise SetupError(f"{key} must be from 1 to {most:,}, not {quote(count)}")


def _rank_after(top: Card | None) -> int:
    return top.rank.number + 1 if top else 1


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
