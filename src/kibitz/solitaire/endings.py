"""The two ways a game runs out: it can only be won, or it can go nowhere.

Both are judged from the cards that the player has seen, so neither gives a hidden card away.
"""

from collections.abc import Iterator
from typing import TypeAlias

from kibitz.cards import Card, Suit
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import DRAW, RECYCLE, Move
from kibitz.solitaire.view import View

#: Past this many rearrangements, a position is not called a dead end. The solver can tell more.
MOST_REARRANGEMENTS = 300
_SUITS = tuple(Suit)
_Piles: TypeAlias = tuple[tuple[Card, ...], ...]


def finishing_moves(board: Board) -> list[Move] | None:
    """Moves that win by only drawing and sending cards home, or None if that is not certain."""
    if board.is_won or not all(pile.queue.is_empty() for pile in board.tableaus.values()):
        return None
    order_matters = board.rules.draw > 1 or board.rules.passes is not None
    if order_matters and board.pass_number == 1 and len(board.stock.stack) > 1:
        return None  # Whether it wins would depend on stock cards that are not seen yet.
    trial = board.copy()
    moves: list[Move] = []
    idle_recycles = 0
    while not trial.is_won:
        legal = list(trial.legal_moves())
        homeward = [move for move in legal if move.target.is_foundation]
        move = next(iter(homeward or [move for move in legal if move in (DRAW, RECYCLE)]), None)
        idle_recycles = 0 if homeward else idle_recycles + (move == RECYCLE)
        if move is None or idle_recycles > 1:
            return None
        trial.apply(move)
        moves.append(move)
    return moves


def is_dead_end(view: View) -> bool:
    """No shuffling of the face-up cards turns a card, plays from the stock or gets more home."""
    if view.is_won or None in view.stock:
        return False
    spare = _reachable_stock_cards(view)
    home = sum(map(len, view.foundations))
    start = (tuple(column.face_up for column in view.tableau), view.foundations)
    seen, frontier = {_key(view, start[0])}, [start]
    while frontier and len(seen) <= MOST_REARRANGEMENTS:
        tableau, foundations = frontier.pop()
        turns_card = any(
            c.face_down and not up for c, up in zip(view.tableau, tableau, strict=True)
        )
        gets_more_home = sum(map(len, foundations)) > home
        if turns_card or gets_more_home or _can_play(view, spare, tableau, foundations):
            return False
        for after in _rearrangements(view, tableau, foundations):
            if (key := _key(view, after[0])) not in seen:
                seen.add(key)
                frontier.append(after)
    return not frontier


def _reachable_stock_cards(view: View) -> set[Card]:
    """The cards that drawing and recycling alone can bring to the top of the waste."""
    cards = [*view.waste, *filter(None, view.stock)]
    starts = [len(view.waste)] if view.passes_left == 0 else [len(view.waste), 0]
    depths = {depth for start in starts for depth in range(start, len(cards), view.rules.draw)}
    return {cards[depth - 1] for depth in {*depths, len(cards)} if depth}


def _can_play(view: View, cards: set[Card], tableau: _Piles, foundations: _Piles) -> bool:
    return any(_homes(view, card, foundations) or _landings(view, card, tableau) for card in cards)


def _rearrangements(
    view: View, tableau: _Piles, foundations: _Piles
) -> Iterator[tuple[_Piles, _Piles]]:
    """The face-up cards and the foundations after each move that leaves the stock alone."""
    for source, pile in enumerate(tableau):
        for start in range(len(pile)) if view.rules.runs_move else range(len(pile))[-1:]:
            lifted = _replaced(tableau, source, pile[:start])
            for target in _landings(view, pile[start], tableau):
                yield _replaced(lifted, target, tableau[target] + pile[start:]), foundations
        for home in _homes(view, pile[-1], foundations) if pile else ():
            grown = _replaced(foundations, home, foundations[home] + pile[-1:])
            yield _replaced(tableau, source, pile[:-1]), grown
    for home, pile in enumerate(foundations if view.rules.cards_leave_foundations else ()):
        for target in _landings(view, pile[-1], tableau) if pile else ():
            shrunk = _replaced(foundations, home, pile[:-1])
            yield _replaced(tableau, target, tableau[target] + pile[-1:]), shrunk


def _landings(view: View, card: Card, tableau: _Piles) -> list[int]:
    """The tableaus that would take this card."""
    fits = view.rules.fits_tableau
    return [at for at, pile in enumerate(tableau) if fits(card, pile[-1] if pile else None)]


def _homes(view: View, card: Card, foundations: _Piles) -> list[int]:
    """The card's foundation, if that would take it."""
    at = _SUITS.index(card.suit)
    top = foundations[at][-1] if foundations[at] else None
    return [at] if view.rules.fits_foundation(card, top) else []


def _replaced(piles: _Piles, at: int, pile: tuple[Card, ...]) -> _Piles:
    return (*piles[:at], pile, *piles[at + 1 :])


def _key(view: View, tableau: _Piles) -> object:
    """Piles with nothing face down are interchangeable."""
    piles = enumerate(zip(view.tableau, tableau, strict=True))
    return frozenset((at if column.face_down else None, up) for at, (column, up) in piles)
