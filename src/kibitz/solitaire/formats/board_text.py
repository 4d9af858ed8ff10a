"""The board text of Freecell Solver and PySolFC: a line a pile."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby

from kibitz.cards import Card
from kibitz.cards.card import CARD_SPELLINGS, RANK_SPELLINGS, SUIT_SPELLINGS
from kibitz.errors import FormatError
from kibitz.files import within
from kibitz.solitaire.formats.sketch import Sketch, face_down_count
from kibitz.solitaire.unknown import UNSEEN, card_or_unseen
from kibitz.solitaire.variant import Variant
from kibitz.text import count, quote, tidy

MAX_CHARACTERS = 20_000
#: Each heading's spellings. Waste and Reserve are ours, for positions that are typed by hand.
_HEADINGS = {
    **dict.fromkeys(("foundations", "foundation", "founds"), "homes"),
    **dict.fromkeys(("freecells", "freecell", "free cells", "fc", "cells"), "cells"),
    **dict.fromkeys(("talon", "stock"), "stock"),
    "waste": "waste",
    "reserve": "reserve",
}
_WORD = re.compile(r"""<[^<>]*>|[^\s,;|"'‘’“”]+""")
#: Freecell Solver prints each cell four characters wide, and an empty one as spaces.
_ALIGNED_CELLS = re.compile(r"(?: {4}|  \S\S)+")
_RULE = re.compile(r"[-=]{4,}")
_SUIT_ORDER = "HCDS"
#: A part of a file with this many cards is a whole deal.
_SMALLEST_DEAL = 48


def recognises(text: str) -> bool:
    """Whether one of the first lines is a heading or a pile."""
    start = text[:MAX_CHARACTERS]
    if tidy(start[:100]).startswith(("{", "[")):
        return False
    lines = [line for line in map(_tidied, start.split("\n")) if line][:3]
    return any(_heading(line) or _starts_with_card(line) for line in lines)


def split(text: str) -> list[tuple[int, str]]:
    """Several boards are parted by blank lines, but one board may have blank lines too."""
    lines = enumerate(text.split("\n"))
    parts = [[*part] for is_text, part in groupby(lines, lambda n: bool(_tidied(n[1]))) if is_text]
    boards = [(part[0][0], "\n".join(line for _, line in part)) for part in parts]
    return boards if all(_is_whole(board) for _, board in boards) else [(0, text)]


def reader(text: str, first_line: int = 1) -> Callable[[Variant], Sketch]:
    if len(text) > MAX_CHARACTERS:
        raise FormatError(f"a board is limited to {MAX_CHARACTERS:,} characters")
    headed: dict[str, list[Card | None]] = {}
    piles: list[list[str] | None] = []
    for number, written in enumerate(text.split("\n"), first_line):
        with within(f"line {number}"):
            line = _tidied(written)
            if (heading := _heading(line)) in headed:
                raise FormatError(f"{quote(line.partition(':')[0])} appears twice")
            if heading:
                headed[heading] = _headed_cards(heading, written)
            elif line or not written.strip():
                piles.append(_WORD.findall(line.removeprefix(":")) if line else None)
                for word in piles[-1] or ():
                    _card(word)
    listed = {key: tuple(filter(None, headed.get(key, ()))) for key in _HEADINGS.values()}

    def read(variant: Variant) -> Sketch:
        words = _tableau(piles, variant)
        sketch = Sketch(
            [tuple(map(_card, pile)) for pile in words],
            [_face_down(pile, f"T{at}", variant) for at, pile in enumerate(words)],
            listed["stock"],
            listed["waste"],
            listed["reserve"],
            tuple(headed.get("cells", ())),
            [(top,) for top in listed["homes"]],
        )
        if variant.goal == "neighbours" and listed["homes"]:  # Golf's waste is called so.
            return replace(sketch, waste=listed["homes"], homes=[], lacks_old_waste=True)
        return sketch

    return read


def write(sketch: Sketch, variant: Variant) -> str:
    is_golf_start = variant.goal == "neighbours" and len(sketch.waste) == 1
    if variant.reserve or (sketch.waste and not is_golf_start):
        raise FormatError("a reserve" if variant.reserve else "cards on the waste")
    if variant.home == "one-card":
        raise FormatError("foundations that do not start from the ace")
    lines = [f"Talon: {_texts(sketch.stock)}"] * bool(sketch.stock)
    if sketch.homes or is_golf_start:
        lines.append(f"Foundations: {_texts(sketch.waste) or _tops(sketch.homes, variant)}")
    if variant.cells and (sketch.cells or not sketch.is_deal):
        cells = [*sketch.cells, *[None] * (variant.cells - len(sketch.cells))]
        lines.append(f"Freecells: {' '.join(_texts([card]) if card else '-' for card in cells)}")
    colon = [":"] * (not sketch.is_deal or not all(sketch.tableau))
    for pile, down in zip(sketch.tableau, sketch.face_down, strict=True):
        hidden = [f"<{_texts([card])}>" for card in pile[:down]]
        lines.append(" ".join([*colon, *hidden, _texts(pile[down:])]).strip())
    return "\n".join(lines)


def _texts(cards: Iterable[Card]) -> str:
    return " ".join(_rank(card) + card.suit.letter for card in cards)


def _rank(card: Card) -> str:
    return "T" if card.rank.number == 10 else str(card.rank)


def _tops(homes: list[tuple[Card, ...]], variant: Variant) -> str:
    words = []
    for letter in _SUIT_ORDER:
        ranks = [_rank(home[-1]) for home in homes if home[-1].suit.letter == letter]
        words += [f"{letter}-{rank}" for rank in ranks or ["0"] * (variant.goal != "runs")]
    return " ".join(words)


def _tidied(line: str) -> str:
    """In lower case, with no comment. A rule drawn across the page is nothing."""
    line = tidy(line.partition("#")[0]).strip("\"'‘’“”,;| ")
    return "" if _RULE.fullmatch(line) else line


def _heading(line: str) -> str | None:
    name, colon, _ = line.partition(":")
    return _HEADINGS.get(name.strip()) if colon else None


def _starts_with_card(line: str) -> bool:
    words = _WORD.findall(line.removeprefix(":"))
    return bool(words) and words[0].strip("<> ") in (*CARD_SPELLINGS, "??")


def _is_whole(board: str) -> bool:
    lines = [_tidied(line) for line in board.split("\n")]
    has_foundations = "homes" in map(_heading, lines) and sum(not _heading(n) for n in lines) > 3
    return has_foundations or sum(len(_WORD.findall(line)) for line in lines) >= _SMALLEST_DEAL


def _card(word: str) -> Card:
    return card_or_unseen(word.strip("<>").upper())


def _headed_cards(heading: str, written: str) -> list[Card | None]:
    spaced = written.partition(":")[2].rstrip()
    words = _WORD.findall(_tidied(written).partition(":")[2])
    if heading == "cells" and _ALIGNED_CELLS.fullmatch(spaced):
        words = [spaced[at : at + 4].strip() or "-" for at in range(0, len(spaced), 4)]
    read = _top if heading == "homes" else _card
    return [read(word) if word.strip("-*") else None for word in words]


def _top(word: str) -> Card | None:
    """`H-3`, with `H-0` for none; or the card itself."""
    suit, dash, rank = word.partition("-")
    if not dash:
        return _card(word)
    if suit not in SUIT_SPELLINGS or rank not in ("0", *RANK_SPELLINGS):
        raise FormatError(f"{quote(word.upper())} is not a foundation; they look like H-3 or C-0")
    return None if rank == "0" else Card(RANK_SPELLINGS[rank], SUIT_SPELLINGS[suit])


def _tableau(lines: list[list[str] | None], variant: Variant) -> list[list[str]]:
    """PySolFC leaves a blank line for an empty pile. People leave them for no reason."""
    wanted, piles = len(variant.tableau), [line for line in lines if line is not None]
    if len(piles) == wanted:
        return piles
    last = max((at for at, line in enumerate(lines) if line is not None), default=0)
    if len(piles) < wanted and last < wanted <= len(lines):
        return [line or [] for line in lines[:wanted]]
    advice = ": write an empty pile as a line with only a colon" * (len(piles) < wanted)
    raise FormatError(f"{variant.name} has {count(wanted, 'pile')}, not {len(piles)}{advice}")


def _face_down(pile: list[str], name: str, variant: Variant) -> int:
    """Where the game hides cards, a `??` at the bottom of a pile needs no brackets."""
    marks = [word.startswith("<") for word in pile]
    hides = variant.face_down != "none"
    for at, word in enumerate(pile[:-1] if variant.face_down != "covered" else pile):
        marks[at] |= hides and _card(word) == UNSEEN and all(marks[:at])
    return face_down_count(marks, name)
