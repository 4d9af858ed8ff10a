"""Who is asking, and whether they are still there."""

import asyncio
from collections.abc import Awaitable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Depends, Request
from starlette.requests import HTTPConnection

from kibitz.web.addresses import client_address
from kibitz.web.profiles import Profile, known_profile
from kibitz.web.refusals import RefusedError

T = TypeVar("T")


class Caller(NamedTuple):
    address: str
    profile: str

    @staticmethod
    def of(connection: HTTPConnection) -> "Caller":
        """Those at one address who have no cookie count as one browser."""
        return Caller(client_address(connection), known_profile(connection) or "")


async def _caller(request: Request, profile: Profile) -> Caller:
    return Caller(client_address(request), profile)


TheCaller = Annotated[Caller, Depends(_caller)]


async def unless_abandoned(request: Request, work: Awaitable[T]) -> T:
    """Cancels the work if the client hangs up first."""
    working, leaving = asyncio.ensure_future(work), asyncio.create_task(_hang_up(request))
    try:
        done, _ = await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        working.cancel()
        leaving.cancel()
    if working not in done:
        raise RefusedError("abandoned", "the client has gone")
    return working.result()


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
