"""The moves of a game in which cards leave in pairs, as in Pyramid."""

from collections.abc import Iterator
from itertools import combinations

from kibitz.solitaire.board import Board
from kibitz.solitaire.building import Refusal, refuse
from kibitz.solitaire.lifting import lift_refusal
from kibitz.solitaire.moves import DISCARD, STOCK_PAIR, Move, Place


def likely_pairs(board: Board) -> Iterator[Move]:
    free = [place for place in board.piles if lift_refusal(board, place, 1) is None]
    yield from (Move(place, DISCARD) for place in free)
    for pair in combinations(free, 2):
        yield STOCK_PAIR if pair == (Place.STOCK, Place.WASTE) else Move(*pair)


def pair_refusal(board: Board, move: Move) -> Refusal | None:
    ends = [move.source] if move.target is DISCARD else [move.source, move.target]
    if move.cards != 1 and move != STOCK_PAIR:
        return Refusal("no-runs", "only top cards pair up")
    if move.source is move.target:
        return Refusal("same-pile", "a card cannot pair with itself")
    for place in ends:
        if refused := lift_refusal(board, place, 1):
            return refused
    cards, wanted = [board.piles[place].stack.peek() for place in ends], board.variant.ranks
    total = sum(card.rank.number for card in cards)
    if board.building.clears(cards[0], cards[1] if cards[1:] else None):
        return None
    why = "{first:code} and {last:code} add up to" if cards[1:] else "{first:code} alone is"
    return refuse("not-a-pair", f"{why} {total}, not {wanted}", first=cards[0], last=cards[-1])
