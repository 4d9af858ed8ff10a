"""One socket's stay in a room, from its hello to its close."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from kibitz.coach import ninety_nine as coach
from kibitz.errors import KibitzError
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.web.callers import Caller
from kibitz.web.coach_pool import JobKind
from kibitz.web.guard import check_size
from kibitz.web.limits import Allowance
from kibitz.web.malformed import malformed
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms.client import Client
from kibitz.web.rooms.live import LiveRoom, seat_of
from kibitz.web.rooms.replies import Hint, MatchReview, Reply
from kibitz.web.rooms.requests import REQUESTS, Hello, Plain, Request
from kibitz.web.services import Services


class Visit:
    def __init__(self, socket: WebSocket, services: Services) -> None:
        self._socket, self._services, self._limits = socket, services, services.limits
        self._client = Client(socket, services.limits)
        self._caller = Caller.of(socket)
        self._allowance = Allowance(
            services.limits.messages_per_second, services.limits.burst_seconds
        )
        self._question: asyncio.Task[None] | None = None

    async def run(self, room_id: str) -> None:
        await self._socket.accept()
        writing = asyncio.create_task(self._client.write())
        reading = asyncio.create_task(self._read(room_id))
        dismissed = asyncio.create_task(self._client.dismissed.wait())
        try:
            await asyncio.wait([reading, dismissed], return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                reading.result()
            reading.cancel()
            if self._client.dismissed.is_set():
                await asyncio.wait([writing], timeout=self._limits.patience_seconds)
        finally:
            for task in (writing, reading, dismissed):
                task.cancel()
            if self._question:
                self._question.cancel()

    async def _read(self, room_id: str) -> None:
        try:
            with (
                suppress(WebSocketDisconnect),
                self._services.sockets.one_for(self._client.address),
            ):
                token = await self._hello()
                live = await self._services.rooms.find(room_id, self._caller)
                live.enter(self._client, token)
                try:
                    await self._converse(live)
                finally:
                    live.leave(self._client)
        except RefusedError as error:
            self._client.dismiss(error)

    async def _hello(self) -> str | None:
        try:
            async with asyncio.timeout(self._limits.patience_seconds):
                request = self._parse(await self._receive())
        except TimeoutError:
            raise RefusedError("too-slow", "no hello came") from None
        if not isinstance(request, Hello):
            raise RefusedError("malformed", "the first message must be a hello")
        return request.token

    async def _converse(self, live: LiveRoom) -> None:
        while True:
            message = await self._receive()
            if self._client.dismissed.is_set():
                return
            try:
                self._handle(live, self._parse(message))
            except KibitzError as error:
                self._client.refuse(error)

    async def _receive(self) -> bytes:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._allowance.spend()
        self._services.messages.spend(self._client.address)
        await self._services.rooms.turnstile.wait(self._caller)
        return event.get("bytes") or (event.get("text") or "").encode()

    def _parse(self, message: bytes) -> Request:
        check_size(message, self._limits.message_bytes)
        try:
            return REQUESTS.validate_json(message)
        except ValidationError as error:
            raise malformed(error.errors()) from None

    def _handle(self, live: LiveRoom, request: Request) -> None:
        room = live.room
        match request:
            case Hello():
                raise RefusedError("malformed", "you have already said hello")
            case Plain(type="hint" | "review") if room.is_playing and not room.settings.hints:
                raise RefusedError("hints-off", "the host has turned the coach off for this match")
            case Plain(type="hint"):
                view, turn = room.view_on_turn(seat_of(self._client)), room.turn
                self._ask("hint", lambda: Hint.of(turn, coach.hint(view)))
            case Plain(type="review"):
                self._ask("review", self._review_job(live))
            case _:
                live.handle(self._client, request)

    def _review_job(self, live: LiveRoom) -> Callable[[], Reply]:
        name, table = seat_of(self._client).name, live.room.match_table()
        opening, actions = table.opening, list(table.actions)

        def job() -> Reply:
            copy = NinetyNineTable.restore(opening, actions).match
            return MatchReview.of(
                coach.review(copy, name, last_rounds=self._limits.reviewed_rounds)
            )

        return job

    def _ask(self, kind: JobKind, job: Callable[[], Reply]) -> None:
        """The answer comes when it is ready, and play goes on meanwhile."""
        if self._question and not self._question.done():
            raise RefusedError("coach-busy", "the coach is still on your last question")

        client, member = self._client, seat_of(self._client)
        caller = Caller(client.address, member.token_digest or member.name)

        async def answer() -> None:
            try:
                client.send(await self._services.coach.run(kind, caller, lambda _: job()))
            except KibitzError as error:
                client.refuse(error)

        member.hints += 1
        self._question = asyncio.create_task(answer())
