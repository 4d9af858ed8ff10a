"""What a solitaire client sends and is sent. Positions are built from views, never from boards."""

import hashlib
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from kibitz import coach
from kibitz.cards.lists import codes
from kibitz.cards.phrase import named
from kibitz.solitaire import Move, Place, View, words
from kibitz.solitaire.moves import TABLEAU_PLACES
from kibitz.table.solitaire import SolitaireTable
from kibitz.text import whole_number
from kibitz.web.refusals import Asked, spoken
from kibitz.web.solitaire.listing import shown_number
from kibitz.web.solitaire.memory import OpenGame


def _read_number(typed: object) -> object:
    """As people type it: `#1,234`."""
    number = whole_number(typed) if isinstance(typed, str) else None
    return typed if number is None else number


DealNumber = Annotated[int, BeforeValidator(_read_number)]
Turn = Annotated[str, Field(description="The `turn` of the game that this answers.")]


class NewGame(Asked):
    """Give at most one of `deal`, `winnable` and `daily`. With none, the deal is random."""

    rules: str = "aces-out"
    deal: DealNumber | None = Field(
        None, description="As text if need be: JavaScript cannot hold the largest numbers."
    )
    winnable: Literal["any", "easy", "medium", "hard"] | None = None
    daily: date | None = Field(None, strict=False)
    passes: int | None = None
    score: str = "standard"
    resume: bool = Field(
        False, description="Go on with an unfinished game of this numbered or daily deal, if any."
    )


class PastGame(Asked):
    id: int


class AtTurn(Asked):
    turn: Turn
    game: int | None = Field(None, description="A game's `id`; by default, the one on the table.")


class AskedMove(AtTurn):
    move: str = Field(examples=["d", "w-f", "t0-t4:3"])


class Rewind(AtTurn):
    moves_kept: int = Field(0, ge=0, description="0 restarts the deal.")


class Pile(BaseModel):
    face_down: int
    face_up: list[str] = Field(description="From the deepest card to the top one.")


class Position(BaseModel):
    piles: dict[Place, Pile]
    moves_made: int
    score: int | None
    passes: str = Field(description="The passes left, in words; empty if there is no limit.")

    @staticmethod
    def of(view: View) -> "Position":
        hidden = {place: c.face_down for place, c in zip(TABLEAU_PLACES, view.tableau, strict=True)}
        hidden[Place.STOCK] = len(view.stock)
        piles = {
            place: Pile(face_down=hidden.get(place, 0), face_up=codes(view.face_up(place)))
            for place in Place
        }
        passes = words.passes(view)
        return Position(piles=piles, moves_made=view.moves_made, score=view.score, passes=passes)


class Step(BaseModel):
    """A move, spelt out."""

    move: str
    source: Place
    target: Place
    cards: int
    text: str

    @staticmethod
    def of(view: View, move: Move) -> "Step":
        text = words.describe(view, move, named)
        return Step(
            move=str(move), source=move.source, target=move.target, cards=move.cards, text=text
        )


class Settings(BaseModel):
    rules: str
    draw: int
    passes: int | None
    score: str
    deal: str | None = Field(description="The deal's number; null while it is kept secret.")
    grade: str | None
    daily: date | None

    @staticmethod
    def of(table: SolitaireTable) -> "Settings":
        game = table.game
        return Settings(
            rules=game.rules.name,
            draw=game.rules.draw,
            passes=game.rules.passes,
            score=game.scoring.name,
            deal=shown_number(table),
            grade=table.grade,
            daily=table.daily,
        )


class Game(BaseModel):
    id: int = Field(description="As in /api/results. Negative while the server cannot save it.")
    turn: str = Field(description="Changes with the position. Send it back with each request.")
    settings: Settings
    position: Position
    legal_moves: list[Step]
    can_undo: bool
    can_redo: bool
    can_finish: bool
    is_won: bool
    is_dead_end: bool = Field(description="The cards seen prove that no move makes progress.")
    seconds: float
    step: Step | None = Field(description="After an undo or a redo, the move that it was.")

    @staticmethod
    def of(opened: OpenGame, step: Step | None = None) -> "Game":
        table = opened.table
        game, view = table.game, table.game.view()
        return Game(
            id=opened.id,
            turn=turn_of(view),
            settings=Settings.of(table),
            position=Position.of(view),
            legal_moves=[Step.of(view, move) for move in view.legal_moves],
            can_undo=bool(game.moves_made),
            can_redo=bool(game.undone),
            can_finish=game.finishing_moves() is not None,
            is_won=game.is_won,
            is_dead_end=game.is_dead_end(),
            seconds=table.seconds,
            step=step,
        )


class Finish(BaseModel):
    positions: list[Position] = Field(description="One after each move, to animate.")
    game: Game


class Advice(BaseModel):
    step: Step | None = Field(description="Null if the game is won, or no useful move is left.")
    reason: str

    @staticmethod
    def of(view: View, hint: coach.Hint | None) -> "Advice":
        if hint is None:
            reason = "The game is won." if view.is_won else "No useful move is left."
            return Advice(step=None, reason=reason)
        return Advice(step=Step.of(view, hint.move), reason=spoken(hint.reason))


class Light(BaseModel):
    verdict: coach.Verdict


def turn_of(view: View) -> str:
    """Made from what the player sees, so it holds after a restart and gives nothing away."""
    seen = Position.of(view).model_dump_json()
    return hashlib.blake2s(f"{view.rules.name} {seen}".encode(), digest_size=8).hexdigest()
