"""A game of solitaire: a board, a score, and the moves that can be undone and redone."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from kibitz.errors import IllegalMoveError, MoveError, SetupError
from kibitz.files import MAX_MOVES
from kibitz.solitaire import endings, words
from kibitz.solitaire.board import Board
from kibitz.solitaire.deals import numbered_layout, random_deal_number
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.moves import RECYCLE, Move, Place
from kibitz.solitaire.notation import check_legal, move_between, parse_move
from kibitz.solitaire.piles import Snapshot
from kibitz.solitaire.pysol import pysol_layout
from kibitz.solitaire.rules import ACES_OUT, KLONDIKE_1, Rules, find_rules
from kibitz.solitaire.scoring import NO_SCORE, SCORINGS
from kibitz.solitaire.view import View, view_of
from kibitz.structures import Stack
from kibitz.text import choose


class _Step(NamedTuple):
    """A move, and what it changed as that stood before."""

    move: Move
    source: Snapshot
    target: Snapshot
    score: int


class Solitaire:
    """One deal, from a number, a PySolFC number or a layout; with none, a random one.

    >>> game = Solitaire("klondike-1", deal=1)
    >>> game.push("draw")
    <Move d>
    >>> game.undo()
    <Move d>
    """

    def __init__(
        self,
        rules: Rules | str | None = None,
        *,
        deal: int | None = None,
        pysol: int | str | None = None,
        layout: Layout | None = None,
        passes: int | None = None,
        score: str = "standard",
    ) -> None:
        self.scoring = choose("score", score, SCORINGS)
        self.rules = find_rules(rules or (ACES_OUT if pysol is None else KLONDIKE_1))
        if passes is not None:
            self.rules = self.rules.with_passes(passes)
        elif self.scoring.limits_passes and self.rules.passes is None:
            self.rules = self.rules.with_passes(self.rules.draw)
        self.layout = _layout(self.rules, deal, pysol, layout)
        #: Every pile, hidden cards included. Anything that must play fair takes `view()`.
        self.board = Board(self.rules, self.layout)
        self._score = self.scoring.start
        self._done: Stack[_Step] = Stack()
        self._undone: Stack[Move] = Stack()

    @property
    def moves(self) -> list[Move]:
        """The moves that stand."""
        return [step.move for step in self._done]

    @property
    def moves_made(self) -> int:
        return len(self._done)

    @property
    def undone(self) -> list[Move]:
        """The moves that `redo()` would make, the next one first."""
        return list(self._undone)[::-1]

    @property
    def score(self) -> int | None:
        return None if self.scoring is NO_SCORE else self._score

    @property
    def is_won(self) -> bool:
        return self.board.is_won

    def legal_moves(self) -> list[Move]:
        return list(self.board.legal_moves())

    def parse(self, move: Move | str) -> Move:
        """The legal move meant, or a `MoveError` that says why there is none."""
        if isinstance(move, Move):
            return check_legal(move, self.board)
        return parse_move(move, self.board)

    def move_between(self, source: Place, target: Place, cards: int | None = None) -> Move:
        """The same, for piles that the player points at. With no count, any run that fits."""
        return move_between(source, target, cards, self.board)

    def check_lift(self, source: Place, cards: int = 1) -> None:
        """Raise `IllegalMoveError` unless these cards may be picked up."""
        if refusal := self.board.lift_refusal(Move(source, source, cards)):
            raise IllegalMoveError(refusal.reason, refusal.rule)

    def is_legal(self, move: Move | str) -> bool:
        try:
            self.parse(move)
        except MoveError:
            return False
        return True

    def push(self, move: Move | str) -> Move:
        """Make a move, and return it in full. A refused one changes nothing."""
        move = self.parse(move)
        if len(self._done) >= MAX_MOVES:
            raise IllegalMoveError(f"a game is limited to {MAX_MOVES:,} moves", "too-long")
        self._make(move)
        self._undone = Stack()
        return move

    def undo(self) -> Move:
        if self._done.is_empty():
            raise IllegalMoveError("there is no move to undo", "nothing-to-undo")
        move, source, target, self._score = self._done.pop()
        self.board.piles[move.source].restore(source)
        self.board.piles[move.target].restore(target)
        if move == RECYCLE:
            self.board.pass_number -= 1
        self._undone.push(move)
        return move

    def redo(self) -> Move:
        if self._undone.is_empty():
            raise IllegalMoveError("there is no move to redo", "nothing-to-redo")
        move = self._undone.pop()
        self._make(move)
        return move

    def rewind(self, moves_kept: int = 0) -> None:
        """Undo back to an earlier point; by default, to the deal. Redo still leads forward."""
        while len(self._done) > max(moves_kept, 0):
            self.undo()

    def view(self) -> View:
        return view_of(self.board, self.score, self.moves_made)

    def is_dead_end(self) -> bool:
        """Whether the cards seen prove that no move can ever make progress."""
        return endings.is_dead_end(self.view())

    def finishing_moves(self) -> list[Move] | None:
        """Moves that win by only sending cards home, once the cards seen make that certain."""
        return endings.finishing_moves(self.board)

    def replayed(self, moves: Iterable[Move | str]) -> "Solitaire":
        """A separate game of the same deal and settings, after these moves."""
        game = Solitaire(self.rules, layout=self.layout, score=self.scoring.name)
        for move in moves:
            game.push(move)
        return game

    def copy(self) -> "Solitaire":
        """A separate game at the same point, with the same moves to undo and redo."""
        game = copy(self)
        game.board = self.board.copy()
        game._done, game._undone = Stack(self._done), Stack(self._undone)
        return game

    def _make(self, move: Move) -> None:
        board = self.board
        source, target = board.piles[move.source], board.piles[move.target]
        self._done.push(_Step(move, source.snapshot(), target.snapshot(), self._score))
        turned_up = board.apply(move) is not None
        self._score = self.scoring.score_after(
            self._score, move, turned_up, self.rules, board.pass_number
        )

    def __str__(self) -> str:
        """The position, as line mode prints it."""
        return "\n".join(words.position(self.view()))

    def __repr__(self) -> str:
        return f"<Solitaire {self.rules.name} {self.layout.id}, move {self.moves_made}>"


def _layout(
    rules: Rules, deal: int | None, pysol: int | str | None, layout: Layout | None
) -> Layout:
    if sum(source is not None for source in (deal, pysol, layout)) > 1:
        raise SetupError("give only one of a deal number, a PySolFC number and a layout")
    if layout is not None:
        layout.check(rules)
        return layout
    if pysol is None:
        return numbered_layout(rules, random_deal_number() if deal is None else deal)
    if rules.aces_start_home:
        raise SetupError("PySolFC deals all 52 cards: choose the rules klondike-1 or klondike-3")
    return pysol_layout(pysol)
