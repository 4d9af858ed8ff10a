"""Refuses a variant that makes no game, by the key at fault."""

from collections.abc import Iterator
from dataclasses import fields
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any, Literal, get_args, get_origin

from kibitz.cards import PACK, Rank, Suit
from kibitz.errors import SetupError
from kibitz.solitaire import arrangement
from kibitz.solitaire.moves import MOST_CELLS, MOST_FOUNDATIONS, MOST_TABLEAUS
from kibitz.text import count, either, has_control, quote

if TYPE_CHECKING:
    from kibitz.solitaire.variant import Variant

MOST_CARDS = MOST_FOUNDATIONS * len(Rank)
MOST_COLUMNS, MOST_ROWS = 16, 9
MAX_PASSES = 1_000
LONGEST_TEXT = {"name": 100, "title": 100, "summary": 300, "note": 1_000}
COUNTS = {
    "copies": (1, MOST_FOUNDATIONS),
    "ranks": (2, len(Rank)),
    "cells": (0, MOST_CELLS),
    "cells_filled": (0, MOST_CELLS),
    "reserve": (0, MOST_CARDS),
    "waste": (0, MOST_CARDS),
    "stock": (0, MOST_CARDS),
    "draw": (1, MOST_CARDS),
    "passes": (1, MAX_PASSES),
}
_SCORES_BY_GOAL = {
    "foundations": ("standard", "vegas"),
    "runs": ("spider",),
    "neighbours": ("golf", "streaks"),
    "pairs": ("golf", "streaks"),
}


def check_variant(variant: "Variant") -> None:
    """Each stage relies on those before it, so only the first fault is told."""
    for stage in (_values, _lists, _covering, _card_count, _clashes):
        for fault in stage(variant):
            raise SetupError(fault)


def words_for(kind: Any) -> tuple[str, ...]:
    """The words that a field of this type takes."""
    options = (kind, *get_args(kind))
    return next((get_args(option) for option in options if get_origin(option) is Literal), ())


def scores_for(variant: "Variant") -> tuple[str, ...]:
    """The scorings that a player may choose. The casino's stake allows for a card dealt home."""
    fitting = _SCORES_BY_GOAL[variant.goal] + ("casino",) * (variant.home == "one-card")
    return (*fitting, "none")


def unknown_word(kind: str, word: object, known: tuple[str, ...]) -> str:
    from difflib import get_close_matches  # Slow to load, and a good file never needs it.

    nearest = get_close_matches(word[:100], known, 1) if isinstance(word, str) else []
    guess = f"did you mean {nearest[0]}? Choose" if nearest else "choose"
    return f"unknown {kind} {quote(word)}: {guess} {either(known)}"


def _values(variant: "Variant") -> Iterator[str]:
    for field in fields(variant):
        key, value, words = field.name, getattr(variant, field.name), words_for(field.type)
        if key in LONGEST_TEXT:
            if not isinstance(value, str) or len(value) > LONGEST_TEXT[key] or has_control(value):
                yield f"{key} must be text of up to {LONGEST_TEXT[key]:,} printable characters"
        elif key in COUNTS and (key, value) != ("passes", None):
            least, most = COUNTS[key]
            if type(value) is not int:
                yield f"{key} must be a whole number, not {quote(value)}"
            if not least <= value <= most:
                yield f"{key} must be from {least} to {most:,}, not {quote(value)}"
        elif field.type is bool and type(value) is not bool:
            yield f"{key} must be true or false, not {quote(value)}"
        elif words and value not in words and not (key == "face_down" and type(value) is tuple):
            yield unknown_word(key, value, words)
    if not variant.name.strip():
        yield "name must be at least one character"


def _lists(variant: "Variant") -> Iterator[str]:
    suits, sizes, hidden = variant.suits, variant.tableau, variant.face_down
    if not (_is_list(suits, Suit) and 0 < len(suits) == len(set(suits))):
        yield "suits must list one or more suits, each of them once"
    if len(suits) * variant.copies > MOST_FOUNDATIONS:
        yield f"copies: {variant.copies} of each suit is over the limit of {MOST_CARDS} cards"
    if not (_is_list(sizes, int) and any(sizes) and 0 <= min(sizes) <= max(sizes) <= MOST_CARDS):
        yield "tableau must list the cards in each pile, as in [1, 2, 3]"
    if len(sizes) > MOST_TABLEAUS:
        yield f"tableau has {len(sizes):,} piles; the limit is {MOST_TABLEAUS}"
    if isinstance(hidden, str):
        return
    if not _is_list(hidden, int) or len(hidden) != len(sizes):
        yield f"face_down must give a number for each of the {len(sizes)} tableaus"
    for at, (down, size) in enumerate(zip(hidden, sizes, strict=True)):
        if not 0 <= down <= (most := max(size - 1, 0)):
            yield f"face_down for T{at} must be from 0 to {most}, not {quote(down)}"


def _covering(variant: "Variant") -> Iterator[str]:
    covers, piles = variant.covered_by, len(variant.tableau)
    if not _is_list(covers, tuple) or not all(_is_list(over, int) for over in covers):
        yield "covered_by must give a list of tableaus for each tableau, as in [[1, 2], [3, 4]]"
    if len(covers) > piles:
        yield f"covered_by has {len(covers):,} lists, but there are only {piles} tableaus"
    for at, over in enumerate(covers):
        for other in over:
            if not 0 <= other < piles:
                yield f"covered_by: T{at} is covered by {quote(other)}, which is not a tableau"
    try:
        TopologicalSorter(dict(enumerate(covers))).prepare()
    except CycleError as error:
        first, *others, _ = (f"T{at}" for at in error.args[1])
        yield f"covered_by: {first} covers itself" + f", through {', '.join(others)}" * bool(others)
    if covers and set(variant.tableau) != {1}:
        yield "covered_by needs every tableau to have one card"
    columns, rows = arrangement.size(arrangement.spots(piles, covers))
    if columns > MOST_COLUMNS or rows > MOST_ROWS:
        yield (
            f"tableau is {columns:g} piles wide and {rows} deep; "
            f"the limits are {MOST_COLUMNS} and {MOST_ROWS}"
        )


def _card_count(variant: "Variant") -> Iterator[str]:
    if variant.cells_filled > variant.cells:
        yield f"cells_filled is {variant.cells_filled}, but cells is only {variant.cells}"
    parts = {
        "tableau": sum(variant.tableau),
        "cells_filled": variant.cells_filled,
        "reserve": variant.reserve,
        "waste": variant.waste,
        "home": int(variant.home == "one-card"),
        "stock": variant.stock,
    }
    if (dealt := sum(parts.values())) != (pack := len(variant.pack)):
        listed = " + ".join(f"{key} {cards}" for key, cards in parts.items() if cards)
        fitting = variant.stock + pack - dealt
        advice = f"; stock = {fitting} would fit" if fitting >= 0 else ""
        yield f"the cards do not add up: {listed} is {dealt}, of {count(pack, 'card')}{advice}"


def _clashes(variant: "Variant") -> Iterator[str]:
    """Keys that would do nothing, or could not work, beside the others."""
    v, goal = variant, f'goal = "{variant.goal}"'
    builds, is_home_game = v.goal in ("foundations", "runs"), v.goal == "foundations"
    clashes = {
        "home": (v.home != "none" and not is_home_game, goal),
        "take_back": (v.take_back and not is_home_game, goal),
        "score": (v.score not in scores_for(v), f'{goal} and home = "{v.home}"'),
        "cells": (v.cells and not builds, goal),
        "build": (
            v.build != "none" and (v.covered_by or not builds),
            "covered_by" * builds or goal,
        ),
        "spaces": (
            v.spaces != "none" and (v.covered_by or not builds),
            "covered_by" * builds or goal,
        ),
        "lift": (v.lift != "one" and v.build == "none", 'build = "none"'),
        "face_down": (v.face_down == "covered" and not v.covered_by, "no covered_by"),
        "shuffle": (v.shuffle == "microsoft" and v.pack != PACK, "any pack but the usual 52"),
        "reserve_fills": (v.reserve_fills and not v.reserve, "no reserve"),
        "stock_deals": (v.stock_deals != "waste" and v.covered_by, "covered_by"),
        "waste": (v.waste and v.stock_deals != "waste", "a stock that deals rows"),
        "stock_face_up": (v.stock_face_up and v.goal != "pairs", goal),
        "draw": (v.draw != 1 and not v.draws_to_waste, "no stock to draw onto a waste"),
        "passes": (v.passes and not v.draws_to_waste, "no stock to draw onto a waste"),
    }
    for key, (clashes_with_it, other) in clashes.items():
        if clashes_with_it:
            yield f"{key} makes no sense in a game with {other}"
    if v.goal == "runs" and v.build == "none":
        yield f"build must say how to make the runs that {goal} needs"


def _is_list(value: object, kind: type) -> bool:
    return type(value) is tuple and all(type(element) is kind for element in value)
