"""A rule set in words, and as a house-rules file."""

import json
from collections.abc import Iterator

from kibitz.ninety_nine import transcript
from kibitz.ninety_nine.house_rules import rules_to_table
from kibitz.ninety_nine.rules import LIMIT, Rules
from kibitz.text import count

SUMMARIES = {
    "classic": "A 4 reverses, a 9 skips the next player, a 10 subtracts, a king makes 99.",
    "plain-nine": "As classic, except that a 9 skips nobody.",
}
_MEANINGS = {
    "name": "Names the rules in records and results.",
    "hand_size": "The cards in a hand.",
    "tokens": "The tokens that each player starts a match with.",
    "decks": "The packs that are shuffled together.",
    "floor_at_zero": "The total never goes below 0.",
    "cards": "What each rank does: add one of its amounts, or set the total; reverse; skip.",
}


def rules_lines(rules: Rules) -> Iterator[str]:
    yield f"Play a card that keeps the total at {LIMIT} or below, and draw another."
    yield "A player who cannot play loses the round, and a token."
    yield f"A hand has {count(rules.hand_size, 'card')}, from {count(rules.decks, 'pack')}."
    yield f"A match starts with {count(rules.tokens, 'token')} each. The last player with one wins."
    if rules.floor_at_zero:
        yield _MEANINGS["floor_at_zero"]
    yield "What the cards do:"
    yield from (f"  {line}" for line in transcript.effects(rules))


def to_toml(rules: Rules) -> str:
    """Every key, with what it means, as a file to read back or to change."""
    table = rules_to_table(rules)
    cards = "".join(f"{rank} = {_value(effect)}\n" for rank, effect in table.pop("cards").items())
    settings = [f"# {_MEANINGS[key]}\n{key} = {_value(value)}\n" for key, value in table.items()]
    return "\n".join([*settings, f"# {_MEANINGS['cards']}\n[cards]\n{cards}"])


def _value(value: object) -> str:
    if not isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False)
    stated = (f"{key} = {_value(each)}" for key, each in value.items() if each is not False)
    return f"{{ {', '.join(stated)} }}"
