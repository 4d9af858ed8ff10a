"""A room with its sockets: each change is saved, then sent to everyone; then the bots move."""

import asyncio
from time import monotonic, time

from kibitz.storage import Store
from kibitz.web.callers import Caller
from kibitz.web.limits import Limits
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms.client import Client
from kibitz.web.rooms.replies import Seated, State, You
from kibitz.web.rooms.requests import PACES, AddBot, AtSeat, Configure, Plain, Play, Request, Sit
from kibitz.web.rooms.room import Member, Room
from kibitz.web.turnstile import Turnstile

#: The end of a round stays on the table for as long as this many plays would take.
_PLAYS_BETWEEN_ROUNDS = 3


class LiveRoom:
    def __init__(
        self, room_id: str, room: Room, store: Store, limits: Limits, turnstile: Turnstile
    ) -> None:
        self.id, self.room = room_id, room
        self.changed_at = time()
        self._store, self._limits, self._turnstile = store, limits, turnstile
        self._clients: list[Client] = []
        self._is_saved = True
        self._timer: asyncio.Task[None] | None = None
        self._timer_is_for: object = None

    @property
    def spectators(self) -> int:
        return sum(client.member is None for client in self._clients)

    def enter(self, client: Client, token: str | None) -> None:
        member = self.room.holder_of(token) if token is not None else None
        if token is not None and member is None:
            raise RefusedError("bad-token", "that token opens no seat here")
        if member is None and self.spectators >= self._limits.spectators_per_room:
            raise RefusedError("room-full", "this room has all the spectators that it can hold")
        for other in self._sitting_as(member):
            self._clients.remove(other)
            other.dismiss(RefusedError("replaced", "your seat was opened somewhere else"))
        self._clients.append(client)
        self._give_seat(client, member)
        self._publish()

    def leave(self, client: Client) -> None:
        if client in self._clients:
            self._clients.remove(client)
            if client.member is not None:
                self.room.left_at[client.member.name] = monotonic()
            self._publish()

    def handle(self, client: Client, request: Request) -> None:
        if isinstance(request, Sit):
            if client.member is not None:
                raise RefusedError("seated", "you already have a seat")
            member, token = self.room.seat_person(request.name, client.profile)
            self._give_seat(client, member)
            self.save()
            client.send(Seated(token=token))
        else:
            self._apply(seat_of(client), request)
            self.save()
        self._publish()

    def save(self) -> None:
        self.changed_at = time()
        table = self.room.table
        match = (table.opening, table.actions) if table else (None, ())
        self._is_saved = self._store.rooms.save(self.id, self.room.to_document(), *match)
        if table and table.match.is_over:
            for member in self.room.members:
                if member.profile:
                    own = self._store.for_profile(member.profile)
                    table.credit(member.name, own, hints=member.hints)

    def close(self, reason: RefusedError) -> None:
        while self._clients:
            self._clients.pop().dismiss(reason)
        self._schedule()

    def _apply(self, member: Member, request: Request) -> None:
        room = self.room
        match request:
            case Play(move=move, turn=turn):
                room.play(member, move, turn)
            case AtSeat(type="remove", seat=name):
                for client in self._sitting_as(room.remove(member, name)):
                    client.member = None
            case AtSeat(type="stand-in", seat=name):
                room.stand_in(member, name, self._limits.host_away_seconds)
            case Plain(type="take-back"):
                room.take_back(member)
            case _:
                room.check_host(member)
                self._apply_for_host(request)

    def _apply_for_host(self, request: Request) -> None:
        match request:
            case Configure():
                self.room.configure(request)
            case AddBot(bot=kind):
                self.room.seat_bot(kind)
            case Plain(type="start"):
                self.room.start()
            case Plain(type="lobby"):
                self.room.reopen()

    def _sitting_as(self, member: Member | None) -> list[Client]:
        return [client for client in self._clients if member and client.member is member]

    def _give_seat(self, client: Client, member: Member | None) -> None:
        client.member = member
        if member is not None:
            self.room.left_at[member.name] = None

    def _publish(self) -> None:
        public = State.of(self.room, self.spectators, is_saved=self._is_saved)
        for client in self._clients:
            you = client.member and You.of(self.room, client.member)
            client.send(public.model_copy(update={"you": you}))
        self._schedule()

    def _schedule(self) -> None:
        """Bots wait while nobody is there to see them. Comings and goings do not delay them."""
        room, table = self.room, self.room.table
        is_due = self._clients and table and room.is_playing and not table.waits_for_person
        wanted = (room.turn, room.settings.pace) if is_due else None
        if wanted == self._timer_is_for:
            return
        self._timer_is_for = wanted
        if self._timer:
            self._timer.cancel()
        if table and wanted:
            plays = _PLAYS_BETWEEN_ROUNDS if table.match.round.loser else 1
            seconds = PACES[room.settings.pace] * plays
            self._timer = asyncio.create_task(self._advance(seconds))

    async def _advance(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        await self._turnstile.wait(Caller(self._clients[0].address, "bots"))
        self._timer = None
        self.room.advance()
        self.save()
        self._publish()


def seat_of(client: Client) -> Member:
    if client.member is None:
        raise RefusedError("not-seated", "you are watching; only a player can do that")
    return client.member
