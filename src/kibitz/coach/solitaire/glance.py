"""A quick estimate of the chance of winning after every move of a game.

Until a new card shows, that chance can only fall. So a stretch of moves is rated at its two ends,
and is halved only where they differ.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kibitz.coach.solitaire import fair
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.judge import LEAST_LOSS
from kibitz.solitaire import Move, Solitaire, View
from kibitz.solitaire.unseen import hidden_cards, is_all_known

_PROVED = {Verdict.WINNABLE: 1.0, Verdict.UNWINNABLE: 0.0}


class Glance(NamedTuple):
    #: For the deal, and then for the position after each move.
    chances: list[float]
    #: By the moves made before it, what a move seems to lose before its luck is in.
    losses: dict[int, float]


def glance_through(game: Solitaire, timeline: Sequence[Verdict], budget: Budget) -> Glance:
    rater, glance = _Rater(budget), Glance([], {})
    for views in _stretches(game):
        start = len(glance.chances)
        if is_all_known(views[0]):
            # The player could have worked it out, so whatever is proved is fair.
            verdicts = timeline[start:]
            doubt = rater.chance(views[0]) if Verdict.UNKNOWN in verdicts else 0.0
            glance.chances.extend(_PROVED.get(verdict, doubt) for verdict in verdicts)
            break
        chances = rater.along(views)
        after, end = chances[1:], start + len(views) - 1
        if end < game.moves_made and chances[-1] >= LEAST_LOSS and views[-1].legal_moves[1:]:
            after.append(rater.chance(views[-1], game.moves[end]))
        glance.losses.update((start + at, chances[at] - then) for at, then in enumerate(after))
        glance.chances.extend(chances)
    return glance


class _Rater:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[tuple[View, Move | None], float] = {}
        self._latest: float | None = None

    def along(self, views: Sequence[View]) -> list[float]:
        first = self.chance(views[0])
        if first < LEAST_LOSS or len(views) == 1:
            return [first] * len(views)
        last, middle = self.chance(views[-1]), len(views) // 2
        if first - last < LEAST_LOSS or len(views) == 2:
            return [first + (last - first) * at / (len(views) - 1) for at in range(len(views))]
        return self.along(views[: middle + 1])[:-1] + self.along(views[middle:])

    def chance(self, view: View, move: Move | None = None) -> float:
        """Once time is up, it repeats its latest answer."""
        if self._latest is None or not self._budget.is_over:
            passes = view.pass_number if view.passes_left is not None else min(view.pass_number, 2)
            key = replace(view, moves_made=0, score=None, pass_number=passes), move
            if key not in self._known:
                self._known[key] = fair.chance(view, move)
            self._latest = self._known[key]
        return self._latest


def _stretches(game: Solitaire) -> Iterator[list[View]]:
    """Every position's view, cut wherever a move shows a new card, until none is left to show."""
    walker = game.copy()
    walker.rewind()
    views = [walker.view()]
    while walker.moves_made < game.moves_made:
        if len(views) == 1 and is_all_known(views[0]):
            break
        hidden = hidden_cards(walker.board)
        walker.redo()
        if hidden_cards(walker.board) != hidden:
            yield views
            views = []
        views.append(walker.view())
    yield views
