"""A room as it is sent: a part that everyone gets, and a part for each connection."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from kibitz.web.rooms import powers
from kibitz.web.rooms.chair import Hosting
from kibitz.web.rooms.room import Room
from kibitz.web.rooms.seats import Guest, Member, Standing
from kibitz.web.rooms.settings import Settings
from kibitz.web.rooms.table_state import Held, PlayLog, Table


class SeatState(BaseModel):
    name: str
    bot: str | None
    standing: Standing
    is_present: bool = Field(description="A bot, or a person who is connected.")
    has_stand_in: bool
    is_waiting: bool = Field(description="They came during this match, and play from the next.")
    tokens: int
    wins: int = Field(description="Matches won in this room.")
    reaction: str | None

    @staticmethod
    def of(room: Room, member: Member) -> "SeatState":
        table = room.table
        return SeatState(
            name=member.name,
            bot=member.bot,
            standing=member.standing,
            is_present=bool(member.bot or room.guest_at(member)),
            has_stand_in=member.has_stand_in,
            is_waiting=bool(table) and not room.is_dealt_in(member),
            tokens=table.match.tokens.get(member.name, 0) if table else room.settings.tokens,
            wins=member.wins,
            reaction=member.reaction,
        )


class Host(BaseModel):
    name: str | None = Field(description="Null while nobody is there to host.")
    state: Hosting
    asked_by: str | None = Field(description="Who has asked the host to deal.")


class Shared(BaseModel):
    type: Literal["state"] = "state"
    turn: int
    settings: Settings
    has_tokens: bool = Field(description="False under knockout, where a seat holds 1 or 0.")
    seats: list[SeatState] = Field(description="In seat order.")
    host: Host
    spectators: int
    is_locked: bool
    is_saved: bool = Field(description="False if the server cannot write. Play goes on.")
    may_restart: bool = Field(description="Whether the host may now leave this match for another.")
    seconds_left: float | None = Field(description="On the turn clock, if it is running.")
    table: Table | None = Field(description="Null in the lobby.")

    @staticmethod
    def of(room: Room, log: PlayLog, *, is_saved: bool) -> "Shared":
        chair, allowed, left = room.chair, room.settings.turn_seconds, None
        if allowed and room.waiting_for:
            left = round(max(0, room.wait.since + allowed - room.clock()), 1)
        host, asked_by = (each.name if each else None for each in (chair.host, chair.asked_by))
        return Shared(
            turn=room.turn,
            settings=room.settings,
            has_tokens=not room.rules.knockout,
            seats=[SeatState.of(room, member) for member in room.members],
            host=Host(name=host, state=chair.state, asked_by=asked_by),
            spectators=sum(guest.member is None for guest in room.guests),
            is_locked=room.is_locked,
            is_saved=is_saved,
            may_restart=room.may_restart,
            seconds_left=left,
            table=Table.of(room.table.match, log, is_over=not room.is_playing)
            if room.table
            else None,
        )


class You(BaseModel):
    name: str
    is_host: bool
    last_id: str | None = Field(description="The `id` of your last request that was carried out.")
    hand: list[Held]
    legal_moves: list[str] = Field(description="Empty unless it is your turn.")

    @staticmethod
    def of(room: Room, member: Member) -> "You":
        hand, moves = [], []
        if room.table and room.is_dealt_in(member):
            view = room.table.match.view(member.name)
            hand = [Held.of(view, card) for card in view.hand]
            if room.is_playing and not member.has_stand_in:
                moves = [str(move) for move in view.legal_moves]
        return You(
            name=member.name,
            is_host=member is room.chair.host,
            last_id=member.last_id,
            hand=hand,
            legal_moves=moves,
        )


class Own(BaseModel):
    you: You | None = Field(description="Null for a spectator.")
    offers: dict[str, list[str]] = Field(
        description="Each request that you may send now, with the seats that it may name."
    )
    obstacle: str | None = Field(description="Why you cannot sit; or as the host, cannot deal.")

    @staticmethod
    def for_guest(room: Room, guest: Guest) -> "Own":
        offers: dict[str, list[str]] = {}
        for kind, seat in powers.offers(room, guest):
            offers.setdefault(kind, []).extend([seat] if seat else [])
        refusal = None
        if guest.member is None and "sit" not in offers:
            refusal = powers.may_sit(room, guest)
        elif guest.member is room.chair.host and not room.is_playing:
            refusal = powers.can_be_dealt(room)
        you = You.of(room, guest.member) if guest.member else None
        return Own(you=you, offers=offers, obstacle=refusal.why if refusal else None)


class State(Shared, Own):
    """Sent to everyone after every change, once it is saved."""


def states_of(room: Room, log: PlayLog, *, is_saved: bool) -> Iterator[tuple[Guest, str]]:
    """Each connection's `State`, as JSON. The shared part is most of it, and is written once."""
    if room.guests:
        shared = Shared.of(room, log, is_saved=is_saved).model_dump_json().removesuffix("}")
        for guest in room.guests:
            own = Own.for_guest(room, guest).model_dump_json().removeprefix("{")
            yield guest, f"{shared},{own}"
