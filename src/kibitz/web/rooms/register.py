"""Every room on the server."""

from collections.abc import Callable
from contextlib import suppress
from time import time

from kibitz.errors import KibitzError
from kibitz.storage import Store
from kibitz.web.callers import Caller
from kibitz.web.limits import Limits, Quota
from kibitz.web.profiles import new_secret
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms import saving
from kibitz.web.rooms.actions import make_room
from kibitz.web.rooms.alarm import Alarm
from kibitz.web.rooms.live import LiveRoom
from kibitz.web.rooms.requests import NewRoom
from kibitz.web.rooms.room import Room
from kibitz.web.turnstile import Turnstile
from kibitz.web.workers import Workers


class Register:
    def __init__(self, store: Store, limits: Limits, clock: Callable[[], float]) -> None:
        self._store, self._limits, self._clock = store, limits, clock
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
        room, token = make_room(asked, profile, self._clock)
        live = self._open(new_secret(), room)
        self._makers[live.id] = address
        live.save(is_new=True)
        return live, token

    async def find(self, room_id: str, caller: Caller) -> LiveRoom:
        if room_id in self._saved:
            room = await self._replays.run(caller, lambda: self._restore(room_id))
            if room and (saved := self._saved.pop(room_id, None)):
                self._open(room_id, room).changed_at = saved.updated
        if room_id not in self._live:
            raise RefusedError("no-room", "there is no such room; it may have expired")
        return self._live[room_id]

    async def expire(self) -> None:
        """A match that is left unfinished still goes into its players' results."""
        for room_id in [*self._saved, *self._live]:
            if self._has_expired(room_id):
                with suppress(KibitzError):
                    await self.find(room_id, Caller("", "expiry"))
            if self._has_expired(room_id):  # Someone may have come back meanwhile.
                if live := self._live.pop(room_id, None):
                    live.close(RefusedError("no-room", "this room was idle, and has expired"))
                self._store.rooms.delete(room_id)
                self._saved.pop(room_id, None)
                self._makers.pop(room_id, None)

    def close(self) -> None:
        self._replays.close()

    def _has_expired(self, room_id: str) -> bool:
        live = self._live.get(room_id)
        changed_at = live.changed_at if live else self._saved[room_id].updated
        return time() - changed_at > self._limits.room_idle_seconds

    def _restore(self, room_id: str) -> Room | None:
        """None if the room has been opened, or has expired, while this waited its turn."""
        saved = self._saved.get(room_id)
        try:
            return saving.restore(saved, self._clock) if saved else None
        except (LookupError, TypeError, ValueError) as error:
            raise RefusedError("no-room", "this room's save cannot be read") from error

    def _open(self, room_id: str, room: Room) -> LiveRoom:
        alarm = Alarm(self.turnstile)
        self._live[room_id] = LiveRoom(room_id, room, self._store, self._limits, alarm)
        return self._live[room_id]
