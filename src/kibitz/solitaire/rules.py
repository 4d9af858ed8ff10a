"""`Rules`: a shorthand for the variants that are aces-out or Klondike with a setting changed."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from operator import index
from typing import TypeAlias

from kibitz.cards import Card
from kibitz.errors import SetupError
from kibitz.solitaire.building import Building, Refusal
from kibitz.solitaire.catalogue import built_in
from kibitz.solitaire.variant import Variant
from kibitz.text import quote

_SWITCHES = ("aces_start_home", "runs_move", "only_kings_fill", "cards_leave_foundations")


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
        for switch in _SWITCHES:
            if (value := getattr(self, switch)) not in (True, False):
                raise SetupError(f"{switch} must be True or False, not {quote(value)}")
        _ = self.variant  # It refuses the other settings.

    @cached_property
    def variant(self) -> Variant:
        """The same rules in full."""
        base = built_in("aces-out" if self.aces_start_home else "klondike-1")
        variant = replace(
            base,
            name=self.name,
            title="",
            summary="",
            draw=_plain(self.draw),
            passes=self.passes and _plain(self.passes),
            lift="run" if self.runs_move else "one",
            spaces="kings" if self.only_kings_fill else "any",
            take_back=bool(self.cards_leave_foundations),
        )
        usual = built_in(self.name) if self.name in SHORTHAND_NAMES else None
        is_usual = usual is not None and usual == variant.with_passes(None)
        return usual.with_passes(variant.passes) if usual and is_usual else variant

    @property
    def pack(self) -> tuple[Card, ...]:
        """The cards that are shuffled and dealt."""
        return self.variant.pack

    def with_passes(self, passes: int | None) -> "Rules":
        return replace(self, passes=passes)

    def fits_tableau(self, card: Card, top: Card | None) -> bool:
        """Whether `card` may go on a tableau that shows `top`, which is None for a space."""
        return self._building.fits_tableau(card, top)

    def fits_foundation(self, card: Card, top: Card | None) -> bool:
        """Whether `card` may go on its own foundation, which shows `top`."""
        return self._building.fits_foundation(card, top)

    def tableau_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        return None if self.fits_tableau(card, top) else self._building.why_not_tableau(card, top)

    def foundation_refusal(self, card: Card, top: Card | None) -> Refusal | None:
        fits = self.fits_foundation(card, top)
        return None if fits else self._building.why_not_foundation(card, top)

    @cached_property
    def _building(self) -> Building:
        return Building(self.variant)


AnyRules: TypeAlias = Rules | Variant
SHORTHAND_NAMES = ("aces-out", "klondike-1", "klondike-3")


@lru_cache(maxsize=256)
def shorthand(variant: Variant) -> Rules | None:
    """The `Rules` that make the same game, if there are any."""
    if not variant.draws_to_waste:
        return None
    rules = Rules(
        variant.name,
        variant.home == "aces",
        variant.draw,
        variant.lift == "run",
        variant.spaces == "kings",
        variant.take_back,
        variant.passes,
    )
    return rules if rules.variant == variant else None


def fitting_of(rules: AnyRules, building: Building) -> Building | Rules:
    """What says where a card fits. A subclass of `Rules` may have its own idea."""
    return building if type(rules) is Rules or isinstance(rules, Variant) else rules


def is_changed_by_code(rules: AnyRules) -> bool:
    """Whether a subclass has rules of its own, which no record or kernel can know."""
    parts = ("pack", "fits_tableau", "fits_foundation", "tableau_refusal", "foundation_refusal")
    return isinstance(rules, Rules) and any(
        getattr(type(rules), part) is not getattr(Rules, part) for part in parts
    )


def _plain(number: int) -> int:
    """NumPy's integers as Python's own. Anything else is left for the variant to refuse."""
    return index(number) if hasattr(number, "__index__") else number
