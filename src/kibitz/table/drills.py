"""Drills: each mistake that a review finds is set again, for the player to find a better move."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Self

from kibitz import coach
from kibitz.cards.phrase import Phrase
from kibitz.coach.solitaire.aims import is_turn, told
from kibitz.coach.solitaire.wording import percent
from kibitz.errors import FormatError, IllegalMoveError, KibitzError, SetupError
from kibitz.solitaire import DRAW, Move, Solitaire, to_record, words
from kibitz.table.coaching import Question
from kibitz.table.progress import wait_words
from kibitz.table.puzzles import Puzzle, source_of
from kibitz.table.solitaire import SolitaireTable

if TYPE_CHECKING:
    from kibitz.storage import Store
    from kibitz.storage.drills import SavedDrill

#: A try that only turns the stock is judged once it is this long.
LONGEST_TRY = 200


@dataclass(frozen=True)
class Feedback:
    is_solved: bool
    #: Sentences about the try, or about the answer.
    text: str
    #: To draw on the position as it now stands: a first move that was taken back, or the answer.
    moves: tuple[Move, ...] = ()


class Drill:
    """A try is any draws over cards already seen, and then one move. The hints' judge rates it."""

    def __init__(self, store: "Store", saved: "SavedDrill") -> None:
        self.store, self._puzzle = store, Puzzle.read(saved.puzzle)
        self.id, self.rules = saved.id, saved.rules
        #: It has no store, so a try is never a game in the results.
        self.table = SolitaireTable(self.start)
        self.is_solved = False

    @classmethod
    def open(cls, store: "Store", drill_id: int) -> Self:
        if (saved := store.drills.find(drill_id)) is None:
            raise SetupError(f"there is no drill {drill_id}")
        try:
            return cls(store, saved)
        except KibitzError as error:
            store.drills.remove(drill_id)
            raise FormatError(f"drill {drill_id} is damaged, and is dropped: {error}") from None

    @classmethod
    def next(
        cls, store: "Store", after: int = 0, *, early: bool = False, of: Solitaire | None = None
    ) -> Self | None:
        """The one to do after the drill with that id. With `early`, even if none is due yet.

        Those of the same deal as that drill come first, or else those `of` this game's deal.
        """
        source = source_of(of) if of else None
        while saved := store.drills.next(after, early=early, source=source):
            try:
                return cls(store, saved)
            except KibitzError:  # It is garbled, and another review of its game would set it anew.
                if not store.drills.remove(saved.id):
                    break
        return None

    @property
    def start(self) -> Solitaire:
        """A copy of the game, as it stood just before the mistake."""
        return self._puzzle.game.copy()

    @property
    def tried(self) -> list[Move]:
        """The moves made since the drill's position."""
        return self.table.game.moves[self._puzzle.game.moves_made :]

    @property
    def task(self) -> str:
        game, played = self._puzzle.game, self._puzzle.played
        return Phrase(
            "At move {number} you chose to {played}. Find a better move.",
            number=game.moves_made + 1,
            played=words.instruction(game.view(), played),
        )

    @property
    def played(self) -> Move:
        """The mistake."""
        return self._puzzle.played

    def play(self, move: Move | str) -> Feedback | None:
        """None while the try goes on. A wrong try is taken back, and a right one stands."""
        question = self.offer(move)
        return question.answer() if question else None

    def offer(self, move: Move | str) -> Question[Feedback] | None:
        """`play`, for a front end that must not wait. A move that ends the try is not yet made."""
        if self.is_solved:
            raise IllegalMoveError("this drill is solved", "drill-solved")
        last = self.table.game.parse(move)
        if not self._ends_try(last):
            self.table.play(last)
            return None
        moves = (*self.tried, last)
        return Question(self.table, lambda *_: self._judge(moves), partial(self._note, last))

    def restart(self) -> None:
        """Take back the try so far."""
        self.table.rewind(self._puzzle.game.moves_made)
        self.is_solved = False

    def show_answer(self) -> Feedback:
        """It counts as a wrong try, unless the drill is solved."""
        if not self.is_solved:
            self.store.drills.note_try(self.id, is_solved=False)
        self.restart()
        return Feedback(False, self._lesson("The answer is"), self._puzzle.plan)

    def when_next(self) -> str:
        """A sentence that says when it is due again."""
        saved = self.store.drills.find(self.id)
        return f"It comes back {wait_words(saved.wait)}." if saved else ""

    def remove(self) -> None:
        self.store.drills.remove(self.id)

    def is_from(self, game: Solitaire) -> bool:
        """Whether that game has passed through the drill's position."""
        start = self._puzzle.game
        return to_record(game.replayed(game.moves[: start.moves_made])) == to_record(start)

    def play_on(self, table: SolitaireTable | None = None) -> SolitaireTable:
        """Go on from here: at that table if its game came this way, or else at a new one."""
        if not (table and self.is_from(table.game)):
            table = SolitaireTable(self.start, self.store)
        table.note_hint()
        table.play_on(self._puzzle.game.moves_made, self.tried)
        return table

    def _ends_try(self, move: Move) -> bool:
        view, trial = self.table.game.view(), self.table.game.copy()
        variant = view.rules.variant
        turned = view.stock[: view.rules.draw + variant.stock_face_up]
        is_blind = move == DRAW and (None in turned or not variant.draws_to_waste)
        trial.push(move)
        return (
            not is_turn(move)
            or is_blind
            or [*self.tried, move] == [self.played]
            or len(self.tried) + 1 >= LONGEST_TRY
            or not trial.legal_moves()
        )

    def _judge(self, moves: tuple[Move, ...]) -> Feedback:
        puzzle, taken_back = self._puzzle, moves if len(moves) == 1 else ()
        if moves == puzzle.plan[: len(moves)]:
            return Feedback(True, "Solved. " + self._lesson("The best play is"))
        if moves == puzzle.advised:
            lesson = self._lesson("By the cards seen, the best play is")
            return Feedback(True, "Solved: that keeps the game winnable. " + lesson)
        if moves == (puzzle.played,):
            return Feedback(False, "That is the move that you played. Try another.")
        rating = coach.rate(puzzle.game, *moves)
        chance = percent(rating.chance)
        if not rating.is_good:
            odds = f"wins {chance} of games, and the best move {percent(rating.best_chance)}"
            return Feedback(False, f"Not that: it {odds}. Try again.", taken_back)
        lesson = self._lesson("The hint is")
        return Feedback(True, "Solved: that is about as good as the hint. " + lesson)

    def _note(self, last: Move, feedback: Feedback) -> None:
        self.store.drills.note_try(self.id, feedback.is_solved)
        if feedback.is_solved:
            self.table.play(last)
            self.is_solved = True
        else:
            self.restart()

    def _lesson(self, lead: str) -> str:
        puzzle = self._puzzle
        return Phrase(
            "{lead} to {advice}: it wins {better} of games, against {played} for {kind}.",
            lead=lead,
            advice=told(puzzle.game.board, puzzle.plan),
            better=percent(puzzle.better_chance),
            played=percent(puzzle.played_chance),
            kind=puzzle.kind.label,
        )
