"""The engine's words, as the screens print them."""

import re

from kibitz.cards import PACK

_CODE_OR_NAME = re.compile(
    r"(?<![\w/\\-])(?:1[0-3]|[1-9])[CSHD](?![\w/\\-])|[Tt]he \w+ of (?:club|spade|heart|diamond)s"
)
_DRAWN = {name: str(card) for card in PACK for name in (card.code.lower(), f"the {card.name}")}


def sentence(words: object) -> str:
    """A capital, a full stop, and cards spelled as they are drawn.

    >>> sentence("12D cannot go on the five of spades")
    'Q♦ cannot go on 5♠.'
    """
    text = _CODE_OR_NAME.sub(lambda found: _DRAWN.get(found[0].lower(), found[0]), str(words))
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "…")) else ".")
