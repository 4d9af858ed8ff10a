"""Small helpers for the words that people type and read."""

import sys
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from kibitz.errors import SetupError

T = TypeVar("T")

LONGEST_QUOTE = 40
_SUIT_LETTERS = str.maketrans("♣♠♥♦", "CSHD")
# Pasted text brings byte-order marks, emoji selectors and typographic dashes.
_PASTED = str.maketrans("–—−", "---", "\ufeff\ufe0e\ufe0f\u200b")


def tidy(typed: str) -> str:
    """Typed text in one form: lower case, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFKC", typed).translate(_PASTED).lower().split())


def has_control(text: str) -> bool:
    """Whether printing the text could break a line, steer the terminal or reorder what follows."""
    return any(
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in ("LRO", "RLO", "RLE", "RLI")
        for character in text
    )


def quote(value: object) -> str:
    """A value fit to echo in a message: short, and with no control character."""
    shown = repr(value)
    return shown if len(shown) <= LONGEST_QUOTE else shown[:LONGEST_QUOTE] + "..."


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def either(options: Iterable[object]) -> str:
    """`a, b or c`."""
    *most, last = map(str, options)
    return f"{', '.join(most)} or {last}" if most else last


def choose(kind: str, name: str, options: Mapping[str, T]) -> T:
    """The option with this name, in any letter case and with any separator."""
    wanted = tidy(str(name)).replace("_", "").replace("-", "").replace(" ", "")
    for known, option in options.items():
        if known.replace("-", "") == wanted:
            return option
    raise SetupError(f"unknown {kind} {quote(name)}: choose {either(options)}")


def say(text: str = "", end: str = "\n") -> None:
    print(printable_on(sys.stdout, text), end=end)


def printable_on(stream: object, text: str) -> str:
    """With letters for the suits where the terminal has no symbols."""
    encoding = getattr(stream, "encoding", None) or "utf-8"
    if not "♣".encode(encoding, "ignore"):
        text = text.translate(_SUIT_LETTERS)
    return text.encode(encoding, "replace").decode(encoding)
