"""Saved games as rows of a list, with no secret deal's number in them."""

from datetime import UTC, datetime

from pydantic import BaseModel, Field

from kibitz.files import Document
from kibitz.solitaire.catalogue import NAMES, built_in
from kibitz.solitaire.rules_page import title
from kibitz.storage import GameSummary, Status
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.solitaire.memory import OpenGame

_SECRET_TITLE = "random deal"


def shown_number(game: GameSummary | SolitaireTable) -> str | None:
    return None if game.is_secret or game.deal_number is None else str(game.deal_number)


def rules_title(kind: str, rules: str) -> str:
    """From the name that results are kept under. Rules of one's own go by that name."""
    if kind != SolitaireTable.kind:
        return f"Ninety-Nine ({rules})"
    return title(built_in(rules)) if rules in NAMES else rules


def _row(game: GameSummary) -> Document:
    shown = {"deal": shown_number(game), "rules_title": rules_title(game.kind, game.rules)}
    return game.to_document() | shown


class Listed(BaseModel):
    id: int
    rules: str
    rules_title: str = Field(description="The game's name as players see it.")
    deal: str | None = Field(description="The deal's number; null while it is kept secret.")
    daily: str | None
    grade: str | None
    moves: int
    score: int | None
    seconds: float
    updated: str = Field(description="In ISO 8601.")

    @staticmethod
    def of(game: GameSummary) -> "Listed":
        return Listed.model_validate(_row(game))

    @staticmethod
    def of_unsaved(game: OpenGame) -> "Listed":
        table = game.table
        return Listed(
            id=game.id,
            rules=table.game.rules.name,
            rules_title=title(table.game.variant),
            deal=shown_number(table),
            daily=table.daily.isoformat() if table.daily else None,
            grade=table.grade,
            moves=table.game.moves_made,
            score=table.game.score,
            seconds=table.seconds,
            updated=datetime.now(UTC).isoformat(timespec="seconds"),
        )


class PlayedGame(Listed):
    kind: str
    title: str
    status: Status
    hints: int
    undos: int

    @staticmethod
    def of(game: GameSummary) -> "PlayedGame":
        deal = _SECRET_TITLE if game.is_secret else game.title
        return PlayedGame.model_validate(_row(game) | {"title": deal})
