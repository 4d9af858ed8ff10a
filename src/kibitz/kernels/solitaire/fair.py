"""The fair player. It rates each choice with the network, and can look past the next card."""

from typing import NamedTuple

import numpy as np

from kibitz.kernels.jit import helper, kernel
from kibitz.kernels.processor_bits import lowest
from kibitz.kernels.solitaire.bits import CARDS
from kibitz.kernels.solitaire.choices import Choices, find_choices, new_choices
from kibitz.kernels.solitaire.features import MOST_PATTERNS, describe
from kibitz.kernels.solitaire.network import WIDTH, Weights, chance
from kibitz.kernels.solitaire.state import (
    UNLIMITED,
    Numbers,
    PackedDeal,
    State,
    after,
    depth_in_stock,
    load,
)


class Player(NamedTuple):
    weights: Weights
    choices: Choices
    #: The chance of winning after each choice.
    chances: Weights
    #: The positions to search before settling for the choices found.
    enough: int
    roles: Numbers
    patterns: Numbers
    sums: Weights


def new_player(weights: Weights, lines: int, enough: int, nodes: int) -> Player:
    chances, sums = np.zeros(lines, np.float32), np.zeros(WIDTH, np.float32)
    roles, patterns = np.zeros(CARDS, np.int64), np.zeros(MOST_PATTERNS, np.int64)
    return Player(weights, new_choices(lines, nodes), chances, enough, roles, patterns, sums)


@kernel
def rate_choices(deal: PackedDeal, state: State, unseen: int, player: Player) -> int:
    """Find the player's choices and their chances, and return their count."""
    found = find_choices(deal, state, unseen, player.choices, player.enough)
    for line in range(found):
        end = load(player.choices.ends, line)
        count = describe(deal, end, unseen, player.roles, player.patterns)
        player.chances[line] = chance(player.weights, player.patterns, count, player.sums)
    return found


@helper
def best_of(chances: Weights, found: int) -> int:
    best = 0
    for line in range(found):
        best = line if chances[line] > chances[best] else best
    return best


@kernel
def still_unseen(deal: PackedDeal, state: State, unseen: int) -> int:
    """The cards that are face down, or that the first pass has not yet reached.

    With no limit on passes, the player looks through the whole stock before choosing.
    """
    undrawn = rest = 0 if state.recycles == UNLIMITED else unseen & state.stock
    while rest:
        if depth_in_stock(deal, state.stock, lowest(rest)) <= state.drawn:
            undrawn ^= rest & -rest
        rest &= rest - 1
    return state.hidden | undrawn


@kernel
def play_out(
    deal: PackedDeal, state: State, unseen: int, player: Player, positions: Numbers, counts: Numbers
) -> tuple[int, State]:
    """Play until all is seen or no choice is left, keeping the patterns of each choice made."""
    made = 0
    while unseen:
        found = rate_choices(deal, state, unseen, player)
        if not found:
            break
        state = load(player.choices.ends, best_of(player.chances, found))
        counts[made] = describe(deal, state, unseen, player.roles, positions[made])
        made, unseen = made + 1, still_unseen(deal, state, unseen)
    return made, state


@helper
def _swapped(cards: int, unseen: int, stand_ins: Numbers) -> int:
    rest, cards = cards & unseen, cards & ~unseen
    while rest:
        cards |= 1 << stand_ins[lowest(rest)]
        rest &= rest - 1
    return cards


@helper
def _imagine(
    deal: PackedDeal, root: State, unseen: int, stand_ins: Numbers, guess: PackedDeal
) -> State:
    """Fill in `guess`, and return the position, with each unseen card's stand-in in its place."""
    for row in range(len(deal.facts)):
        for card in range(CARDS):
            guess.facts[row, stand_ins[card]] = _swapped(deal.facts[row, card], unseen, stand_ins)
    hidden, rooted, built, crossed, based, stock, home, drawn, recycles, waiting = root
    hidden, stock = _swapped(hidden, unseen, stand_ins), _swapped(stock, unseen, stand_ins)
    return State(hidden, rooted, built, crossed, based, stock, home, drawn, recycles, waiting)


@kernel
def look_ahead(
    deal: PackedDeal,
    root: State,
    unseen: int,
    line: Numbers,
    guesses: Numbers,
    player: Player,
    turns: int,
) -> Weights:
    """The chance after a line and `turns` more choices, under each guess at the unseen cards.

    A guess gives the card that stands in for each card.
    """
    guess = PackedDeal(deal.facts.copy(), deal.is_klondike, deal.draw, deal.piles, deal.options)
    values = np.zeros(len(guesses), np.float32)
    for at in range(len(guesses)):
        state = _imagine(deal, root, unseen, guesses[at], guess)
        for step in range(1, line[0] + 1):
            state = after(guess, state, line[step])
        left, value = unseen, 1.0
        for _ in range(turns):
            left = still_unseen(guess, state, left)
            if not left or not value:
                break
            found = rate_choices(guess, state, left, player)
            best = best_of(player.chances, found)
            value = player.chances[best] if found else 0.0
            state = load(player.choices.ends, best)
        values[at] = value
    return values
