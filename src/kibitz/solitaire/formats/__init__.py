"""Other programs' formats: telling them apart, reading them as layouts, and writing them."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from kibitz.errors import FormatError, KibitzError, SetupError
from kibitz.files import Document, parse_documents
from kibitz.solitaire.catalogue import games
from kibitz.solitaire.formats import board_text, digits, solvitaire
from kibitz.solitaire.formats.sketch import Sketch
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.lookup import AskedRules, find_rules, read_rules
from kibitz.solitaire.rules import AnyRules
from kibitz.solitaire.variant import Variant
from kibitz.text import choose, either

FORMATS = ("kibitz", "digits", "solvitaire", "board")
_WRITERS = {"digits": digits.write, "solvitaire": solvitaire.write, "board": board_text.write}
_Reader: TypeAlias = Callable[[Variant], Sketch]


def documents(
    text: str, rules: AskedRules | None = None, first_line: int = 1
) -> Iterator[tuple[int, Document]]:
    """Each game in a file of any format, as our own would hold it, with the line it starts on."""
    if not (parts := text_games(text, first_line)):
        for line, document in parse_documents(text, first_line):
            yield line, in_our_format(document, rules)
    for line, part in parts:
        read = digits.reader(part) if digits.recognises(part) else board_text.reader(part, line)
        yield line, _document(read, rules)


def document(text: str, rules: AskedRules | None = None, first_line: int = 1) -> Document:
    """The one game in a file."""
    found = documents(text, rules, first_line)
    _, first = next(found)
    for line, _ in found:
        raise FormatError(f"more than one game: another starts at line {line}")
    return first


def text_games(text: str, first_line: int = 1) -> list[tuple[int, str]]:
    """Each game, with its first line, if the text is in a format that is not JSON."""
    for module in (digits, board_text):
        if module.recognises(text):
            return [(first_line + at, part) for at, part in module.split(text)]
    return []


def in_our_format(document: Mapping[str, Any], rules: AskedRules | None = None) -> Document:
    if not solvitaire.recognises(document):
        return dict(document)
    ours = {key: value for key, value in document.items() if key not in solvitaire.KEYS}
    return ours | _document(solvitaire.reader(document), rules or read_rules(document))


def write_layout(layout: Layout, rules: AskedRules, format: str = "kibitz") -> str:
    """A `FormatError` says why, if the format cannot hold it."""
    found, name = find_rules(rules), choose("format", format, {name: name for name in FORMATS})
    if name == "kibitz":
        return json.dumps(layout.to_document(found))
    try:
        return _WRITERS[name](Sketch.of(layout, found), found.variant)
    except FormatError as error:
        raise FormatError(f"the {name} format cannot hold {error}; the kibitz format can") from None


def _document(read: _Reader, asked: AskedRules | None) -> Document:
    rules = find_rules(asked) if asked else _only_game(read)
    return read(rules.variant).layout(rules).to_document(rules)


def _only_game(read: _Reader) -> AnyRules:
    """These formats do not name their game, so it is taken only if no other would fit."""
    fitting = []
    for variant in games():
        with suppress(KibitzError):
            read(variant).layout(variant)
            fitting.append(variant.name)
    if len(fitting) == 1:
        return find_rules(fitting[0])
    which = f": {either(fitting)}" if fitting else " it is for"
    raise SetupError(f"this format does not name its game, so say which rules{which}")
