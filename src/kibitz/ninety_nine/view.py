"""What one seat may know. Bots and front ends get this and never the game itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from kibitz.cards import Card
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.rules import Rules


class Turn(NamedTuple):
    """One play, as the whole table saw it."""

    player: str
    move: Move
    total: int
    reverses: bool
    skipped: str | None
    #: The draw that followed found the deck empty, so the played cards became the new deck.
    reshuffled: bool


@dataclass(frozen=True)
class View:
    rules: Rules
    #: Those still in the game, in seat order.
    players: tuple[str, ...]
    #: Whose view this is. A spectator's has no name, no hand and no moves.
    name: str | None
    hand: tuple[Card, ...]
    #: Empty unless it is this seat's turn.
    legal_moves: tuple[Move, ...]
    total: int
    #: The ring from its front, which has the turn, to its end.
    ring: tuple[str, ...]
    is_forward: bool
    deck_size: int
    history: tuple[Turn, ...]
    loser: str | None

    @property
    def to_play(self) -> str:
        return self.ring[0]

    def total_after(self, move: Move) -> int:
        return self.rules.total_after(self.total, move.card.rank, move.amount)


Bot: TypeAlias = Callable[[View], Move]
