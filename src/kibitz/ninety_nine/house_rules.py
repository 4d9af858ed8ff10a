"""House rules, to and from the table of settings that TOML files and records hold."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from kibitz.cards import Rank
from kibitz.cards.card import RANK_SPELLINGS
from kibitz.errors import FormatError, SetupError
from kibitz.files import (
    MAX_TOML_CHARACTERS,
    Document,
    FilePath,
    optional,
    parse_toml,
    read_text,
    required,
    tidy_keys,
    within,
)
from kibitz.ninety_nine.rules import LIMIT, RULE_SETS, Effect, Rules
from kibitz.text import LONGEST_QUOTE, choose, either, has_control, is_blank, quote

MAX_AMOUNTS = 4
_SETTINGS: dict[str, type] = {"hand_size": int, "tokens": int, "decks": int, "floor_at_zero": bool}
_EFFECT_KEYS = ("add", "set", "reverse", "skip")


def load_rules(source: Rules | FilePath) -> Rules:
    """The rules with this name, or those in this TOML file."""
    if isinstance(source, Rules):
        return source
    try:
        return choose("rules", str(source), RULE_SETS)
    except SetupError as error:
        with within(source):
            is_file = Path(source).suffix or Path(source).exists()
        if not is_file:
            raise SetupError(f"{error}, or give a house-rules TOML file") from None
    with within(source):
        rules = rules_from_table(parse_toml(read_text(source, MAX_TOML_CHARACTERS)))
        if is_blank(rules.name):
            raise FormatError('"name" must hold a character that can be seen')
    return rules


def rules_from_table(written: Mapping[str, Any]) -> Rules:
    table = _known_keys(written, ("name", "base", *_SETTINGS, "cards"))
    base = choose("base", optional(table, "base", str) or "classic", RULE_SETS)
    name = optional(table, "name", str) or "house"
    if len(name) > LONGEST_QUOTE or has_control(name):
        raise FormatError(f'"name" must be at most {LONGEST_QUOTE} printable characters')
    settings: dict[str, Any] = {
        key: required(table, key, kind) for key, kind in _SETTINGS.items() if key in table
    }
    changed = _effects(optional(table, "cards", dict) or {})
    return Rules(name, {**base.effects, **changed}, **settings)


def rules_to_table(rules: Rules) -> Document:
    """Every setting written out, so that a record needs no other file."""
    cards = {str(rank): _effect_to_table(effect) for rank, effect in rules.effects.items()}
    return {"name": rules.name, **{key: getattr(rules, key) for key in _SETTINGS}, "cards": cards}


def _known_keys(written: Mapping[str, Any], known: Collection[str]) -> Document:
    """A misspelt setting is refused: ignoring it would play another game than was meant."""
    table = tidy_keys(
        [(key.strip().replace("-", "_").replace(" ", "_"), value) for key, value in written.items()]
    )
    for key in table:
        if key not in known:
            raise FormatError(f"unknown key {quote(key)}: choose {either(known)}")
    return table


def _effects(written: Mapping[str, Any]) -> dict[Rank, Effect]:
    cards = tidy_keys(list(written.items()))
    effects: dict[Rank, Effect] = {}
    for spelling in cards:
        rank = RANK_SPELLINGS.get(spelling)
        if rank is None:
            raise FormatError(f"cards: {quote(spelling)} is not a rank; use 2 to 10, J, Q, K or A")
        with within(f"cards.{rank}"):
            if rank in effects:
                raise FormatError("this rank is given twice")
            effects[rank] = _effect(required(cards, spelling, dict))
    return effects


def _effect(written: Mapping[str, Any]) -> Effect:
    table = _known_keys(written, _EFFECT_KEYS)
    if "add" in table and "set" in table:
        raise FormatError('give "add" or "set", not both')
    amounts = table.get("add", 0)
    amounts = amounts if isinstance(amounts, list) else [amounts]
    if not 1 <= len(amounts) <= MAX_AMOUNTS:
        raise FormatError(f'"add" takes 1 to {MAX_AMOUNTS} amounts, not {len(amounts)}')
    return Effect(
        add=tuple(sorted({_amount("add", amount) for amount in amounts})),
        set_total=_amount("set", table["set"]) if "set" in table else None,
        reverse=bool(optional(table, "reverse", bool)),
        skip=bool(optional(table, "skip", bool)),
    )


def _amount(key: str, value: object) -> int:
    if type(value) is not int or abs(value) > LIMIT:
        raise FormatError(f'"{key}" takes whole numbers from -99 to 99, not {quote(value)}')
    return value


def _effect_to_table(effect: Effect) -> Document:
    total = {"add": list(effect.add)} if effect.set_total is None else {"set": effect.set_total}
    return {**total, "reverse": effect.reverse, "skip": effect.skip}
