"""A room with its sockets: each change is saved, then sent to everyone; then the alarm is set."""

from time import time

from kibitz.storage import Store
from kibitz.web.limits import Limits
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms import actions, saving
from kibitz.web.rooms.alarm import Alarm
from kibitz.web.rooms.client import Client
from kibitz.web.rooms.deadlines import next_deadline
from kibitz.web.rooms.publisher import Publisher
from kibitz.web.rooms.replies import Seated
from kibitz.web.rooms.requests import Action, Sit
from kibitz.web.rooms.room import Room
from kibitz.web.rooms.seats import Guest, Member


class LiveRoom:
    def __init__(
        self, room_id: str, room: Room, store: Store, limits: Limits, alarm: Alarm
    ) -> None:
        self.id, self.room = room_id, room
        self.changed_at = time()
        self._store, self._limits, self._alarm = store, limits, alarm
        self._clients: dict[Guest, Client] = {}
        #: What the store holds, or None if the last save failed.
        self._stored: object = self._to_store()
        self._publisher = Publisher(room)
        self._alarm_at: float | None = None

    def enter(self, client: Client, token: str | None) -> None:
        member = self.room.holder_of(token) if token is not None else None
        if token is not None and member is None:
            raise RefusedError("bad-token", "that token opens no seat here")
        spectators = sum(guest.member is None for guest in self._clients)
        if member is None and spectators >= self._limits.spectators_per_room:
            raise RefusedError("room-full", "this room has all the spectators that it can hold")
        self._connect(client, member)
        self._commit()

    def leave(self, client: Client) -> None:
        if self._clients.pop(client.guest, None):
            self.room.disconnect(client.guest)
            self._commit()

    def handle(self, client: Client, request: Sit | Action) -> None:
        if isinstance(request, Sit):
            member, token = actions.sit(self.room, client.guest, request.name)
            member.last_id = request.id
            self._connect(client, member)
            self.save()
            client.send(Seated(token=token))
        else:
            actions.perform(self.room, actions.seat_of(client.guest), request)
        self._commit()

    def wake(self) -> None:
        self._alarm.clear()
        self._alarm_at = None
        deadline = next_deadline(self.room, self._limits)
        if deadline and deadline.at <= self.room.clock():
            deadline.action()
            self._commit()
        else:
            self._set_alarm()

    def save(self, *, is_new: bool = False) -> None:
        self.room.settle()
        table, wanted = self.room.table, self._to_store()
        if is_new or wanted != self._stored:
            self.changed_at = time()
            match = (table.opening, table.actions) if table else (None, ())
            is_saved = self._store.rooms.save(self.id, wanted[0], *match)
            self._stored = wanted if is_saved else None
        self.room.ledger.file(self._store)

    def close(self, reason: RefusedError) -> None:
        self._alarm.clear()
        while self._clients:
            self._clients.popitem()[1].dismiss(reason)
        self.room.give_up_match()
        self.room.ledger.file(self._store)

    def _to_store(self) -> tuple[dict[str, object], int]:
        table = self.room.table
        return saving.to_document(self.room), len(table.actions) if table else 0

    def _connect(self, client: Client, member: Member | None) -> None:
        self._clients[client.guest] = client
        if replaced := self.room.connect(client.guest, member):
            elsewhere = RefusedError("replaced", "your seat was opened somewhere else")
            self._clients.pop(replaced).dismiss(elsewhere)

    def _commit(self) -> None:
        self.save()
        for guest, state in self._publisher.states(is_saved=self._stored is not None):
            self._clients[guest].send_text(state)
        self._set_alarm()

    def _set_alarm(self) -> None:
        deadline = next_deadline(self.room, self._limits)
        at = deadline.at if deadline else None
        if at != self._alarm_at:
            self._alarm_at = at
            self._alarm.clear()
            if at is not None:
                address = next(iter(self._clients.values())).address
                self._alarm.set(at - self.room.clock(), address, self.wake)
