"""Who hosts, and the states that hosting goes through.

The owner made the room. Others host only while the owner is missing, or after the owner has left.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from kibitz.web.rooms.seats import Event, Member, Standing


class Hosting(StrEnum):
    HELD = "held"
    #: A player has asked for a deal, and the host has yet to show that they are there.
    ASKED = "asked"
    #: The host has lost their connection, and may be back in a moment.
    MISSED = "missed"
    #: The next person who is present will host.
    VACANT = "vacant"


_IS_BACK = {Event.CONNECTS: Hosting.HELD, Event.ACTS: Hosting.HELD}
_GIVES_WAY = {Event.IS_LATE: Hosting.VACANT, Event.LEAVES: Hosting.VACANT}
#: By what happens to the host's own seat. An event that is not listed changes nothing.
TRANSITIONS = {
    Hosting.HELD: {Event.DROPS: Hosting.MISSED, **_GIVES_WAY},
    Hosting.ASKED: {Event.ACTS: Hosting.HELD, **_GIVES_WAY},
    Hosting.MISSED: {**_IS_BACK, **_GIVES_WAY},
    Hosting.VACANT: _IS_BACK,
}


@dataclass
class Chair:
    owner: Member | None = None
    host: Member | None = None
    state: Hosting = Hosting.VACANT
    #: When it came into this state.
    since: float = 0.0
    asked_by: Member | None = None

    @property
    def is_with_owner(self) -> bool:
        return self.host is self.owner and self.state is not Hosting.VACANT

    def notice(self, member: Member, event: Event, now: float) -> None:
        if member is self.host:
            self._enter(TRANSITIONS[self.state].get(event, self.state), now)
        elif member is self.owner and event in _IS_BACK:
            self._give_to(member, now)
        if event is Event.LEAVES:
            self.host = None if member is self.host else self.host
            self.owner = self.host if member is self.owner else self.owner

    def ask(self, asker: Member, now: float) -> None:
        if self.state is Hosting.HELD:
            self.asked_by = asker
            self._enter(Hosting.ASKED, now)

    def fill(self, people: Iterable[Member], now: float) -> None:
        """A vacant chair goes to whoever asked for a deal, or else to the first who is present."""
        if self.state is Hosting.VACANT:
            present = [p for p in people if p.standing is Standing.PRESENT and p is not self.host]
            if present:
                self._give_to(next((p for p in present if p is self.asked_by), present[0]), now)

    def _give_to(self, member: Member, now: float) -> None:
        self.host, self.owner = member, self.owner or member
        self._enter(Hosting.HELD, now)

    def _enter(self, state: Hosting, now: float) -> None:
        if state is not self.state:
            self.state, self.since = state, now
        if state is Hosting.HELD:
            self.asked_by = None
