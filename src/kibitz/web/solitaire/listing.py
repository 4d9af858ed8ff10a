"""Saved games as rows of a list, with no secret deal's number in them."""

from datetime import UTC, datetime

from pydantic import BaseModel, Field

from kibitz.storage import GameSummary, Status
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.solitaire.memory import OpenGame

_SECRET_TITLE = "random deal"


def shown_number(game: GameSummary | SolitaireTable) -> str | None:
    return None if game.is_secret or game.deal_number is None else str(game.deal_number)


class Listed(BaseModel):
    id: int
    rules: str
    deal: str | None = Field(description="The deal's number; null while it is kept secret.")
    daily: str | None
    grade: str | None
    moves: int
    score: int | None
    seconds: float
    updated: str = Field(description="In ISO 8601.")

    @staticmethod
    def of(game: GameSummary) -> "Listed":
        return Listed.model_validate(game.to_document() | {"deal": shown_number(game)})

    @staticmethod
    def of_unsaved(game: OpenGame) -> "Listed":
        table = game.table
        return Listed(
            id=game.id,
            rules=table.game.rules.name,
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
        title = _SECRET_TITLE if game.is_secret else game.title
        return PlayedGame.model_validate(
            game.to_document() | {"deal": shown_number(game), "title": title}
        )
