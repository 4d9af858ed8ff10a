"""Where every card lies before the first move."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from kibitz.cards import PACK, Card
from kibitz.cards.lists import check_same_cards, codes, parse_cards
from kibitz.errors import CardError, SetupError
from kibitz.files import Document, required
from kibitz.solitaire.rules import TABLEAUS, Rules
from kibitz.solitaire.rules_document import write_rules
from kibitz.text import count


@dataclass(frozen=True)
class Layout:
    #: Each from its deepest card to its face-up card.
    tableau: tuple[tuple[Card, ...], ...]
    #: In the order drawn.
    stock: tuple[Card, ...]
    id: str | None = None

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Layout":
        piles = required(document, "tableau", list)
        name = document.get("id")
        return Layout(
            tuple(parse_cards(pile, f"T{index}") for index, pile in enumerate(piles)),
            parse_cards(required(document, "stock", list), '"stock"'),
            None if name is None else str(name),
        )

    def to_document(self, rules: Rules) -> Document:
        named = {} if self.id is None else {"id": self.id}
        tableau = [codes(pile) for pile in self.tableau]
        return {
            **named,
            "rules": write_rules(rules),
            "tableau": tableau,
            "stock": codes(self.stock),
        }

    def check(self, rules: Rules) -> None:
        """Refuse a layout that these rules could not have dealt."""
        if len(self.tableau) != TABLEAUS:
            raise SetupError(f'"tableau" must have {TABLEAUS} piles, not {len(self.tableau)}')
        cards = [*chain(*self.tableau), *self.stock]
        try:
            check_same_cards(cards, rules.pack)
        except CardError as error:
            if set(cards) != set(PACK) or not rules.aces_start_home:
                raise
            raise CardError(
                f"{error}: {rules.name} starts with the aces on the foundations, "
                "so this layout needs the rules klondike-1 or klondike-3"
            ) from None
        for index, pile in enumerate(self.tableau):
            if len(pile) != index + 1:
                raise SetupError(f"T{index} must have {count(index + 1, 'card')}, not {len(pile)}")
