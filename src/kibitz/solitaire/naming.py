"""The `??` cards that have turned up, and the names that the player gives them."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from kibitz.cards import Card
from kibitz.cards.card import CARD_SPELLINGS
from kibitz.cards.phrase import Phrase
from kibitz.errors import IllegalMoveError
from kibitz.solitaire.board import Board
from kibitz.solitaire.building import Refusal
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.moves import DRAW, Move, Place
from kibitz.solitaire.possible import completed, unplaced
from kibitz.solitaire.rules import AnyRules
from kibitz.solitaire.transfers import Change
from kibitz.solitaire.unknown import UNSEEN, Unseen, card_or_unseen
from kibitz.text import tidy


class Asked(NamedTuple):
    """A face-up `??`, which the player must name before play goes on."""

    place: Place
    #: How many cards lie on it.
    depth: int
    #: Which of the layout's `??` it is.
    number: int

    @property
    def is_optional(self) -> bool:
        """A card drawn beneath another may not have been seen, so it may stay `??`."""
        return self.place is Place.WASTE and self.depth > 0


class Answer(NamedTuple):
    number: int
    card: Card
    #: The moves that stood when it was given.
    moves: tuple[Move, ...]


def numbered(layout: Layout) -> Layout:
    numbers = count(1)
    return layout.filled(lambda _: Unseen(next(numbers))) if layout.has_unknown else layout


def answered(opening: Layout, answers: Iterable[Answer], rules: AnyRules) -> Layout:
    cards = {answer.number: answer.card for answer in answers if answer.card != UNSEEN}
    layout = completed(opening.filled(lambda card: cards.get(card.number, card)), rules)
    return layout.in_pass(opening.first_pass(rules.variant), rules.variant)


def showing(board: Board, last: Change | None = None) -> Iterator[Asked]:
    """Pile by pile, each from its deepest card. Of the waste, only the last draw is in view."""
    drawn = len(last.transfers[0].cards) if last and last.move == DRAW else 1
    for place, pile in board.piles.items():
        cards = pile.snapshot().stack
        if place is Place.WASTE:
            cards = cards[-drawn:] if pile.top() == UNSEEN else ()
        elif place is Place.STOCK:
            cards = cards[-1:] if board.variant.stock_face_up else ()
        for at, card in enumerate(() if place.is_foundation else cards, 1):
            if isinstance(card, Unseen):
                yield Asked(place, len(cards) - at, card.number)


def naming_refusal(board: Board) -> Refusal | None:
    """No move is made while a `??` is face up."""
    if board.layout.has_unknown and (asked := next(showing(board), None)):
        return Refusal(
            "name-card", f"first name the card that has turned up in {asked.place.label}"
        )
    return None


def typed_cards(text: str) -> list[Card]:
    """`7H`, `seven of hearts`, or several: `7H, QS ??`."""
    whole = CARD_SPELLINGS.get(tidy(text).replace(" ", ""))
    return [whole] if whole else [*map(card_or_unseen, re.findall(r"[^\s,;]+", text))]


def check_answer(card: Card, asked: Asked, board: Board) -> None:
    if card == UNSEEN and not asked.is_optional:
        why = f"the card in {asked.place.label} is face up, so it needs a name"
        raise IllegalMoveError(why, "name-card")
    if card != UNSEEN and card not in unplaced(board.layout, board.rules):
        piles = [p.label for p, pile in board.piles.items() if card in sum(pile.snapshot(), ())]
        where = f"is already in {' and '.join(piles)}" if piles else "is not in this game's pack"
        raise IllegalMoveError(Phrase("{card:code} {where}", card=card, where=where), "not-unseen")


def check_worked_out(card: Card, asked: Asked, board: Board) -> None:
    """The last `??` needs no name, but one that is given must be right."""
    if card != (only := board.piles[asked.place].top_cards(asked.depth + 1)[-1]):
        why = Phrase("the last card can only be {only:code}, not {card:code}", only=only, card=card)
        raise IllegalMoveError(why, "not-unseen")
