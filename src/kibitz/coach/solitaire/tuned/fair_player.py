"""A fair player's ways to the next new card, and its chances. It is given only views."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.tuned.packing import card_set, pack
from kibitz.coach.solitaire.tuned.plans import shortened
from kibitz.coach.solitaire.tuned.portfolio import decide
from kibitz.kernels.solitaire.bits import CARDS
from kibitz.kernels.solitaire.fair import Player, look_ahead, new_player, rate_choices, still_unseen
from kibitz.kernels.solitaire.network import Weights
from kibitz.kernels.solitaire.state import UNLIMITED, Numbers, PackedDeal, State
from kibitz.solitaire import Move, View
from kibitz.solitaire.unseen import imagined, unseen_cards

#: Rebuilt by `python -m kibitz.coach.solitaire.tuned.training`.
NETWORKS = Path(__file__).parent / "networks"
#: The choices that are looked into: this many at most, and none this far behind the best.
FINALISTS, MARGIN = 5, 0.08
#: By the cards in a draw: how many more new cards each is played on for, and the fewest guesses.
LOOK_AHEAD = {1: (3, 30), 3: (4, 48)}
#: A choice that is hard to find is worth a long search, since without one the game is over.
_MOST_POSITIONS = 200_000
#: With every card seen, the game is solved within this many states; or for a quick estimate, this.
_ENDGAME_STATES, _QUICK_STATES = 1_000_000, 50_000
_NO_STEPS = np.zeros(1, np.int64)


class Odds(NamedTuple):
    #: That following the hints from there wins.
    chance: float
    #: The standard error of `chance`.
    error: float


class Way(NamedTuple):
    steps: tuple[int, ...]
    chance: float
    error: float


def network_name(deal: PackedDeal) -> str:
    return f"klondike-{1 if deal.draw == 1 else 3}" if deal.is_klondike else "aces-out"


@cache
def network(name: str) -> Weights:
    with np.load(NETWORKS / f"{name}.npz") as file:
        weights: Weights = file["weights"].astype(np.float32)
    return weights


def quick_player(weights: Weights) -> Player:
    return new_player(weights, lines=48, enough=300, nodes=15_000)


@lru_cache(maxsize=256)
def ways(view: View, seed: int) -> tuple[Way, ...]:
    """The best few ways to the next new card, best first; with every card seen, the way to win.

    There is none if no card can be brought to light, or no win is found.
    """
    (deal, root), unseen = pack(imagined(view)), card_set(unseen_cards(view))
    if not unseen:
        verdict, steps, _ = decide(deal, root, Budget(states=_ENDGAME_STATES))
        is_won = verdict is Verdict.WINNABLE
        return (Way(tuple(shortened(deal, root, steps)), 1.0, 0.0),) if is_won else ()
    player = _thorough_player(deal)
    found = rate_choices(deal, _in_order(root) if None in view.stock else root, unseen, player)
    ranked = np.argsort(-player.chances[:found], kind="stable")[:FINALISTS]
    close = [at for at in ranked if player.chances[at] > player.chances[ranked[0]] - MARGIN]
    rated = [_looked_into(deal, root, unseen, player.choices.lines[at], seed) for at in close]
    return tuple(sorted(rated, key=lambda way: -way.chance))


def odds_after(view: View, move: Move, seed: int) -> Odds:
    """What `ways` would make of any legal move, before the card that it turns up is seen."""
    deal, root = _position(view, move)
    if not (unseen := card_set(unseen_cards(view))):
        return Odds(_solved(deal, root, _ENDGAME_STATES), 0.0)
    return Odds(*_looked_into(deal, root, unseen, _NO_STEPS, seed)[1:])


def chance(view: View, move: Move | None = None) -> float:
    """A quick estimate of the chance of winning: now, or after a move whose luck is not yet in."""
    deal, root = _position(view, move)
    if not (unseen := card_set(unseen_cards(view))):
        return _solved(deal, root, _QUICK_STATES)
    player = quick_player(network(network_name(deal)))
    guesses = _guesses(unseen, 1, 0)
    if still_unseen(deal, root, unseen) == unseen:
        guesses = guesses[:1]
    return float(look_ahead(deal, root, unseen, _NO_STEPS, guesses, player, 1).mean())


def _position(view: View, move: Move | None) -> tuple[PackedDeal, State]:
    board = imagined(view)
    if move:
        board.apply(move)
    return pack(board)


def _in_order(root: State) -> State:
    """Until the stock has been seen, the place in it always matters."""
    return root._replace(recycles=min(root.recycles, UNLIMITED - 1))


def _thorough_player(deal: PackedDeal) -> Player:
    return new_player(network(network_name(deal)), lines=96, enough=3_000, nodes=_MOST_POSITIONS)


def _solved(deal: PackedDeal, root: State, states: int) -> float:
    return float(decide(deal, root, Budget(states=states)).verdict is Verdict.WINNABLE)


def _looked_into(deal: PackedDeal, root: State, unseen: int, line: Numbers, seed: int) -> Way:
    turns, least = LOOK_AHEAD[1 if deal.draw == 1 else 3]
    player = quick_player(network(network_name(deal)))
    values = look_ahead(deal, root, unseen, line, _guesses(unseen, least, seed), player, turns)
    steps = tuple(line[1 : line[0] + 1].tolist())
    return Way(steps, float(values.mean()), float(values.std() / np.sqrt(len(values))))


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
    look_ahead(deal, root, root.hidden, _NO_STEPS, _guesses(1, 1, 0), player, 0)
