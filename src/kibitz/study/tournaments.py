"""Ranking bots. A neighbour matters in Ninety-Nine, so the seating changes as well as the start."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations
from math import ceil
from typing import NamedTuple

from kibitz.bots import BOT_KINDS
from kibitz.cards.shuffle import SplitMix64, shuffle
from kibitz.errors import SetupError
from kibitz.files import Document, FilePath
from kibitz.ninety_nine import Rules, load_rules
from kibitz.ninety_nine.rules import CLASSIC, MOST_PLAYERS
from kibitz.study.entrants import Entrant, entrants, key, label
from kibitz.study.games import Series
from kibitz.study.intervals import Share
from kibitz.study.ninety_nine import TableStudy
from kibitz.study.runner import Runner, run

MAX_BOTS = 50
#: Up to this many bots sit in every possible order. More sit in a sample of orders.
_EVERY_ORDER_UP_TO = 5
_SAMPLED_ORDERS = 60


class Standing(NamedTuple):
    bot: str
    #: The games that it played, counting each seat that it held.
    games: int
    #: Of those games: the rounds that it lost, or the matches that it won.
    share: Share


@dataclass(frozen=True)
class TournamentResult:
    rules: Rules
    seats: int
    seed: int
    games: int
    matches: bool
    #: Best first.
    ranking: tuple[Standing, ...]
    seconds: float

    def to_json(self) -> Document:
        measure = "win_share" if self.matches else "loss_share"
        ranking = [
            {"bot": bot, "games": games, measure: share.value, "interval": share.interval}
            for bot, games, share in self.ranking
        ]
        return {
            "rules": self.rules.name,
            "seats": self.seats,
            "seed": self.seed,
            "matches" if self.matches else "rounds": self.games,
            "ranking": ranking,
            "seconds": round(self.seconds, 6),
        }


class _Tournament(TableStudy):
    def identity(self) -> Document:
        return super().identity() | {"kind": "tournament"}

    def prepare(self) -> None:
        for bot in self.bots:
            self.series.play([bot] * self.seats, range(0))
        self.play(range(1))

    def play(self, games: range) -> list[object]:
        """For each bot, its games and its score. Each seating gets an equal run of the games."""
        seatings = list(self._seatings())
        scores = [[0, 0] for _ in self.bots]
        for at, seating in enumerate(seatings):
            start, stop = (edge * self.size // len(seatings) for edge in (at, at + 1))
            if run_of_games := range(max(start, games.start), min(stop, games.stop)):
                tally = self.series.play([self.bots[bot] for bot in seating], run_of_games)
                counted = tally.wins if self.series.matches else tally.losses
                for bot, score in zip(seating, counted, strict=True):
                    scores[bot][0] += len(run_of_games)
                    scores[bot][1] += score
        return list(scores)

    def _seatings(self) -> Iterator[list[int]]:
        """With more seats than bots, each bot takes several; with fewer, they take turns."""
        pool = list(range(len(self.bots))) * ceil(self.seats / len(self.bots))
        if len(pool) <= _EVERY_ORDER_UP_TO:
            yield from (list(order) for order in permutations(pool, self.seats))
            return
        source = SplitMix64(self.series.seed)
        for _ in range(_SAMPLED_ORDERS):
            shuffle(pool, source)
            yield from ((pool[turn:] + pool)[: self.seats] for turn in range(len(pool)))


def run_tournament(
    bots: Iterable[Entrant] = BOT_KINDS,
    games: int = 200_000,
    *,
    seats: int | None = None,
    rules: Rules | FilePath = CLASSIC,
    seed: int = 0,
    matches: bool = False,
    runner: Runner | None = None,
) -> TournamentResult:
    """Rank bots by rounds lost, or by matches won. By default the table has a seat for each."""
    field = entrants(bots)
    if not 2 <= len(field) <= MAX_BOTS:
        raise SetupError(f"a tournament needs 2 to {MAX_BOTS} bots, not {len(field)}")
    seats = min(len(field), MOST_PLAYERS) if seats is None else seats
    series = Series(load_rules(rules), seed, rotate=True, matches=matches)
    labels = {key(bot): label(bot) for bot in field}
    totals = {bot: [0, 0] for bot in labels}

    def collect(scores: list[list[int]]) -> None:
        for bot, (played, score) in zip(field, scores, strict=True):
            totals[key(bot)][0] += played
            totals[key(bot)][1] += score

    seconds = run(_Tournament(series, field, seats, games), runner, collect)
    ranking = [
        Standing(labels[bot], played, Share.of(score, played))
        for bot, (played, score) in totals.items()
    ]
    ranking.sort(key=lambda row: (not row.games, -row.share.value if matches else row.share.value))
    return TournamentResult(series.rules, seats, seed, games, matches, tuple(ranking), seconds)
