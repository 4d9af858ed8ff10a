"""The engine's words, as the screens print them."""

from kibitz.cards.phrase import Spelling, spelled


def sentence(words: str | Exception, spell: Spelling = str) -> str:
    """A capital, a full stop, and cards spelled as they are drawn."""
    text = spelled(words, spell)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "…")) else ".")
