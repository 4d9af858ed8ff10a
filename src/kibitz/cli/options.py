"""Options that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from kibitz.errors import SetupError
from kibitz.solitaire.deals import check_deal_number
from kibitz.text import quote

SolitaireRules = Annotated[
    str | None,
    typer.Option("--rules", metavar="NAME", help="aces-out (default), klondike-1 or klondike-3."),
]
Deals = Annotated[
    str | None, typer.Option("--deal", metavar="N|A..B", help="A deal number, or a range of them.")
]
Pysol = Annotated[
    str | None, typer.Option("--pysol", metavar="N", help="PySolFC's Klondike game of that number.")
]
Passes = Annotated[
    int | None, typer.Option("--passes", metavar="N", help="Limit the passes through the stock.")
]
Plain = Annotated[bool, typer.Option("--plain", help="Line mode, which suits screen readers.")]
RecordTo = Annotated[
    Path | None, typer.Option("--record", metavar="FILE", help="Write the game to this file.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Make the run repeatable.")]

_DEALS = re.compile(r"\s*#?([0-9]{1,30})\s*(?:\.\.\s*([0-9]{1,30})\s*)?")


def deal_range(text: str) -> range:
    """`7`, or `1..100` with both ends included."""
    parts = _DEALS.fullmatch(text)
    if not parts:
        raise SetupError(f"--deal takes a number or a range such as 1..100, not {quote(text)}")
    first, last = int(parts[1]), int(parts[2] or parts[1])
    check_deal_number(first)
    check_deal_number(last)
    if last < first:
        raise SetupError(f"--deal {first}..{last} runs backwards; write {last}..{first}")
    return range(first, last + 1)


def comma_list(text: str | None) -> list[str]:
    return [] if text is None else [item.strip() for item in text.split(",")]


def at_most_one(**given: object) -> None:
    flags = [f"--{name.replace('_', '-')}" for name, v in given.items() if v is not None]
    if len(flags) > 1:
        raise SetupError(f"{' and '.join(flags)} cannot be used together")
