"""Plans a fair player's way to the next new card, in any game. It is given only a view.

Each of a few guesses at the unseen cards suggests a way. Each way is then searched on under other
guesses, and the one that does best over them all is taken.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from kibitz.cards import Card
from kibitz.cards.shuffle import SplitMix64, shuffle
from kibitz.coach.solitaire.budget import Budget
from kibitz.coach.solitaire.findings import Verdict
from kibitz.coach.solitaire.general import portfolio
from kibitz.coach.solitaire.general.searches import Search
from kibitz.coach.solitaire.general.weights import weights_for
from kibitz.kernels.general.state import FEATURES
from kibitz.solitaire import DRAW, Move, Place, View
from kibitz.solitaire.board import Board
from kibitz.solitaire.moves import DISCARD
from kibitz.solitaire.referee import refusal
from kibitz.solitaire.unseen import imagined, is_all_known, unseen_cards

_SUGGESTIONS, _STATES_TO_SUGGEST, _FINALISTS = 8, 8_000, 5
_TRIALS, _STATES_A_TRIAL = 16, 2_500
_STATES_AS_LAST_RESORT = 300_000
#: With every card seen, the fair player solves the game, within this many states.
_ENDGAME_STATES = 2_000_000
_MEMORY = 20_000_000

Line = tuple[Move, ...]


@lru_cache(maxsize=256)
def plan(view: View, seed: int) -> Line:
    """To the next new card; or with none left to see, to the win or as near to one as it can."""
    if is_all_known(view):
        return _endgame(imagined(view))
    rules = view.rules.variant
    # A king that leaves alone is in nobody's way afterwards.
    if kings := [move for move in view.legal_moves if move.target is DISCARD]:
        return (kings[0],)
    if is_free_look(view):
        return (DRAW,)
    guesses = _guesses(view, seed)
    ways = Counter(
        _suggestion(imagined(view, guess), weights_for(rules), _STATES_TO_SUGGEST)
        for guess in islice(guesses, _SUGGESTIONS)
    )
    finalists = [way for way, _ in ways.most_common() if way][:_FINALISTS]
    if not finalists:
        return _last_resort(imagined(view))
    boards = [imagined(view, guess) for guess in islice(guesses, _TRIALS * bool(finalists[1:]))]
    return max(finalists, key=lambda way: sum(_promise(board, way) for board in boards))


def is_free_look(view: View) -> bool:
    """Whether drawing shows new cards, and those that it passes will come round again."""
    rules = view.rules.variant
    return None in view.stock and rules.draws_to_waste and rules.passes is None


def _endgame(board: Board) -> Line:
    budget = Budget(states=_ENDGAME_STATES, memory_mb=256)
    found = portfolio.solve(board, budget, shorten=True)
    if found.verdict is Verdict.WINNABLE:
        return found.moves
    return portfolio.best_line(board, budget.with_states(_ENDGAME_STATES // 20)).moves


def _last_resort(board: Board) -> Line:
    """No good-looking line shows a card, so take any that does, or else any that clears one."""
    if board.pass_number == 1 and refusal(board, DRAW) is None:
        return (DRAW,)
    weights = [{"face_down": 100, "reserve": 100, "move": 4}.get(name, 0) for name in FEATURES]
    return _suggestion(board, weights, _STATES_AS_LAST_RESORT)


def _guesses(view: View, seed: int) -> Iterator[list[Card]]:
    cards, random = unseen_cards(view), SplitMix64(seed % 2**64)
    while True:
        shuffle(cards, random)
        yield cards


def _suggestion(board: Board, weights: Iterable[int], states: int) -> Line:
    """The start of this guess's best line, if that shows a card or clears one."""
    search = Search(board, weights, _MEMORY)
    search.advance(states)
    for node in search.promising_nodes():
        way, shows_card = _until_new_card(board.copy(), search.moves_to(node, board.copy()))
        if shows_card:
            return way
    return _until_new_card(board.copy(), search.best_moves(board.copy()))[0]


def _until_new_card(board: Board, moves: Iterable[Move]) -> tuple[Line, bool]:
    """Up to that card, the moves are as good whatever the unseen cards are."""
    way = []
    for move in moves:
        way.append(move)
        for transfer in board.apply(move):
            from_stock = transfer.source is Place.STOCK and board.pass_number == 1
            if transfer.way == "turn-up" or from_stock:
                return tuple(way), True
    return tuple(way), False


def _promise(start: Board, way: Line) -> float:
    board = start.copy()
    for move in way:
        board.apply(move)
    search = Search(board, weights_for(board.variant), _MEMORY)
    search.advance(_STATES_A_TRIAL)
    # A win outweighs cards cleared, and those outweigh how good the best position looks.
    left = search.fewest_left
    return (100 if left == 0 else -left - search.best_cost / 100) - len(way) / 1000
