"""The routes under /api/solitaire."""

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TypeVar

from fastapi import APIRouter, Request

from kibitz import coach
from kibitz.errors import MoveError
from kibitz.solitaire import Solitaire
from kibitz.table.coaching import LIGHT_SECONDS
from kibitz.table.deals import choose_deal
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.addresses import client_address
from kibitz.web.house import House, TheHouse
from kibitz.web.profiles import Profile
from kibitz.web.refusals import Problem, RefusedError
from kibitz.web.solitaire.messages import (
    Advice,
    AskedMove,
    AtTurn,
    Finish,
    Game,
    Light,
    NewGame,
    PastGame,
    Position,
    Review,
    Rewind,
    views_along,
)

T = TypeVar("T")
router = APIRouter(prefix="/api/solitaire", tags=["solitaire"])


@router.get("")
async def current_game(house: TheHouse, profile: Profile) -> Game | None:
    """The game on this browser's table, or null."""
    return await house.tables.current(profile)


@router.post("")
async def new_game(asked: NewGame, request: Request, house: TheHouse, profile: Profile) -> Game:
    """Deal a game, giving up the one on the table."""
    choose = partial(choose_deal, **asked.model_dump())
    if not (asked.winnable or asked.daily):
        return await house.tables.start(profile, choose())
    house.coaching.check_ready()
    deal = await house.coaching.run(client_address(request), lambda _: choose(), is_long=True)
    return await house.tables.start(profile, deal)


@router.post("/open")
async def open_past_game(asked: PastGame, house: TheHouse, profile: Profile) -> Game:
    """Put a game from /api/results back on the table, to review it or play on."""
    return await house.tables.reopen(profile, asked.id)


@router.post("/move")
async def make_move(asked: AskedMove, house: TheHouse, profile: Profile) -> Game:
    """Make a move. A refusal's code names the rule that refuses it."""

    def play(table: SolitaireTable) -> None:
        most = house.limits.solitaire_moves
        if table.game.moves_made >= most:
            raise RefusedError("too-long", f"a game here is limited to {most:,} moves")
        table.play(asked.move)

    return await _change(house, profile, asked, play)


@router.post("/why-not")
async def why_not(asked: AskedMove, house: TheHouse, profile: Profile) -> Problem | None:
    """Why a move would be refused, or null if it is legal. Nothing is played."""

    def refusal(table: SolitaireTable) -> Problem | None:
        try:
            table.game.parse(asked.move)
        except MoveError as error:
            return Problem.of(error)
        return None

    return await house.tables.at(profile, asked.turn, refusal)


@router.post("/undo")
async def undo(asked: AtTurn, house: TheHouse, profile: Profile) -> Game:
    """Take back the last move."""
    return await _change(house, profile, asked, SolitaireTable.undo)


@router.post("/redo")
async def redo(asked: AtTurn, house: TheHouse, profile: Profile) -> Game:
    """Make the move that was last taken back."""
    return await _change(house, profile, asked, SolitaireTable.redo)


@router.post("/rewind")
async def rewind(asked: Rewind, house: TheHouse, profile: Profile) -> Game:
    """Restart, or play on from a point of a review. Redo still leads forward."""
    return await _change(house, profile, asked, lambda table: table.rewind(asked.moves_kept))


@router.post("/finish")
async def finish(asked: AtTurn, house: TheHouse, profile: Profile) -> Finish:
    """Send every card home. Allowed when `can_finish` is true."""

    def finishing(table: SolitaireTable) -> Finish:
        views = views_along(table.game.copy(), table.finish())
        return Finish(positions=[Position.of(view) for view in views[1:]], game=Game.of(table))

    return await house.tables.at(profile, asked.turn, finishing)


@router.post("/pause", status_code=204)
async def pause(house: TheHouse, profile: Profile) -> None:
    """Stop the clock until the next move."""
    await house.tables.at(profile, None, SolitaireTable.pause)


@router.post("/hint")
async def hint(asked: AtTurn, request: Request, house: TheHouse, profile: Profile) -> Advice:
    """A move and its reason, from the cards that the player has seen."""

    def job(game: Solitaire, cancel: Event) -> Advice:
        found = coach.hint(game, memory_mb=house.limits.coach_job_mb, cancel=cancel)
        return Advice.of(game.view(), found)

    return await _consult(house, request, profile, asked, job, SolitaireTable.note_hint)


@router.post("/light")
async def light(asked: AtTurn, request: Request, house: TheHouse, profile: Profile) -> Light:
    """Whether the game can still be won. This does look at the hidden cards."""

    def job(game: Solitaire, cancel: Event) -> Light:
        memory_mb = house.limits.coach_job_mb
        solution = coach.solve(
            game, timeout=LIGHT_SECONDS, memory_mb=memory_mb, shorten=False, cancel=cancel
        )
        return Light(verdict=solution.verdict)

    return await _consult(house, request, profile, asked, job, SolitaireTable.note_review)


@router.post("/review")
async def review(asked: AtTurn, request: Request, house: TheHouse, profile: Profile) -> Review:
    """Every position so far with its verdict, and the move that lost the game."""

    def job(game: Solitaire, cancel: Event) -> Review:
        seconds, memory_mb = house.limits.coach_job_seconds, house.limits.coach_job_mb
        found = coach.review(game, timeout=seconds, memory_mb=memory_mb, cancel=cancel)
        return Review.of(game, found)

    return await _consult(
        house, request, profile, asked, job, SolitaireTable.note_review, is_long=True
    )


async def _change(
    house: House, profile: str, asked: AtTurn, change: Callable[[SolitaireTable], object]
) -> Game:
    def changed(table: SolitaireTable) -> Game:
        change(table)
        return Game.of(table)

    return await house.tables.at(profile, asked.turn, changed)


async def _consult(
    house: House,
    request: Request,
    profile: str,
    asked: AtTurn,
    job: Callable[[Solitaire, Event], T],
    count_as_help: Callable[[SolitaireTable], None],
    *,
    is_long: bool = False,
) -> T:
    """The coach works on a copy, so that play can go on meanwhile."""
    house.coaching.check_ready()
    game = await house.tables.at(profile, asked.turn, lambda table: table.game.copy())
    answer = await house.coaching.run(client_address(request), partial(job, game), is_long=is_long)

    def note(table: SolitaireTable) -> None:
        if table.game.layout == game.layout:
            count_as_help(table)

    await house.tables.at(profile, None, note)
    return answer
