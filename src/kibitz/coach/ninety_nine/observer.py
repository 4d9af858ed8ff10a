"""From a view to the packed numbers that `expert` thinks in, with NumPy alone."""

from functools import lru_cache
from math import tanh

import numpy as np

from kibitz.errors import IllegalMoveError
from kibitz.kernels.ninety_nine.beliefs import BELIEFS, believe, chance_stuck
from kibitz.kernels.ninety_nine.book import pack_card, write_book
from kibitz.kernels.ninety_nine.features import FEATURES, describe
from kibitz.kernels.ninety_nine.network import log_odds, network_for
from kibitz.kernels.ninety_nine.reading import READING, start_reading, watch
from kibitz.kernels.ninety_nine.shared import Record, fields
from kibitz.ninety_nine import Move, Rules, Turn, View


class Observer:
    """Follows one round, and knows only what its views show."""

    def __init__(self, view: View) -> None:
        self._rules, self._players = view.rules, view.players
        self._history: tuple[Turn, ...] = ()
        self._book, self._network = _book(view.rules), network_for(view.rules, len(view.players))
        self._reading, self._own, self._features = (
            fields(np.zeros(1, layout)[0]) for layout in (READING, BELIEFS, FEATURES)
        )
        start_reading(self._book, self._reading, len(view.players))

    def can_follow(self, view: View) -> bool:
        same_table = (view.rules, view.players) == (self._rules, self._players)
        return same_table and view.history[: len(self._history)] == self._history

    def follow(self, view: View) -> None:
        total = self._history[-1].total if self._history else 0
        for turn in view.history[len(self._history) :]:
            seat = self._players.index(turn.player)
            watch(self._book, self._reading, seat, pack_card(turn.move.card) >> 2, total)
            total = turn.total
        self._history = view.history

    def judge(self, view: View) -> list[tuple[Move, float]]:
        """Each legal move with its chance of losing the round, best first."""
        if not view.legal_moves:
            if view.loser is not None:
                raise IllegalMoveError(f"the round is over: {view.loser} lost it", "game-over")
            raise IllegalMoveError(f"it is {view.to_play}'s turn", "not-your-turn")
        own, ranks = self._own, [pack_card(card) >> 2 for card in view.hand]
        own.seat, own.step = self._players.index(view.to_play), 1 if view.is_forward else -1
        own.ranks[: len(ranks)] = ranks
        believe(self._book, self._reading, own)
        odds = {}
        for move in view.legal_moves:
            place = ranks.index(pack_card(move.card) >> 2)
            total = view.total_after(move)
            describe(self._book, own, len(self._players), place, total, self._features)
            odds[move] = log_odds(self._network, self._features)
        return [
            (move, (1 + tanh(odds[move] / 2)) / 2) for move in sorted(odds, key=odds.__getitem__)
        ]

    def chance_stuck(self, name: str, total: int) -> float:
        """How likely this rival is to have no card for the total. It follows `judge`."""
        return float(chance_stuck(self._book, self._own, self._players.index(name), total))


@lru_cache(maxsize=16)
def _book(rules: Rules) -> Record:
    return fields(write_book(rules))
