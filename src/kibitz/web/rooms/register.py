"""Every room on the server."""

from time import time

from kibitz.storage import Store
from kibitz.web.callers import Caller
from kibitz.web.limits import Limits, Quota
from kibitz.web.profiles import new_secret
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms.live import LiveRoom
from kibitz.web.rooms.requests import NewRoom, RoomSettings
from kibitz.web.rooms.room import Room
from kibitz.web.turnstile import Turnstile
from kibitz.web.workers import Workers


class Register:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self._quota = Quota("too-many-rooms", "rooms", limits.rooms, limits.rooms_per_address)
        self._live: dict[str, LiveRoom] = {}
        #: Rooms from before a restart. Each is replayed when someone comes back to it.
        self._saved = {saved.id: saved for saved in store.rooms.load()}
        self._makers: dict[str, str] = {}
        self._replays = Workers("rooms")
        #: For the messages and the bots of every room.
        self.turnstile = Turnstile()

    def create(self, asked: NewRoom, profile: str, address: str) -> tuple[LiveRoom, str]:
        """The room, and its host's token."""
        made = sum(maker == address for maker in self._makers.values())
        self._quota.check(len(self._live) + len(self._saved), made)
        room = Room(RoomSettings(**asked.model_dump(include=set(RoomSettings.model_fields))))
        _, token = room.seat_person(asked.name, profile)
        for kind in asked.bots:
            room.seat_bot(kind)
        if asked.start:
            room.start()
        live = self._open(new_secret(), room)
        self._makers[live.id] = address
        live.save()
        return live, token

    async def find(self, room_id: str, caller: Caller) -> LiveRoom:
        if room_id in self._saved:
            room = await self._replays.run(caller, lambda: self._restore(room_id))
            if room and (saved := self._saved.pop(room_id, None)):
                self._open(room_id, room).changed_at = saved.updated
        if room_id not in self._live:
            raise RefusedError("no-room", "there is no such room; it may have expired")
        return self._live[room_id]

    def expire(self) -> None:
        changed = {saved.id: saved.updated for saved in self._saved.values()}
        changed |= {live.id: live.changed_at for live in self._live.values()}
        for room_id, at in changed.items():
            if time() - at > self._limits.room_idle_seconds:
                self._store.rooms.delete(room_id)
                self._saved.pop(room_id, None)
                self._makers.pop(room_id, None)
                if live := self._live.pop(room_id, None):
                    live.close(RefusedError("no-room", "this room was idle, and has expired"))

    def close(self) -> None:
        self._replays.close()

    def _restore(self, room_id: str) -> Room | None:
        """None if the room has been opened, or has expired, while this waited its turn."""
        saved = self._saved.get(room_id)
        try:
            return Room.restore(saved) if saved else None
        except (LookupError, TypeError, ValueError) as error:
            raise RefusedError("no-room", "this room's save cannot be read") from error

    def _open(self, room_id: str, room: Room) -> LiveRoom:
        self._live[room_id] = LiveRoom(room_id, room, self._store, self._limits, self.turnstile)
        return self._live[room_id]
