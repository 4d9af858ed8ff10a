"""The games from which the fair player learns."""

from typing import NamedTuple

from kibitz.kernels.jit import kernel
from kibitz.kernels.solitaire.bits import ALL
from kibitz.kernels.solitaire.choices import favour
from kibitz.kernels.solitaire.fair import (
    Player,
    final_points,
    is_settled,
    name_new_cards,
    rate_choices,
)
from kibitz.kernels.solitaire.features import Patterns, describe
from kibitz.kernels.solitaire.lanes import Table
from kibitz.kernels.solitaire.state import Numbers, PackedDeal, State, load

#: A position learns from the next one's rating, and by this much from what that one learns from.
_FORESIGHT = 0.4


class Diary(NamedTuple):
    """A row for each position that a player chose."""

    positions: Patterns
    counts: Numbers
    ratings: Table
    recycles: Numbers


@kernel
def shuffled(deal: PackedDeal, state: State, order: Numbers) -> tuple[State, int]:
    """A new game in this layout, with its unseen cards. It changes the deal."""
    return name_new_cards(deal, state, ALL & ~state.home, order)


@kernel
def play_out(
    deal: PackedDeal,
    state: State,
    unseen: int,
    order: Numbers,
    player: Player,
    stride: float,
    may_stop: bool,
    diary: Diary,
    row: int,
) -> tuple[int, State, float, float]:
    """Deal the cards in this order as they come to light, and play while there is one to turn.

    The diary is written from `row` on, and each choice's steps are favoured by `stride`. Returns
    the next row, the last position, and its ratings. The chance is 0 unless the game was cut short.
    """
    while unseen:
        found, best = rate_choices(deal, state, unseen, player)
        if not found:
            break
        chance, points = player.ratings[best, 0], player.ratings[best, 1]
        if may_stop and is_settled(player, chance):
            return row, state, chance, points
        if stride:
            favour(player.skill.appeal, player.choices, best, stride)
        state = load(player.choices.ends, best)
        diary.counts[row] = describe(deal, state, unseen, player.notes, diary.positions[row])
        diary.ratings[row, 0], diary.ratings[row, 1] = chance, points
        diary.recycles[row], row = state.recycles, row + 1
        state, unseen = name_new_cards(deal, state, unseen, order)
    return row, state, 0.0, final_points(deal, state, player)


@kernel
def set_targets(
    diary: Diary, rows: tuple[int, int], chance: float, points: float, toll: float
) -> None:
    """Put in place of each rating a blend of those that followed it, and of the game's end."""
    for row in range(rows[1] - 1, rows[0] - 1, -1):
        rated_chance, rated_points = diary.ratings[row, 0], diary.ratings[row, 1]
        diary.ratings[row, 0] = chance
        diary.ratings[row, 1] = max(0.0, points - toll * diary.recycles[row])
        chance = rated_chance + _FORESIGHT * (chance - rated_chance)
        points = rated_points + _FORESIGHT * (points - rated_points)
