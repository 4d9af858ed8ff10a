"""The route that gives a month of daily deals."""

from datetime import date
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from kibitz.storage import DayState, Store
from kibitz.table.daily import day_words, streak_words
from kibitz.table.filing import filed_as
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.callers import TheCaller
from kibitz.web.refusals import Asked
from kibitz.web.services import TheServices
from kibitz.web.solitaire.catalogue import asked_rules

router = APIRouter(prefix="/api/solitaire", tags=["solitaire"])


class AskedMonth(Asked):
    rules: str | dict[str, Any] = Field("aces-out", description="A name, or a rules file's keys.")
    day: date | None = Field(None, strict=False, description="Any in the month; by default, today.")


class Day(BaseModel):
    day: date
    state: DayState
    moves: int | None = Field(description="Of the best win, counted as par is.")
    par: int | None
    text: str
    game: int | None = Field(description="The `id` of that day's unfinished game.")


class Month(BaseModel):
    today: date
    streak: int
    best_streak: int
    streak_text: str
    days: list[Day]


@router.post("/calendar")
async def calendar(asked: AskedMonth, services: TheServices, caller: TheCaller) -> Month:
    """One game's daily deals in a month, and its streak. Nothing is changed."""

    def read(saves: Store) -> Month:
        name = filed_as(saves, asked_rules(asked.rules))
        found, waiting = saves.calendar(name), saves.unfinished(SolitaireTable.kind)
        begun = {game.daily: game.id for game in waiting[::-1] if game.rules == name and game.moves}
        within = asked.day or found.today
        return Month(
            today=found.today,
            streak=found.streak,
            best_streak=found.best_streak,
            streak_text=streak_words(found),
            days=[
                Day(**day._asdict(), text=day_words(day), game=begun.get(day.day.isoformat()))
                for day in found.month(within.year, within.month)
            ],
        )

    return await services.games.read(caller, read)
