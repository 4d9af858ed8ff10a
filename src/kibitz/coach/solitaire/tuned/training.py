"""Rebuilds the fair player's networks by self-play. Run it with `python -m`."""

from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.tuned import fair_player
from kibitz.coach.solitaire.tuned.packing import pack
from kibitz.coach.solitaire.tuned.portfolio import decide
from kibitz.kernels.solitaire.fair import play_out
from kibitz.kernels.solitaire.features import FAMILY, MOST_PATTERNS, PATTERNS
from kibitz.kernels.solitaire.network import WIDTH, Weights, learn
from kibitz.solitaire import Solitaire
from kibitz.solitaire.lookup import find_rules

#: Far above the deals that people play and that benchmarks use.
FIRST_DEAL = 10**12
GAMES = {"aces-out": 160_000, "klondike-1": 120_000, "klondike-3": 400_000}
#: The pass limits of successive games.
PASSES = (None,) * 9 + (1, None, 3, None, None, 2, None, None, None, None, 3)
RATE = 0.02
_REPORT_EVERY = 20_000


def train(name: str, games: int) -> Weights:
    weights = np.zeros((PATTERNS + 1, WIDTH), np.float32)
    weights[:FAMILY] = np.random.default_rng(0).normal(0.005, 0.03, (FAMILY, WIDTH))
    weights[PATTERNS] = np.resize([0.25, -0.25], WIDTH)
    player = fair_player.quick_player(weights)
    positions, counts = np.zeros((64, MOST_PATTERNS), np.int64), np.zeros(64, np.int64)
    results = []
    for game in range(games):
        passes = PASSES[game % len(PASSES)]
        deal, state = pack(Solitaire(name, deal=FIRST_DEAL + game, passes=passes).board)
        # With no limit on passes, the player has looked through the stock before choosing.
        unseen = state.hidden | (0 if passes is None else state.stock)
        made, end = play_out(deal, state, unseen, player, positions, counts)
        won = not end.hidden and decide(deal, end, Budget(states=5_000))[0] is Verdict.WINNABLE
        rate = RATE * (1.02 - game / games)
        learn(weights, positions[:made], counts, float(won), rate, player.sums)
        results += [won] if passes is None else []
        if (game + 1) % _REPORT_EVERY == 0:
            print(f"{name}: {game + 1:,} games, {np.mean(results):.1%} won of late", flush=True)
            results = []
    return weights


def main(
    rules: Annotated[list[str] | None, typer.Argument(help="By default, all three.")] = None,
    games: Annotated[int | None, typer.Option(help="For each network.")] = None,
    out: Path = fair_player.NETWORKS,
) -> None:
    for name in [find_rules(typed).name for typed in rules or GAMES]:
        weights = train(name, games or GAMES[name])
        np.savez_compressed(out / f"{name}.npz", weights=weights.astype(np.float16))


if __name__ == "__main__":
    typer.run(main)
