"""The two ways a game runs out: it can only be won, or it can go nowhere.

Both are judged from the cards that the player has seen, so neither gives a hidden card away.
"""

from collections import Counter
from collections.abc import Iterator

from kibitz.cards import Card
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import DRAW, RECYCLE, RESERVE, Move, Place
from kibitz.solitaire.referee import landings, legal_moves, refusal, tableau_tops

#: Past this many rearrangements, a position is not called a dead end. The solver can tell more.
MOST_REARRANGEMENTS = 300


def finishing_moves(board: Board) -> list[Move] | None:
    """Moves that win by only drawing and sending cards home, or None if that is not certain."""
    if board.variant.goal != "foundations" or board.is_won or _hangs_on_hidden_cards(board):
        return None
    trial = board.copy()
    moves: list[Move] = []
    idle_recycles = 0
    while not trial.is_won:
        legal = legal_moves(trial)
        homeward = [move for move in legal if move.target.is_foundation]
        move = next(iter(homeward or [move for move in legal if move in (DRAW, RECYCLE)]), None)
        idle_recycles = 0 if homeward else idle_recycles + (move == RECYCLE)
        if move is None or idle_recycles > 1:
            return None
        trial.apply(move)
        moves.append(move)
    return moves


def is_dead_end(board: Board) -> bool:
    """No shuffling of the face-up cards shows a card, plays a spare one or gets more off."""
    if board.is_won:
        return False
    if _unseen_in_stock(board):
        return not legal_moves(board)
    spare = set()
    for trial in _round_the_stock(board.copy()):
        if any(map(_plays_spare_card, legal_moves(trial))):
            return False
        spare.add(trial.waste.top())
    trial = board.copy()
    return not _may_progress(trial, [*filter(None, spare)], board.cards_home, {_key(trial)})


def _hangs_on_hidden_cards(board: Board) -> bool:
    variant = board.variant
    if not all(pile.queue.is_empty() for pile in (*board.tableaus.values(), board.reserve)):
        return True
    comes_round = variant.draws_to_waste and variant.draw == 1 and variant.passes is None
    # One last unseen card can be worked out, and so can any order if every card comes round.
    return _unseen_in_stock(board) > 1 and not (comes_round and variant.copies == 1)


def _unseen_in_stock(board: Board) -> int:
    return max(len(board.stock.stack) - board.variant.stock_face_up, 0) * (board.pass_number == 1)


def _round_the_stock(board: Board) -> Iterator[Board]:
    """The board after each draw and recycle, until they would only repeat themselves."""
    recycles = 0
    while recycles < 2:
        yield board
        turn = RECYCLE if board.stock.is_empty() else DRAW
        if refusal(board, turn):
            return
        board.apply(turn)
        recycles += turn == RECYCLE


def _plays_spare_card(move: Move) -> bool:
    """Whether it uses the stock, the waste or the reserve. No such move can be reversed."""
    ends = {move.source, move.target}
    return move not in (DRAW, RECYCLE) and not ends.isdisjoint((Place.STOCK, Place.WASTE, RESERVE))


def _may_progress(board: Board, spare: list[Card], home: int, seen: set[object]) -> bool:
    """A depth-first search, which gives the benefit of the doubt when it grows too large."""
    builds, tops = board.variant.goal in ("foundations", "runs"), tableau_tops(board)
    if builds and any(any(landings(board, card, tops)) for card in spare):
        return True
    for move in legal_moves(board):
        if move in (DRAW, RECYCLE):
            continue
        transfers = board.apply(move)
        if transfers[1:] or _plays_spare_card(move) or board.cards_home > home:
            return True
        if (key := _key(board)) not in seen:
            seen.add(key)
            if len(seen) > MOST_REARRANGEMENTS or _may_progress(board, spare, home, seen):
                return True
        board.take_back(move, transfers)
    return False


def _key(board: Board) -> object:
    """Cells are interchangeable, and so are tableaus with nothing face down."""
    cells = Counter(cell.top() for cell in board.cells.values())
    tableaus = Counter(
        (None if pile.queue.is_empty() else place, pile.snapshot().stack)
        for place, pile in board.tableaus.items()
    )
    return frozenset(cells.items()), frozenset(tableaus.items())
