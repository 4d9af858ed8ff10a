"""What a solitaire client sends and is sent. Positions are built from views, never from boards."""

import hashlib
import re
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field

from kibitz import coach
from kibitz.cards.lists import codes
from kibitz.cards.phrase import named
from kibitz.solitaire import Move, Place, Solitaire, View, words
from kibitz.solitaire.moves import TABLEAU_PLACES
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.refusals import Asked, spoken


def _read_number(typed: object) -> object:
    """As people type it: `#1,234`."""
    digits = re.sub(r"[\s,#_]", "", typed) if isinstance(typed, str) else ""
    return int(digits) if digits.isdecimal() else typed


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


class PastGame(Asked):
    id: int = Field(ge=0, lt=2**63)


class AtTurn(Asked):
    turn: Turn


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
    deal: str | None = Field(description="The deal's number.")
    grade: str | None
    daily: date | None


class Game(BaseModel):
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

    @staticmethod
    def of(table: SolitaireTable) -> "Game":
        game, view = table.game, table.game.view()
        numbered = re.fullmatch(r"deal-([0-9]+)", game.layout.id or "")
        settings = Settings(
            rules=game.rules.name,
            draw=game.rules.draw,
            passes=game.rules.passes,
            score=game.scoring.name,
            deal=numbered[1] if numbered else None,
            grade=table.grade,
            daily=table.daily,
        )
        return Game(
            turn=turn_of(game),
            settings=settings,
            position=Position.of(view),
            legal_moves=[Step.of(view, move) for move in view.legal_moves],
            can_undo=bool(game.moves_made),
            can_redo=bool(game.undone),
            can_finish=game.finishing_moves() is not None,
            is_won=game.is_won,
            is_dead_end=game.is_dead_end(),
            seconds=table.seconds,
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


class Moment(BaseModel):
    position: Position
    verdict: coach.Verdict
    played: Step | None = Field(description="The move made from here; null at the end.")


class Review(BaseModel):
    outcome: coach.Outcome
    summary: str
    losing_move: int | None = Field(description="Counted from 1.")
    blame: coach.Blame | None
    better: Step | None = Field(description="Legal after `losing_move` - 1 moves.")
    timeline: list[Moment]

    @staticmethod
    def of(game: Solitaire, review: coach.Review) -> "Review":
        views = views_along(game.replayed(()), game.moves)
        steps = [*map(Step.of, views, game.moves), None]
        better = None
        if review.losing_move and review.better_move:
            better = Step.of(views[review.losing_move - 1], review.better_move)
        return Review(
            outcome=review.outcome,
            summary=spoken(review.summary),
            losing_move=review.losing_move,
            blame=review.blame,
            better=better,
            timeline=[
                Moment(position=Position.of(view), verdict=verdict, played=step)
                for view, verdict, step in zip(views, review.timeline, steps, strict=True)
            ],
        )


def views_along(game: Solitaire, moves: list[Move]) -> list[View]:
    """Plays the moves on this game, and gives the view before the first and after each."""
    views = [game.view()]
    for move in moves:
        game.push(move)
        views.append(game.view())
    return views


def turn_of(game: Solitaire) -> str:
    """Made from the game itself, so that it still holds after the server restarts."""
    story = repr((game.layout.id, game.rules, game.scoring.name, game.moves))
    return hashlib.blake2s(story.encode(), digest_size=8).hexdigest()
