"""Which cards may be picked up."""

from itertools import pairwise

from kibitz.solitaire.board import Board
from kibitz.solitaire.building import Refusal, refuse
from kibitz.solitaire.moves import Place
from kibitz.text import count


def lift_refusal(board: Board, source: Place, cards: int) -> Refusal | None:
    variant = board.variant
    if source not in board.piles:
        return no_such_pile(source)
    if source is Place.STOCK and not variant.stock_face_up:
        return Refusal("face-down", "a stock card must be drawn before it can be played")
    if source.is_foundation and not variant.take_back:
        return Refusal("foundation-final", f"cards never leave a foundation in {variant.name}")
    if source is Place.WASTE and variant.goal == "neighbours":
        return Refusal("waste-final", "cards go onto the waste in this game, and stay there")
    if board.piles[source].is_empty():
        return Refusal("empty-pile", f"{source.label} is empty")
    if variant.covered_by and board.is_covered(source):
        return Refusal("covered", f"{source.label} is still covered")
    return None if cards == 1 else _run_refusal(board, source, cards)


def _run_refusal(board: Board, source: Place, cards: int) -> Refusal | None:
    lift, pile = board.variant.lift, board.piles[source]
    if cards > 1 and lift == "one":
        return Refusal("no-runs", f"runs never move in {board.variant.name}: only a top card does")
    if cards > 1 and not source.is_tableau:
        return Refusal("no-runs", f"only the top card of {source.label} can move")
    if not 1 <= cards <= len(pile.stack):
        has = count(len(pile.stack), "face-up card")
        return Refusal("run-length", f"{source.label} has {has}, so {cards} cannot move")
    for card, under in pairwise(pile.top_cards(cards)) if lift != "any" else ():
        follows = board.building.is_next_below if lift == "suit" else board.fitting.fits_tableau
        if not follows(card, under):
            why = "{card:code} does not follow {under:code}, so they cannot move together"
            return refuse("not-a-run", why, card=card, under=under)
        if lift == "suit" and card.suit is not under.suit:
            why = "{card:code} and {under:code} differ in suit, so they cannot move together"
            return refuse("not-a-run", why, card=card, under=under)
    return None


def no_such_pile(place: Place) -> Refusal:
    return Refusal("no-such-pile", f"{place.label} is not part of this game")
