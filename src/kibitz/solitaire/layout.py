"""Where every card lies before the first move."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from kibitz.cards import PACK, Card
from kibitz.cards.lists import check_same_cards, codes, parse_cards
from kibitz.errors import CardError, FormatError, SetupError
from kibitz.files import Document, optional, required
from kibitz.solitaire.lookup import write_rules
from kibitz.solitaire.moves import MOST_CELLS
from kibitz.solitaire.rules import AnyRules
from kibitz.text import count

_OTHER_PILES = ("reserve", "waste", "foundations")


@dataclass(frozen=True)
class Layout:
    #: Each from its deepest card to its top one.
    tableau: tuple[tuple[Card, ...], ...]
    #: In the order drawn.
    stock: tuple[Card, ...]
    id: str | None = None
    #: Up to the last that holds a card. None is an empty cell.
    cells: tuple[Card | None, ...] = ()
    #: These two from the deepest card.
    reserve: tuple[Card, ...] = ()
    waste: tuple[Card, ...] = ()
    #: The card that is dealt home, in a game that has one.
    foundations: tuple[Card, ...] = ()

    @staticmethod
    def from_document(document: Mapping[str, Any]) -> "Layout":
        piles = required(document, "tableau", list)
        name = document.get("id")
        listed = {
            key: parse_cards(optional(document, key, list) or [], f'"{key}"')
            for key in ("stock", *_OTHER_PILES)
        }
        return Layout(
            tuple(parse_cards(pile, f"T{index}") for index, pile in enumerate(piles)),
            id=None if name is None else str(name),
            cells=_cells(optional(document, "cells", list) or []),
            **listed,
        )

    def to_document(self, rules: AnyRules) -> Document:
        others = {
            "cells": [card and card.code for card in self.cells],
            **{key: codes(getattr(self, key)) for key in _OTHER_PILES},
        }
        return {
            **({} if self.id is None else {"id": self.id}),
            "rules": write_rules(rules),
            "tableau": [codes(pile) for pile in self.tableau],
            **{key: cards for key, cards in others.items() if cards},
            "stock": codes(self.stock),
        }

    @property
    def lowest_rank(self) -> int:
        """The rank from which the foundations are built."""
        return self.foundations[0].rank.number if self.foundations else 1

    def in_cell(self, at: int) -> tuple[Card, ...]:
        return tuple(filter(None, self.cells[at : at + 1]))

    def check(self, rules: AnyRules) -> None:
        """Refuse a layout that these rules could not have dealt."""
        variant, in_cells = rules.variant, tuple(filter(None, self.cells))
        if len(self.tableau) != len(variant.tableau):
            piles = count(len(variant.tableau), "pile")
            raise SetupError(
                f'"tableau" must have {piles}, not {len(self.tableau)}, in {rules.name}'
            )
        if len(self.cells) > variant.cells:
            raise SetupError(f'"cells" has too many: {variant.name} has {variant.cells or "none"}')
        if variant.stock and not self.stock:
            raise FormatError('the key "stock" is missing')
        others = (self.stock, in_cells, self.reserve, self.waste, self.foundations)
        self._check_pack([*chain(*self.tableau, *others)], rules)
        sizes = {
            **{
                f"T{at}": sizes
                for at, sizes in enumerate(zip(self.tableau, variant.tableau, strict=True))
            },
            '"cells"': (in_cells, variant.cells_filled),
            '"reserve"': (self.reserve, variant.reserve),
            '"waste"': (self.waste, variant.waste),
            '"foundations"': (self.foundations, int(variant.home == "one-card")),
        }
        for name, (cards, size) in sizes.items():
            if len(cards) != size:
                raise SetupError(f"{name} must have {count(size, 'card')}, not {len(cards)}")

    @staticmethod
    def _check_pack(cards: list[Card], rules: AnyRules) -> None:
        try:
            check_same_cards(cards, rules.pack)
        except CardError as error:
            if set(cards) != set(PACK) or rules.variant.home != "aces":
                raise
            raise CardError(
                f"{error}: {rules.name} starts with the aces on the foundations, "
                "so this layout needs the rules klondike-1 or klondike-3"
            ) from None


def _cells(listed: list[object]) -> tuple[Card | None, ...]:
    if len(listed) > MOST_CELLS:
        raise FormatError(f'"cells" is over the limit of {MOST_CELLS} cells')
    cells = [None if c is None else parse_cards([c], f"C{at}")[0] for at, c in enumerate(listed)]
    while cells and cells[-1] is None:
        cells.pop()
    return tuple(cells)
