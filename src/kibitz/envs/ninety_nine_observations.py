"""One seat's view of Ninety-Nine as numbers, and its moves as numbered actions.

Suits never matter in this game, so both deal in ranks.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.cards import Card, Rank, Suit
from kibitz.envs.common import Fields, Observation, masked_space
from kibitz.ninety_nine import Move, Rules, View
from kibitz.ninety_nine.rules import LIMIT

RANKS = sorted(Rank, key=lambda rank: rank.number)


class Encoder:
    """The actions and the observations of one table, whose sizes follow its rules and seats."""

    def __init__(self, rules: Rules, seats: Sequence[str]) -> None:
        self._rules, self._seats = rules, tuple(seats)
        plays = [(rank, amount) for rank in RANKS for amount in _announcements(rules, rank)]
        self._numbers = {play: action for action, play in enumerate(plays)}
        self.actions = tuple(
            str(rank) if amount is None else f"{rank}:{amount}" for rank, amount in plays
        )
        self.fields = Fields(
            {
                "hand": (len(RANKS),),
                "total": (),
                "played": (len(RANKS),),
                "deck_size": (),
                "is_forward": (),
                "to_play": (len(seats),),
                "tokens": (len(seats),),
                "last_action": (len(seats), len(plays)),
                "last_faced": (len(seats),),
            }
        )

    def action_of(self, move: Move) -> int:
        return self._numbers[move.card.rank, move.amount]

    def legal_actions(self, view: View) -> dict[int, Move]:
        """Of two cards of one rank, the action plays the first in the hand."""
        return {self.action_of(move): move for move in reversed(view.legal_moves)}

    def observation_space(self, tokens: int) -> spaces.Space[Observation]:
        lowest = self.fields.pack(total=-LIMIT, last_faced=-LIMIT)
        highest = self.fields.pack(
            hand=self._rules.hand_size,
            total=LIMIT,
            played=len(Suit) * self._rules.decks,
            deck_size=len(self._rules.pack),
            is_forward=1,
            to_play=1,
            tokens=tokens,
            last_action=1,
            last_faced=LIMIT,
        )
        return masked_space(spaces.Box(lowest, highest, dtype=np.int16), len(self.actions))

    def encode(self, seat: str, view: View, tokens: Mapping[str, int]) -> NDArray[np.int16]:
        """Seats are counted from the observer's own, so one policy can play any of them."""
        own = self._seats.index(seat)
        seats = self._seats[own:] + self._seats[:own]
        since_shuffle = takewhile(lambda turn: not turn.reshuffled, reversed(view.history))
        last_action, last_faced = self._last_plays(view, seats)
        return self.fields.pack(
            hand=_by_rank(view.hand),
            total=max(view.total, -LIMIT),
            played=_by_rank(turn.move.card for turn in since_shuffle),
            deck_size=view.deck_size,
            is_forward=view.is_forward,
            to_play=[name == view.to_play for name in seats],
            tokens=[tokens[name] for name in seats],
            last_action=last_action,
            last_faced=last_faced,
        )

    def _last_plays(self, view: View, seats: Sequence[str]) -> tuple[list[list[bool]], list[int]]:
        """What each seat last played, and on what total: the clue to what it holds."""
        actions, faced, total = {}, {}, 0
        for turn in view.history:
            actions[turn.player], faced[turn.player] = self.action_of(turn.move), total
            total = max(turn.total, -LIMIT)
        one_hot = [[actions.get(name) == at for at in self._numbers.values()] for name in seats]
        return one_hot, [faced.get(name, 0) for name in seats]


def _announcements(rules: Rules, rank: Rank) -> Sequence[int | None]:
    effect = rules.effects[rank]
    return effect.add if effect.has_choice else (None,)


def _by_rank(cards: Iterable[Card]) -> list[int]:
    held = Counter(card.rank for card in cards)
    return [held[rank] for rank in RANKS]
