"""Boards built from a view alone, with a guess in place of each card not yet seen."""

from collections.abc import Sequence
from itertools import chain, islice

from kibitz.cards import PACK, Card
from kibitz.solitaire import Layout, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.piles import Snapshot


def unseen_cards(view: View) -> list[Card]:
    face_up = (column.face_up for column in view.tableau)
    seen = {*chain(*face_up, *view.foundations), *view.waste, *view.stock}
    return [card for card in PACK if card not in seen]


def imagined(view: View, guess: Sequence[Card] | None = None) -> Board:
    """The unseen cards are laid in the order of `guess`; by default, in the order of a new pack."""
    unseen = iter(unseen_cards(view) if guess is None else guess)
    stock = tuple(card or next(unseen) for card in view.stock)
    board = Board(view.rules, Layout(((),) * len(view.tableau), stock))
    board.pass_number = view.pass_number
    board.waste.restore(Snapshot(view.waste))
    for pile, cards in zip(board.foundations.values(), view.foundations, strict=True):
        pile.restore(Snapshot(cards))
    for pile, column in zip(board.tableaus.values(), view.tableau, strict=True):
        pile.restore(Snapshot(column.face_up, tuple(islice(unseen, column.face_down))))
    return board
