"""The Python side of the compiled games."""

from collections.abc import Sequence

import numpy as np

from kibitz.kernels.ninety_nine.book import write_book
from kibitz.kernels.ninety_nine.expert import MIND
from kibitz.kernels.ninety_nine.games import BOT_CODES, SERIES, play_games
from kibitz.kernels.ninety_nine.network import learned_weights
from kibitz.kernels.ninety_nine.table import TABLE
from kibitz.ninety_nine.rules import Rules


class Simulator:
    """Plays games among built-in bots, and adds up the results in `series`."""

    def __init__(self, rules: Rules, bots: Sequence[str], *, rotate: bool, matches: bool) -> None:
        rules.check_table_size(len(bots))
        self.weights = learned_weights()
        self.table, self.series = np.zeros(1, TABLE)[0], np.zeros(1, SERIES)[0]
        self._book, self._mind = write_book(rules), np.zeros(1, MIND)[0]
        self.series["players"] = len(bots)
        self.series["bots"][: len(bots)] = [BOT_CODES[bot] for bot in bots]
        self.series["rotates"], self.series["is_match"] = rotate, matches

    def play(self, games: range, seed: int) -> bool:
        """`SplitMix64(seed)` gives each game its seed. Returns False if a round never ends."""
        series = self.series
        series["game"], series["stop"], series["seeds"][0] = games.start, games.stop, seed
        while play_games(self._book, self.table, self._mind, self.weights, series):
            if series["game"] == games.stop:
                return True
        return False
