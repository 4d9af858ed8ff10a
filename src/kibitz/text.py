"""Small helpers for the words that people type and read."""

import re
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
# Digits, or groups of three with one kind of separator. A lone point is a decimal point.
_WHOLE_NUMBER = re.compile(
    r"[0-9]{1,1000}"
    r"|[1-9][0-9]{0,2}(?:([, _'’])[0-9]{3}(?:\1[0-9]{3}){0,300}|(?:\.[0-9]{3}){2,300})"
)


def tidy(typed: str) -> str:
    """Typed text in one form: lower case, single spaces, nothing invisible."""
    return " ".join(unicodedata.normalize("NFKC", typed).translate(_PASTED).lower().split())


def whole_number(typed: str) -> int | None:
    """`1234567`, `1,234,567` or `#7`. None for anything else, such as `1.5`, `1,2,3` or `1-9`."""
    written = tidy(typed).removeprefix("#").lstrip()
    # Tidying would make `10²` into 102.
    if not _WHOLE_NUMBER.fullmatch(written) or any(c.isdigit() > c.isdecimal() for c in typed):
        return None
    return int("".join(filter(str.isdecimal, written)))


def has_control(text: str) -> bool:
    """Whether printing the text could break a line, steer the terminal or reorder what follows."""
    return any(
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in ("LRO", "RLO", "RLE", "RLI")
        for character in text
    )


def quote(value: object) -> str:
    """A value fit to echo in a message: short, and with no control character."""
    try:
        shown = repr(value)
    except (ValueError, RecursionError):  # Python will not spell out thousands of digits.
        return f"a {'number' if isinstance(value, int) else 'value'} too long to print"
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
    wanted = re.sub("[-_ ]", "", tidy(quote(name) if isinstance(name, int) else str(name)))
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
