"""Which rules the kernels implement. A verdict under any others would be false."""

from kibitz.errors import SetupError
from kibitz.solitaire.lookup import AskedRules, find_rules
from kibitz.solitaire.rules import Rules, is_changed_by_code
from kibitz.solitaire.rules_page import title


def knows(rules: AskedRules) -> bool:
    """Whether the coach can solve, hint and review under these rules."""
    found = find_rules(rules)
    return (
        isinstance(found, Rules)
        and found.runs_move == found.only_kings_fill == found.cards_leave_foundations
        and found.draw in (1, 3)
        and not is_changed_by_code(found)
    )


def known_rules(rules: AskedRules) -> Rules:
    found = find_rules(rules)
    if not (isinstance(found, Rules) and knows(found)):
        raise SetupError(
            f"the coach does not know {title(found.variant)}; "
            "it knows only the rules aces-out, klondike-1 and klondike-3"
        )
    return found
