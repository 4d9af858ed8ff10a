"""Rules as a layout or a record holds them: a name, or for rules of one's own, an object."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kibitz.errors import FormatError
from kibitz.files import Document, optional, required, within
from kibitz.solitaire.rules import (
    ACES_OUT,
    KLONDIKE_1,
    RULE_SETS,
    Rules,
    find_rules,
    is_changed_by_code,
)
from kibitz.text import choose, quote


def write_rules(rules: Rules) -> str | Document:
    """The limit on passes is left out: a record has a key for it."""
    if RULE_SETS.get(rules.name) == rules.with_passes(None):
        return rules.name
    return {
        "name": rules.name,
        "base": (ACES_OUT if rules.aces_start_home else KLONDIKE_1).name,
        "draw": int(rules.draw),
        "lift": "run" if rules.runs_move else "one",
        "spaces": "kings" if rules.only_kings_fill else "any",
        "take_back": bool(rules.cards_leave_foundations),
    } | ({"class": type(rules).__qualname__} if is_changed_by_code(rules) else {})


def read_rules(document: Mapping[str, Any]) -> Rules | str | None:
    written = document.get("rules")
    if not isinstance(written, dict):
        return optional(document, "rules", str)
    with within('"rules"'):
        if "class" in written:
            raise FormatError(
                f"these are the Python class {quote(written['class'])}, which a file cannot hold; "
                "pass them to from_record as rules="
            )
        return replace(
            find_rules(required(written, "base", str)),
            name=required(written, "name", str),
            draw=required(written, "draw", int),
            runs_move=choose("lift", required(written, "lift", str), {"one": False, "run": True}),
            only_kings_fill=choose(
                "spaces", required(written, "spaces", str), {"any": False, "kings": True}
            ),
            cards_leave_foundations=required(written, "take_back", bool),
        )
