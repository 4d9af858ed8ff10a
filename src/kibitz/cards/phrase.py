"""Words that keep their cards as cards, so that each front end can spell them its own way."""

from collections.abc import Callable
from string import Formatter
from typing import Any, Self, TypeAlias

from kibitz.cards.card import Card

Spelling: TypeAlias = Callable[[Card], str]


def code(card: Card) -> str:
    return card.code


def named(card: Card) -> str:
    return f"the {card.name}"


_USUAL_SPELLINGS: dict[str, Spelling] = {"": str, "code": code, "named": named}


class Phrase(str):
    """A string that remembers its template and fields. A field may be another phrase.

    >>> phrase = Phrase("{card:code} is covered", card=Card.parse("QD"))
    >>> phrase, spelled(phrase, str), spelled(phrase, named)
    ('12D is covered', 'Q♦ is covered', 'the queen of diamonds is covered')
    """

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> Self:
        phrase = super().__new__(cls, _Speller(None).format(template, **fields))
        phrase.template, phrase.fields = template, fields
        return phrase

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.fields

    def __add__(self, after: str) -> "Phrase":
        return Phrase("{before}{after}", before=self, after=after)

    def __radd__(self, before: str) -> "Phrase":
        return Phrase("{before}{after}", before=before, after=self)


def about(card: Card, words: str) -> Phrase:
    """A card, and then what is said of it."""
    return Phrase("{card} {words}", card=card, words=words)


def spelled(words: str | Exception, spelling: Spelling) -> str:
    """A phrase, or an error's message, with its cards spelled this way. Plain text is unchanged."""
    message = words.args[0] if isinstance(words, Exception) and words.args else words
    if isinstance(message, Phrase):
        return _Speller(spelling).format(message.template, **message.fields)
    return str(words)


class _Speller(Formatter):
    def __init__(self, spelling: Spelling | None) -> None:
        self._spelling = spelling

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Card):
            return (self._spelling or _USUAL_SPELLINGS[format_spec])(value)
        if isinstance(value, Phrase) and self._spelling:
            return spelled(value, self._spelling)
        return format(value, format_spec)
