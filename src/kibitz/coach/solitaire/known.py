"""Which rules the kernels implement. A verdict under any others would be false."""

from kibitz.errors import SetupError
from kibitz.solitaire.lookup import AskedRules, find_rules
from kibitz.solitaire.rules import AnyRules, Rules, is_changed_by_code, shorthand
from kibitz.solitaire.rules_page import title


def knows(rules: AskedRules) -> bool:
    """Whether the coach can solve, hint and review under these rules."""
    return _as_known(find_rules(rules)) is not None


def known_rules(rules: AskedRules) -> Rules:
    found = find_rules(rules)
    if (known := _as_known(found)) is None:
        raise SetupError(
            f"the coach does not know {title(found.variant)}; "
            "it knows only the rules aces-out, klondike-1 and klondike-3"
        )
    return known


def _as_known(rules: AnyRules) -> Rules | None:
    short = rules if isinstance(rules, Rules) else shorthand(rules)
    if short is None or is_changed_by_code(short) or short.draw not in (1, 3):
        return None
    is_unmixed = short.runs_move == short.only_kings_fill == short.cards_leave_foundations
    return short if is_unmixed else None
