"""Plans a fair player's way to the next new card. It is given only a board imagined from a view."""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.kernels.solitaire.bits import CARDS
from kibitz.kernels.solitaire.fair import Player, look_ahead, new_player, rate_choices, still_unseen
from kibitz.kernels.solitaire.network import Weights
from kibitz.kernels.solitaire.state import Numbers, PackedDeal, State

#: Rebuilt by `python -m kibitz.coach.solitaire.tuned.training`.
NETWORKS = Path(__file__).parent / "networks"
#: The choices that are looked into: this many at most, and none this far behind the best.
FINALISTS, MARGIN = 5, 0.08
#: By the cards in a draw: how many more new cards each is played on for, and the fewest guesses.
LOOK_AHEAD = {1: (3, 30), 3: (4, 48)}
#: A choice that is hard to find is worth a long search, since without one the game is over.
_MOST_POSITIONS = 200_000


def network_name(deal: PackedDeal) -> str:
    return f"klondike-{deal.draw}" if deal.is_klondike else "aces-out"


@cache
def network(name: str) -> Weights:
    with np.load(NETWORKS / f"{name}.npz") as file:
        weights: Weights = file["weights"].astype(np.float32)
    return weights


def quick_player(weights: Weights) -> Player:
    return new_player(weights, lines=48, enough=300, nodes=15_000)


def choose(deal: PackedDeal, root: State, unseen: int, seed: int) -> list[int]:
    """The steps that bring the next card to light; none if no card can be."""
    weights = network(network_name(deal))
    player = new_player(weights, lines=96, enough=3_000, nodes=_MOST_POSITIONS)
    found = rate_choices(deal, root, unseen, player)
    if not found:
        return []
    ranked = np.argsort(-player.chances[:found], kind="stable")[:FINALISTS]
    close = ranked[player.chances[ranked] > player.chances[ranked[0]] - MARGIN]
    lines = list(player.choices.lines[close])
    if lines[1:]:
        turns, least = LOOK_AHEAD[deal.draw]
        guesses, rival = _guesses(unseen, least, seed), quick_player(weights)
        lines.sort(key=lambda line: -look_ahead(deal, root, unseen, line, guesses, rival, turns))
    return [int(step) for step in lines[0][1 : lines[0][0] + 1]]


def _guesses(unseen: int, least: int, seed: int) -> Numbers:
    """Shuffles of the unseen cards, each in every rotation, so that no card is favoured."""
    cards = np.array([card for card in range(CARDS) if unseen >> card & 1])
    random = np.random.default_rng([seed % 2**64, unseen])
    rotations = (np.arange(len(cards)) + np.arange(len(cards))[:, None]) % len(cards)
    shuffles = 1 if len(cards) <= 2 else -(-least // len(cards))
    guesses = np.tile(np.arange(CARDS, dtype=np.int64), (shuffles * len(cards), 1))
    guesses[:, cards] = np.vstack([random.permutation(cards)[rotations] for _ in range(shuffles)])
    return guesses


def exercise(deal: PackedDeal, root: State) -> None:
    player = quick_player(network(network_name(deal)))
    rate_choices(deal, root, still_unseen(deal, root, root.hidden), player)
    look_ahead(deal, root, root.hidden, np.zeros(1, np.int64), _guesses(1, 1, 0), player, 0)
