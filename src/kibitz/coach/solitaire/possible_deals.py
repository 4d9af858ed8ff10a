"""Where cards are `??`: the share of the ways they might lie in which the game can be won."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from math import factorial
from time import perf_counter

from kibitz.cards import Card
from kibitz.cards.shuffle import SplitMix64, shuffle
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.engines import engine_for
from kibitz.coach.solitaire.findings import Solution, Verdict
from kibitz.solitaire import UNSEEN, Layout, Solitaire
from kibitz.solitaire.board import Board
from kibitz.solitaire.possible import lone_card

#: If there are no more possible deals than this, each is tried. Otherwise this many are drawn.
MOST_DEALS = 1_000
_FIRST_STATES, _GROWTH = 20_000, 8
#: The rest goes to the hard deals among those drawn, as leaving them out would bias the share.
_SHARE_FOR_DRAWING = 0.3


def winnable_share(game: Solitaire, budget: Budget) -> Solution:
    started, engine, moves = perf_counter(), engine_for(game.rules), game.moves
    verdicts: Counter[Verdict] = Counter()
    states, each, limit = 0, _FIRST_STATES, budget.share_of_time(_SHARE_FOR_DRAWING)
    layouts = _possible_layouts(game, budget)
    limit = limit.with_states(budget.states * _SHARE_FOR_DRAWING)
    while True:
        hard = []
        for layout in layouts:
            board = Board(game.rules, layout)
            for move in moves:
                board.apply(move)
            allowed = min(each, budget.states - states)
            found = engine.solve(board, budget.with_states(allowed), False)
            states += max(found.states, 1)
            verdicts[found.verdict] += 1
            # A search that stopped short of its states ran out of memory, and would again.
            hard += [layout] * (found.verdict is Verdict.UNKNOWN and found.states >= allowed)
            if limit.is_over or states >= limit.states:
                break
        if not hard or budget.is_over or states >= budget.states:
            break
        layouts, each, limit = iter(hard), each * _GROWTH, budget
    won = verdicts[Verdict.WINNABLE]
    decided, ms = won + verdicts[Verdict.UNWINNABLE], (perf_counter() - started) * 1000
    chance = won / decided if decided else None
    return Solution(Verdict.UNKNOWN, (), states, ms, chance=chance, deals=decided)


def _possible_layouts(game: Solitaire, budget: Budget) -> Iterator[Layout]:
    """Each is as likely as any other. Where cards leave in pairs, those that have gone must."""
    layout, variant = game.layout, game.variant
    seen_to_go = [card for card in layout.gone if card != UNSEEN]
    in_play = [*layout.in_play()].count(UNSEEN)

    def is_possible(order: Sequence[Card]) -> bool:
        return variant.goal != "pairs" or not lone_card([*seen_to_go, *order[in_play:]], variant)

    def laid_out(order: Sequence[Card]) -> Layout:
        cards = iter(order)
        return layout.filled(lambda _: next(cards))

    return map(laid_out, islice(filter(is_possible, _orders(game.unnamed, budget)), MOST_DEALS))


def _orders(cards: list[Card], budget: Budget) -> Iterator[Sequence[Card]]:
    random = SplitMix64(0)
    if factorial(len(cards)) <= MOST_DEALS:
        orders = list(dict.fromkeys(permutations(cards)))
        shuffle(orders, random)  # Time may run out part of the way through.
        yield from orders
        return
    for _ in range(MOST_DEALS**2):
        if budget.is_over:
            return
        shuffle(cards, random)
        yield cards
