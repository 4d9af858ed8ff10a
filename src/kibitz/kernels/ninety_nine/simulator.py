"""The Python side of the compiled games."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from kibitz.errors import SetupError
from kibitz.kernels.ninety_nine.book import pack_card, write_book
from kibitz.kernels.ninety_nine.expert import MIND, NEW_ROUND, expert_choice
from kibitz.kernels.ninety_nine.games import BOT_CODES, SERIES, play_games
from kibitz.kernels.ninety_nine.network import NETWORK, network_for
from kibitz.kernels.ninety_nine.shared import Record
from kibitz.kernels.ninety_nine.table import TABLE, Moment
from kibitz.ninety_nine import Move, Rules, View
from kibitz.ninety_nine.rules import MOST_PLAYERS

_book = lru_cache(maxsize=16)(write_book)


@lru_cache(maxsize=4)
def _networks(rules: Rules) -> Record:
    return np.array([network_for(rules, seats) for seats in range(MOST_PLAYERS + 1)], NETWORK)


class Simulator:
    """Plays games among built-in bots, and adds up the results in `series`."""

    def __init__(self, rules: Rules, bots: Sequence[str], *, rotate: bool, matches: bool) -> None:
        rules.check_table_size(len(bots))
        picks = any(effect.pick for effect in rules.effects.values())
        if picks or rules.knockout or rules.card_effects or rules.limit != 99:
            raise SetupError("the simulator cannot play picks, knockout, single cards or a limit")
        self.networks = _networks(rules)
        self.table, self.series = np.zeros(1, TABLE)[0], np.zeros(1, SERIES)[0]
        self._book, self._mind = _book(rules), np.zeros(1, MIND)[0]
        self.series["players"] = len(bots)
        self.series["bots"][: len(bots)] = [BOT_CODES[bot] for bot in bots]
        self.series["needs_luck"] = "random" in bots
        self.series["rotates"], self.series["is_match"] = rotate, matches

    def play(self, games: range, seed: int) -> bool:
        """Game `n` takes its seed from `SplitMix64(seed + n)`. False if a round is endless."""
        series = self.series
        series["game"], series["stop"], series["seed"] = games.start, games.stop, seed
        while play_games(self._book, self.table, self._mind, self.networks, series):
            if series["game"] == games.stop:
                return True
        return False

    def results(self) -> tuple[list[int], list[int], Counter[int]]:
        """Each seat's losses and wins, and the number of rounds of each length."""
        players, lengths = self.series["players"], self.series["lengths"]
        losses, wins = (self.series[name][:players].tolist() for name in ("losses", "wins"))
        return losses, wins, Counter({int(n): int(lengths[n]) for n in np.flatnonzero(lengths)})


class CompiledExpert:
    """`expert` for one game in the readable engine. It copies each view onto a packed table."""

    def __init__(self) -> None:
        self._table, self._mind = np.zeros(1, TABLE)[0], np.zeros(1, MIND)[0]

    def __call__(self, view: View) -> Move:
        table, seat = self._table, view.players.index(view.to_play)
        reading = self._mind["reading"]
        if all(turn.player != view.name for turn in view.history):
            reading["turns"] = NEW_ROUND
        for at in range(max(reading["turns"], 0), len(view.history)):
            table["logged_cards"][at] = pack_card(view.history[at].move.card)
            table["logged_seats"][at] = view.players.index(view.history[at].player)
            table["logged_totals"][at] = view.history[at - 1].total if at else 0
        table["seats"] = len(view.players)
        table["hands"][seat, : len(view.hand)] = [pack_card(card) for card in view.hand]
        pointer = 2 * seat + (not view.is_forward)
        now = Moment(pointer, view.total, len(view.history), view.deck_size, np.uint64(0))
        network = network_for(view.rules, len(view.players))
        place, _, amount = expert_choice(_book(view.rules), table, now, self._mind, network)
        card = view.hand[place]
        return Move(card, amount if view.rules.effects[card.rank].has_choice else None)
