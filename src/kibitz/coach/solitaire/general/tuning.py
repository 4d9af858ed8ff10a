"""Rebuilds the weights that order the general search. Run it with `python -m`.

It is the cross-entropy method. Each generation tries weights near the present ones on new deals,
and moves towards those that needed the fewest states.
"""

import json
from math import log
from time import process_time
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray

from kibitz.coach.solitaire.general.searches import Search
from kibitz.coach.solitaire.general.weights import WEIGHTS_FILE, tuned_weights
from kibitz.coach.solitaire.tuned.training import FIRST_DEAL
from kibitz.kernels.general.search import LOST, WON
from kibitz.kernels.general.state import CARD, FEATURES, MOVE
from kibitz.solitaire import Solitaire
from kibitz.solitaire.board import Board
from kibitz.solitaire.catalogue import built_in

TRIED, KEPT = 14, 4
_MEMORY, _TOTAL = 10**8, 200


def effort(board: Board, weights: NDArray[np.int64], states: int) -> float:
    """The logarithm of the states used; for an undecided deal, more by the cards still left."""
    search = Search(board, weights, _MEMORY)
    if search.advance(states) in (WON, LOST):
        return log(search.states + states / 100)
    return log(states) + 0.7 + 2 * search.fewest_left / board.cards_left


def tune(name: str, seconds: float, states: int, deals: int) -> list[int]:
    random, end = np.random.default_rng(), process_time() + seconds
    matters = _features_that_matter(name)
    mean, generation = _scaled(np.array(tuned_weights()[name]) * matters), 0
    while (left := end - process_time()) > 0:
        generation += 1
        numbers = FIRST_DEAL + random.integers(10**9, size=deals)
        boards = [Solitaire(name, deal=int(number)).board for number in numbers]
        spread = matters * (2 + 0.35 * abs(mean)) * (0.4 + 0.6 * left / seconds)
        steps = random.normal(0, spread, (TRIED // 2, len(mean)))
        tried = np.rint(mean + np.vstack([steps, -steps])).astype(np.int64)
        tried[:, [CARD, MOVE]] = np.maximum(tried[:, [CARD, MOVE]], [0, 1])
        efforts = [np.mean([effort(board, each, states) for board in boards]) for each in tried]
        mean = _scaled(tried[np.argsort(efforts)[:KEPT]].mean(axis=0))
        print(f"{name} {generation}: {np.exp(np.mean(efforts)):,.0f}", end="; ", flush=True)
    return [round(weight) for weight in mean]


def _scaled(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Only their ratios matter. This size keeps every cost within the search's queues."""
    return weights * _TOTAL / float(abs(weights).sum())


def _features_that_matter(name: str) -> NDArray[np.bool_]:
    variant = built_in(name)
    builds, is_home_game = variant.build != "none", variant.goal == "foundations"
    applies = dict.fromkeys(FEATURES, builds or not variant.covered_by) | {
        **dict.fromkeys(("out_of_order", "high_break", "no_room"), builds),
        **dict.fromkeys(("card", "move"), True),
        **dict.fromkeys(("stock", "waste"), variant.draws_to_waste),
        "face_down": builds and variant.face_down != "none",
        "out_of_run": variant.lift == "suit",
        "cell": variant.cells > 0,
        "reserve": variant.reserve > 0,
        "next_depth": is_home_game and variant.copies == 1,
        "uneven": is_home_game,
    }
    return np.array([applies[feature] for feature in FEATURES])


def main(
    games: Annotated[list[str] | None, typer.Argument(help="By default, all.")] = None,
    seconds: Annotated[float, typer.Option(help="For each game.")] = 600,
    states: Annotated[int, typer.Option(help="For each try at a deal.")] = 50_000,
    deals: Annotated[int, typer.Option(help="In each generation.")] = 16,
) -> None:
    for name in games or list(tuned_weights()):
        weights = dict(zip(FEATURES, tune(name, seconds, states, deals), strict=True))
        every = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")) | {name: weights}
        rows = ",\n".join(f"{json.dumps(game)}: {json.dumps(row)}" for game, row in every.items())
        WEIGHTS_FILE.write_text(f"{{\n{rows}\n}}\n", encoding="utf-8")
        print(f"\n{name}: {weights}")


if __name__ == "__main__":
    typer.run(main)
