"""One socket's stay in a room, from its hello to its close."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from kibitz.errors import KibitzError
from kibitz.web.callers import Caller
from kibitz.web.coach_pool import JobKind
from kibitz.web.guard import check_size
from kibitz.web.limits import Allowance
from kibitz.web.malformed import malformed
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms import powers
from kibitz.web.rooms.actions import seat_of
from kibitz.web.rooms.advice import hint_job, review_job
from kibitz.web.rooms.client import Client
from kibitz.web.rooms.live import LiveRoom
from kibitz.web.rooms.replies import Ping
from kibitz.web.rooms.requests import REQUESTS, Hello, Pong, Question, Request
from kibitz.web.rooms.room import Room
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
                hello = await self._hello()
                live = await self._services.rooms.find(room_id, self._caller)
                live.enter(self._client, hello.token)
                try:
                    await self._converse(live, hello.heartbeat)
                finally:
                    live.leave(self._client)
        except RefusedError as error:
            self._client.dismiss(error)

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(self._limits.patience_seconds):
                request = self._parse(await self._admit(await self._receive()))
        except TimeoutError:
            raise RefusedError("too-slow", "no hello came") from None
        if not isinstance(request, Hello):
            raise RefusedError("malformed", "the first message must be a hello")
        return request

    async def _converse(self, live: LiveRoom, has_heartbeat: bool) -> None:
        while True:
            message = await self._admit(await (self._listen if has_heartbeat else self._receive)())
            if self._client.dismissed.is_set():
                return
            request = None
            try:
                request = self._parse(message)
                self._handle(live, request)
            except KibitzError as error:
                self._client.refuse(error, getattr(request, "id", None))

    async def _listen(self) -> bytes:
        """A sleeping phone's connection can look open for hours, so silence is questioned."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._limits.heartbeat_seconds):
                return await self._receive()
        self._client.send(Ping())
        with suppress(TimeoutError):
            async with asyncio.timeout(self._limits.heartbeat_seconds / 2):
                return await self._receive()
        raise RefusedError("too-slow", "a ping went unanswered; reconnect")

    async def _receive(self) -> bytes:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return event.get("bytes") or (event.get("text") or "").encode()

    async def _admit(self, message: bytes) -> bytes:
        self._allowance.spend()
        self._services.messages.spend(self._client.address)
        await self._services.rooms.turnstile.wait(self._caller)
        return message

    def _parse(self, message: bytes) -> Request:
        check_size(message, self._limits.message_bytes)
        try:
            return REQUESTS.validate_json(message)
        except ValidationError as error:
            raise malformed(error.errors()) from None

    def _handle(self, live: LiveRoom, request: Request) -> None:
        match request:
            case Hello():
                raise RefusedError("malformed", "you have already said hello")
            case Pong():
                pass
            case Question(type=kind):
                self._ask(live.room, kind)
            case _:
                live.handle(self._client, request)

    def _ask(self, room: Room, kind: JobKind) -> None:
        """The answer comes when it is ready, and play goes on meanwhile."""
        client, member = self._client, seat_of(self._client.guest)
        powers.insist(powers.may(room, member, kind))
        if self._question and not self._question.done():
            raise RefusedError("coach-busy", "the coach is still on your last question")
        job = (hint_job if kind == "hint" else review_job)(room, member.name)
        caller = Caller(client.address, member.token_digest or member.name)

        async def answer() -> None:
            try:
                client.send(await self._services.coach.run(kind, caller, job))
            except KibitzError as error:
                client.refuse(error)

        member.hints += 1
        self._question = asyncio.create_task(answer())
