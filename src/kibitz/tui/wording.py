"""The engine's words, as the screens print them."""

import re

from kibitz.cards import Card

_CARD_CODE = re.compile(r"(?<![\w/\\-])(?:1[0-3]|[1-9])[CSHD](?![\w/\\-])")


def sentence(words: object) -> str:
    """A capital, a full stop, and cards spelled as they are drawn.

    >>> sentence("12D cannot go on 5S")
    'Q♦ cannot go on 5♠.'
    """
    text = _CARD_CODE.sub(lambda code: str(Card.parse(code[0])), str(words))
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "…")) else ".")
