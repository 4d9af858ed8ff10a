"""The coach. For solitaire: a solver, hints, reviews and chosen deals. See also `ninety_nine`.

Importing it is quick. Numba loads when a function that needs it is first looked up.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kibitz.coach.solitaire.compiling import is_available, is_ready, prepare
from kibitz.coach.solitaire.findings import (
    GRADES,
    Aim,
    Blame,
    Cause,
    Effect,
    Fate,
    Hint,
    Mistake,
    MistakeKind,
    Option,
    Outcome,
    Rating,
    Review,
    Solution,
    Stuck,
    Verdict,
)
from kibitz.coach.solitaire.stock import StockCard, seen_stock
from kibitz.coach.solitaire.wording import hint_lines, review_lines

if TYPE_CHECKING:
    from kibitz.coach.solitaire.deals import daily_deal, winnable_deal
    from kibitz.coach.solitaire.hints import hint, play_fair
    from kibitz.coach.solitaire.judge import rate
    from kibitz.coach.solitaire.reviews import review
    from kibitz.coach.solitaire.solver import solve

_COMPILED = {
    "daily_deal": "deals",
    "hint": "hints",
    "play_fair": "hints",
    "rate": "judge",
    "review": "reviews",
    "solve": "solver",
    "winnable_deal": "deals",
}
__all__ = [
    "GRADES",
    "Aim",
    "Blame",
    "Cause",
    "Effect",
    "Fate",
    "Hint",
    "Mistake",
    "MistakeKind",
    "Option",
    "Outcome",
    "Rating",
    "Review",
    "Solution",
    "StockCard",
    "Stuck",
    "Verdict",
    "daily_deal",
    "hint",
    "hint_lines",
    "is_available",
    "is_ready",
    "play_fair",
    "prepare",
    "rate",
    "review",
    "review_lines",
    "seen_stock",
    "solve",
    "winnable_deal",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _COMPILED:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        import_module("kibitz.kernels.jit")  # Its error says how to install Numba.
        return getattr(import_module(f"{__name__}.solitaire.{_COMPILED[name]}"), name)
