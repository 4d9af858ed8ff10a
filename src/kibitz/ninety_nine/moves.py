"""A Ninety-Nine move and its notation: `4S`, or `1C:11` where the card gives a choice."""

import re
from typing import NamedTuple

from kibitz.cards import Card
from kibitz.errors import CardError, MalformedMoveError
from kibitz.text import quote, tidy

_CARD_AND_AMOUNT = re.compile(r"(.{2,30}?)(?:(?: as | ?[:=,] ?| )([+-]?[0-9]{1,3}))?")


class Move(NamedTuple):
    card: Card
    amount: int | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        """Read `4S`, `1C:11` or `a♣ 11`."""
        parts = _CARD_AND_AMOUNT.fullmatch(tidy(text)) if isinstance(text, str) else None
        try:
            if parts:
                return Move(Card.parse(parts[1]), int(parts[2]) if parts[2] else None)
        except CardError:
            pass
        raise MalformedMoveError(
            f"{quote(text)} is not a move; name a card, such as 7H, KS or AC:11"
        )

    def __str__(self) -> str:
        return self.card.code if self.amount is None else f"{self.card.code}:{self.amount}"

    def __repr__(self) -> str:
        return f"<Move {self}>"
