"""How many deals of solitaire can be won: by the solver, or by a player who cannot see ahead."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass
from math import log10
from time import perf_counter
from typing import Any, NamedTuple

from kibitz import coach
from kibitz.coach.solitaire.budget import DEFAULT_SECONDS
from kibitz.errors import SetupError
from kibitz.files import Document
from kibitz.solitaire import Solitaire
from kibitz.solitaire.catalogue import is_built_in
from kibitz.solitaire.deals import check_deal_number
from kibitz.solitaire.lookup import AskedRules, find_rules
from kibitz.solitaire.rules import AnyRules, Rules, shorthand
from kibitz.solitaire.variant_keys import to_keys
from kibitz.study.intervals import Share
from kibitz.study.runner import Runner, check_size, run
from kibitz.text import choose, quote

PLAYERS = ("solver", "fair")
WON, LOST, UNKNOWN = OUTCOMES = ("won", "lost", "unknown")
MAX_DEALS = 10**9
#: Times are counted in bins, so that memory stays flat: this many to each factor of ten.
BINS_A_DECADE = 5


class DealResult(NamedTuple):
    deal: int
    outcome: str
    #: The moves of the win, or those that the fair player made before giving up.
    moves: int
    #: The positions that the solver searched. None for the fair player.
    states: int | None
    ms: float


@dataclass(frozen=True)
class SolitaireResult:
    rules: AnyRules
    player: str
    won: int
    lost: int
    unknown: int
    #: Deals by outcome and time. Bin `n` holds times from 10 ** (n / BINS_A_DECADE) ms.
    times: dict[tuple[str, int], int]
    seconds: float

    @property
    def deals(self) -> int:
        return self.won + self.lost + self.unknown

    @property
    def win_share(self) -> Share:
        """Its interval counts unknown deals as lost at the low end, and won at the high end."""
        return Share.of(self.won, self.deals, self.unknown)

    def to_json(self) -> Document:
        variant = self.rules.variant
        return {
            "rules": self.rules.name,
            "passes": self.rules.passes,
            "player": self.player,
            "deals": self.deals,
            "won": self.won,
            "lost": self.lost,
            "unknown": self.unknown,
            "interval": self.win_share.interval,
            "seconds": round(self.seconds, 6),
        } | ({} if is_built_in(variant) else {"own_rules": to_keys(variant)})


@dataclass(frozen=True)
class _DealStudy:
    rules: AnyRules
    deals: range
    player: str
    timeout: float | None
    states: int | None
    seed: int

    @property
    def size(self) -> int:
        return len(self.deals)

    @property
    def chunk_size(self) -> int:
        return min(max(self.size // 128, 1), 25 if self.player == "solver" else 4)

    def identity(self) -> Document:
        deals, is_solver = self.deals, self.player == "solver"
        return {
            "kind": "solitaire",
            "rules": self.rules.name,
            "passes": self.rules.passes,
            "settings": _settings(self.rules),
            "deals": f"{deals[0]}..{deals[-1]}" + (f" by {deals.step}" if deals.step != 1 else ""),
            "player": self.player,
        } | ({"timeout": self.timeout, "states": self.states} if is_solver else {"seed": self.seed})

    def bots_digest(self) -> None:
        return None

    def prepare(self) -> None:
        coach.prepare(rules=self.rules)

    def play(self, games: range) -> list[list[Any]]:
        self.prepare()  # A new worker's loading is no part of its first deal's time.
        play = self._solve if self.player == "solver" else self._play_fair
        return [list(play(self.deals[at])) for at in games]

    def _solve(self, deal: int) -> DealResult:
        game = Solitaire(self.rules, deal=deal)
        found = coach.solve(game, timeout=self.timeout, states=self.states, shorten=False)
        decided = {coach.Verdict.WINNABLE: WON, coach.Verdict.UNWINNABLE: LOST}
        outcome = decided.get(found.verdict, UNKNOWN)
        return DealResult(deal, outcome, len(found.moves), found.states, round(found.ms, 3))

    def _play_fair(self, deal: int) -> DealResult:
        began = perf_counter()
        game = coach.play_fair(Solitaire(self.rules, deal=deal), seed=self.seed)
        ms = round(1000 * (perf_counter() - began), 3)
        return DealResult(deal, WON if game.is_won else LOST, game.moves_made, None, ms)


def study_solitaire(
    rules: AskedRules = "aces-out",
    deals: range = range(1, 101),
    *,
    player: str = "solver",
    passes: int | None = None,
    timeout: float | None = None,
    states: int | None = None,
    seed: int = 0,
    runner: Runner | None = None,
    on_deal: Callable[[DealResult], object] = lambda result: None,
) -> SolitaireResult:
    """Play each numbered deal, and hand its result to `on_deal`, in order.

    The solver gets `timeout` seconds and `states` positions a deal; with neither, 10 seconds.
    With `states` alone the results are repeatable. The fair player draws its luck from `seed`.
    """
    rules = _studied_rules(rules, passes)
    player = choose("player", player, {name: name for name in PLAYERS})
    _check(deals, timeout, states)
    if timeout is None and states is None:
        timeout = DEFAULT_SECONDS
    outcomes, times = Counter[str](), Counter[tuple[str, int]]()

    def collect(rows: list[list[Any]]) -> None:
        for result in map(DealResult._make, rows):
            outcomes[result.outcome] += 1
            times[result.outcome, int(BINS_A_DECADE * log10(max(result.ms, 0.01)) // 1)] += 1
            on_deal(result)

    seconds = run(_DealStudy(rules, deals, player, timeout, states, seed), runner, collect)
    won, lost, unknown = (outcomes[outcome] for outcome in OUTCOMES)
    return SolitaireResult(rules, player, won, lost, unknown, dict(times), seconds)


def _studied_rules(asked: AskedRules, passes: int | None) -> AnyRules:
    """`Rules` wherever they can say it, so a game is the same study however it was asked for."""
    rules = find_rules(asked) if passes is None else find_rules(asked).with_passes(passes)
    return rules if isinstance(rules, Rules) else shorthand(rules) or rules


def _settings(rules: AnyRules) -> Document:
    return asdict(rules) if isinstance(rules, Rules) else to_keys(rules)


def _check(deals: range, timeout: float | None, states: int | None) -> None:
    check_size(deals.index(deals[-1]) + 1 if deals else 0, MAX_DEALS, "deals")
    check_deal_number(deals[0])
    check_deal_number(deals[-1])
    if timeout is not None and not 0 < timeout < float("inf"):
        raise SetupError(f"--timeout must be a number of seconds above 0, not {quote(timeout)}")
    if states is not None and states < 1:
        raise SetupError(f"--states must be at least 1, not {quote(states)}")
