"""Reading a typed move: `t0-t4:3`, `W T3`, `0 4`, `draw`, `7H`, `7H 8S`."""

import re
from collections.abc import Sequence

from kibitz.cards import Card
from kibitz.cards.card import CARD_SPELLINGS, SUIT_SPELLINGS
from kibitz.cards.phrase import Phrase
from kibitz.errors import AmbiguousMoveError, IllegalMoveError, MalformedMoveError
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import DRAW, FOUNDATION_PLACES, RECYCLE, TABLEAU_PLACES, Move, Place
from kibitz.text import either, quote, tidy

LONGEST_MOVE = 100
ANY_FOUNDATION = "f"
_STOCK_MOVES = {"d": DRAW, "draw": DRAW, "r": RECYCLE, "recycle": RECYCLE}
_WORDS: dict[str, Place | Card | str] = {
    **CARD_SPELLINGS,
    **dict.fromkeys(("s", "stock"), Place.STOCK),
    **dict.fromkeys(("w", "waste"), Place.WASTE),
    **dict.fromkeys(("f", "foundation"), ANY_FOUNDATION),
    **{f"f{text}": FOUNDATION_PLACES[suit] for text, suit in SUIT_SPELLINGS.items()},
    **{name: place for place in TABLEAU_PLACES for name in (place.value, place.value[1])},
}
_SEPARATORS = re.compile(r"[-\s>→,;]+(?:(?:to|on|onto) )?")
_RUN_TOGETHER = re.compile(r"(w|t[0-9]|f[cshd])(f|t?[0-9])")
_COUNT = re.compile(r"[0-9]{1,2}")


def parse_move(text: str, board: Board) -> Move:
    """The one legal move that `text` names on this board."""
    if not isinstance(text, str) or len(text) > LONGEST_MOVE:
        raise _malformed(text)
    typed = tidy(text)
    readings = [_STOCK_MOVES[typed]] if typed in _STOCK_MOVES else _readings(typed, text, board)
    legal = [move for move in readings if board.refusal(move) is None]
    if len(legal) > 1:
        raise AmbiguousMoveError(f"{quote(text)} could be {either(legal)}", map(str, legal))
    return legal[0] if legal else check_legal(readings[0], board)


def move_between(source: Place, target: Place, cards: int | None, board: Board) -> Move:
    """The legal move from one pile to another. Any foundation stands for the card's own."""
    landing = _target(ANY_FOUNDATION if target.is_foundation else target, source, board)
    readings = [Move(pile, landing, size) for pile, size in _lifts(source, cards, board)]
    return check_legal(next((m for m in readings if not board.refusal(m)), readings[0]), board)


def check_legal(move: Move, board: Board) -> Move:
    refusal = board.refusal(move)
    if refusal:
        raise IllegalMoveError(refusal.reason, refusal.rule)
    return move


def _readings(typed: str, text: str, board: Board) -> list[Move]:
    """Every move that the words could mean. If none is legal, the first explains why."""
    if card := CARD_SPELLINGS.get(typed.replace(" ", "")):
        return _moves_of_card(card, board)
    words, size = _split(typed, text)
    if len(words) != 2 or any(word not in _WORDS for word in words):
        raise _malformed(text, words)
    source, target = (_WORDS[word] for word in words)
    lifts = _lifts(source, size, board)
    return [Move(pile, _target(target, pile, board), cards) for pile, cards in lifts]


def _split(typed: str, text: str) -> tuple[list[str], int | None]:
    """The words that name places or cards, and the run's size if it is given."""
    places, colon, size = typed.partition(":")
    joined = _RUN_TOGETHER.fullmatch(places)
    words = list(joined.groups()) if joined else _SEPARATORS.split(places.strip())
    if not colon and len(words) == 3:
        size = words.pop()
    elif not colon:
        return words, None
    if not _COUNT.fullmatch(size.strip()) or not int(size):
        raise _malformed(text)
    return words, int(size)


def _lifts(source: Place | Card | str, size: int | None, board: Board) -> list[tuple[Place, int]]:
    """The piles and run sizes that the first word could mean."""
    if isinstance(source, Card):
        pile, cards = _locate(source, board)
        if size not in (None, cards):
            raise _refused(source, f"does not lead a run of {size}", "run-length")
        return [(pile, cards)]
    if not isinstance(source, Place):
        return [(pile, size or 1) for pile in FOUNDATION_PLACES.values()]
    if size is None and source.is_tableau:
        return [(source, cards) for cards in range(1, len(board.piles[source].stack) + 1) or [1]]
    return [(source, size or 1)]


def _target(target: Place | Card | str, source: Place, board: Board) -> Place:
    if isinstance(target, Place):
        return target
    if isinstance(target, Card):
        pile, depth = _locate(target, board)
        if depth > 1:
            raise _refused(target, "is covered", "covered")
        return pile
    top = board.piles[source].top()
    return FOUNDATION_PLACES[top.suit] if top else Place.CLUBS


def _moves_of_card(card: Card, board: Board) -> list[Move]:
    pile, cards = _locate(card, board)
    moves = [move for move in board.legal_moves() if (move.source, move.cards) == (pile, cards)]
    moves = [move for move in moves if move != RECYCLE]
    if moves:
        return moves
    if (pile, cards, card) not in board.movable_cards():
        return [Move(pile, Place.T0, cards)]  # Its refusal says why the card cannot be lifted.
    raise _refused(card, "has no place to go", "no-place")


def _locate(card: Card, board: Board) -> tuple[Place, int]:
    """A face-up card's pile and depth. Every hidden card gets the same answer."""
    for place, pile in board.piles.items():
        face_up = () if place is Place.STOCK else tuple(pile.stack)
        if card in face_up:
            return place, len(face_up) - face_up.index(card)
    raise _refused(card, "is not face up", "face-down")


def _refused(card: Card, why: str, rule: str) -> IllegalMoveError:
    return IllegalMoveError(Phrase("{card:code} {why}", card=card, why=why), rule)


def _malformed(text: object, words: Sequence[str] = ()) -> MalformedMoveError:
    advice = "moves look like d, w-f, t0-t4 or 7H"
    for word in words:
        if word not in _WORDS and re.fullmatch(r"t?[0-9]{1,2}", word):
            advice = f"there is no T{word.lstrip('t')}, as the tableaus are T0 to T6"
    if len(words) == 1 and _WORDS.get(words[0]) in (Place.WASTE, *TABLEAU_PLACES):
        advice = f"say where to, as in {words[0]}-f"
    return MalformedMoveError(f"{quote(text)} is not a move; {advice}")
