"""A game in progress, as every front end drives it. Each game loads when it is first asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kibitz.table.deals import Deal, choose_deal
    from kibitz.table.drills import Drill, Feedback
    from kibitz.table.ninety_nine import NinetyNineTable
    from kibitz.table.seating import Seat, arrange_seats
    from kibitz.table.solitaire import SolitaireTable

__all__ = [
    "Deal",
    "Drill",
    "Feedback",
    "NinetyNineTable",
    "Seat",
    "SolitaireTable",
    "arrange_seats",
    "choose_deal",
]
_HOMES = {
    **dict.fromkeys(("Deal", "choose_deal"), "deals"),
    **dict.fromkeys(("Drill", "Feedback"), "drills"),
    **dict.fromkeys(("Seat", "arrange_seats"), "seating"),
    "NinetyNineTable": "ninety_nine",
    "SolitaireTable": "solitaire",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
