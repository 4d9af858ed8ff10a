"""How suits are spelled on the screen."""

import re
from collections.abc import Iterator

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from kibitz.cards import Suit

#: After a symbol, this asks the terminal for the plain character and never the emoji.
AS_TEXT = "\ufe0e"
_AFTER_SUIT = re.compile("(?<=[♣♠♥♦])")


class SuitFilter(LineFilter):
    """Respells every suit on its way to the terminal: on cards, in hints and in logs alike."""

    def __init__(self, letters: bool) -> None:
        super().__init__()
        self._spellings = {
            str(suit): suit.letter if letters else f"{suit}{AS_TEXT}" for suit in Suit
        }

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return list(self._respell(segments))

    def _respell(self, segments: list[Segment]) -> Iterator[Segment]:
        for segment in segments:
            if not _AFTER_SUIT.search(segment.text):
                yield segment
                continue
            # Each suit ends a segment, as some terminals drop what follows the selector in one.
            for piece in filter(None, _AFTER_SUIT.split(segment.text)):
                yield Segment(piece[:-1] + self._spellings.get(piece[-1], piece[-1]), segment.style)
