"""The routes under /api/rooms."""

from io import BytesIO

import segno
from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel, Field

from kibitz.web.addresses import client_address
from kibitz.web.callers import Caller
from kibitz.web.profiles import Profile
from kibitz.web.rooms.requests import NewRoom
from kibitz.web.rooms.visit import Visit
from kibitz.web.services import Services, TheServices

router = APIRouter(prefix="/api/rooms", tags=["ninety-nine"])


class MadeRoom(BaseModel):
    id: str
    link: str = Field(description="Share this. It lets a person watch, or take a free seat.")
    token: str = Field(description="Keep this. It opens the host's seat.")


@router.post("", status_code=201)
async def new_room(
    asked: NewRoom, request: Request, services: TheServices, profile: Profile
) -> MadeRoom:
    """Make a room. Play goes on over the WebSocket at /api/rooms/{room_id}/socket."""
    live, token = services.rooms.create(asked, profile, client_address(request))
    return MadeRoom(id=live.id, link=_link(services, request, live.id), token=token)


@router.get("/{room_id}/qr.svg", response_class=Response)
async def qr_code(room_id: str, request: Request, services: TheServices) -> Response:
    """The room's link, for a phone's camera."""
    live, picture = await services.rooms.find(room_id, Caller.of(request)), BytesIO()
    code = segno.make_qr(_link(services, request, live.id), mask=0)
    code.save(picture, kind="svg", light="white", border=3, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.websocket("/{room_id}/socket")
async def room_socket(room_id: str, socket: WebSocket, services: TheServices) -> None:
    await Visit(socket, services).run(room_id)


def _link(services: Services, request: Request, room_id: str) -> str:
    return f"{services.addresses.to_share(request)}/room/{room_id}"
