"""A room: who sits where, who may do what, and the match. It knows nothing of sockets."""

from dataclasses import dataclass, field
from time import monotonic

from kibitz.files import Document
from kibitz.ninety_nine import Match, View
from kibitz.ninety_nine.player import clean_name, same_name
from kibitz.ninety_nine.rules import MOST_PLAYERS, RULE_SETS
from kibitz.storage import SavedRoom
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.seating import BOT_NAMES, Seat
from kibitz.text import quote
from kibitz.web.profiles import digest, new_secret
from kibitz.web.refusals import RefusedError
from kibitz.web.rooms.requests import Configure, RoomSettings

FORMAT = 1
STAND_IN = "keeper"


@dataclass
class Member:
    name: str
    #: The kind of bot, or None for a person.
    bot: str | None = None
    token_digest: str | None = None
    #: The browser whose results a match goes into.
    profile: str | None = None
    has_stand_in: bool = False
    #: Questions to the coach during this match.
    hints: int = 0


@dataclass
class Room:
    """Each method checks all that it needs before it changes anything."""

    settings: RoomSettings
    #: The host is the first.
    members: list[Member] = field(default_factory=list)
    table: NinetyNineTable | None = None
    #: Counts plays and deals, so that a late or doubled play is known for what it is.
    turn: int = 0

    def __post_init__(self) -> None:
        self._opened = monotonic()
        #: For each person who has been here: when they left, or None while they are connected.
        self.left_at: dict[str, float | None] = {}

    @staticmethod
    def restore(saved: SavedRoom) -> "Room":
        state = saved.state
        if state["format"] != FORMAT:
            raise RefusedError("no-room", "this room was made by a newer kibitz")
        table = NinetyNineTable.restore(saved.opening, saved.actions) if saved.opening else None
        members = [Member(**member) for member in state["members"]]
        return Room(RoomSettings(**state["settings"]), members, table, state["turn"])

    def to_document(self) -> Document:
        members = [dict(vars(member)) for member in self.members]
        settings = self.settings.model_dump()
        return {"format": FORMAT, "settings": settings, "members": members, "turn": self.turn}

    @property
    def host(self) -> Member:
        return self.members[0]

    @property
    def is_playing(self) -> bool:
        return self.table is not None and not self.table.match.is_over

    @property
    def may_restart(self) -> bool:
        """The host cannot sweep away a match that another person is still playing."""
        if self.table is None or self.table.match.is_over:
            return True
        others = [m for m in self.members[1:] if m.bot is None and not m.has_stand_in]
        return not any(self.table.match.tokens[member.name] for member in others)

    def is_present(self, member: Member) -> bool:
        return member.bot is not None or self.left_at.get(member.name, self._opened) is None

    def holder_of(self, token: str) -> Member | None:
        wanted = digest(token)
        return next((member for member in self.members if member.token_digest == wanted), None)

    def seat_person(self, name: str, profile: str | None) -> tuple[Member, str]:
        token = new_secret()
        return self._seat(Member(clean_name(name), None, digest(token), profile)), token

    def seat_bot(self, kind: str) -> None:
        names = (name for name in BOT_NAMES if not self._find(name))
        self._seat(Member(next(names, ""), kind))

    def remove(self, asker: Member, name: str) -> Member:
        member = self._named(name)
        if member is not asker:
            self.check_host(asker)
        self._check_lobby()
        if member is self.host:
            raise RefusedError("host-stays", "the host keeps their seat")
        self.members.remove(member)
        self.left_at.pop(member.name, None)
        return member

    def configure(self, asked: Configure) -> None:
        changes = asked.model_dump(exclude_unset=True, exclude={"type"})
        if changes.keys() - {"pace"}:
            self._check_lobby()
        self.settings = self.settings.model_copy(update=changes)

    def start(self) -> None:
        """With no seed, every shuffle comes from the system's randomness."""
        self._check_restart()
        seats = [Seat(member.name, member.bot) for member in self.members]
        rules, tokens = RULE_SETS[self.settings.rules], self.settings.tokens
        match = Match([seat.name for seat in seats], rules=rules, tokens=tokens)
        self.table = NinetyNineTable(match, seats)
        self.turn += 1
        for member in self.members:
            member.hints = 0
            self._set_stand_in(member, member.has_stand_in and not self.is_present(member))

    def reopen(self) -> None:
        self._check_restart()
        self.table = None
        self.turn += 1
        for member in self.members:
            member.has_stand_in = False

    def play(self, member: Member, move: str, turn: int) -> None:
        if turn != self.turn:
            raise RefusedError("stale", f"that answers turn {quote(turn)}, and this is {self.turn}")
        self.view_on_turn(member)
        self.match_table().play(move)
        self.turn += 1

    def advance(self) -> None:
        self.match_table().advance()
        self.turn += 1

    def stand_in(self, asker: Member, name: str, host_away_seconds: float) -> None:
        member = self._named(name)
        if member is not asker:
            host_left = self.left_at.get(self.host.name, self._opened)
            if host_left is None or monotonic() - host_left < host_away_seconds:
                self.check_host(asker)
            if self.is_present(member):
                raise RefusedError("not-absent", f"{member.name} is at the table")
        self.match_table()
        self._set_stand_in(member, True)

    def take_back(self, member: Member) -> None:
        self._set_stand_in(member, False)

    def view_on_turn(self, member: Member) -> View:
        view = self.match_table().match.view(member.name)
        if not view.legal_moves:
            raise RefusedError("out-of-turn", "it is not your turn")
        if member.has_stand_in:
            raise RefusedError("stood-in", "a bot has your seat; take it back first")
        return view

    def match_table(self) -> NinetyNineTable:
        if self.table is None:
            raise RefusedError("not-dealt", "the match has not started")
        return self.table

    def check_host(self, member: Member) -> None:
        if member is not self.host:
            raise RefusedError("not-host", f"only the host, {self.host.name}, can do that")

    def _seat(self, member: Member) -> Member:
        self._check_lobby()
        if len(self.members) >= MOST_PLAYERS:
            raise RefusedError("room-full", f"all {MOST_PLAYERS} seats are taken")
        if self._find(member.name):
            raise RefusedError("name-taken", f"someone here is already named {member.name}")
        self.members.append(member)
        return member

    def _set_stand_in(self, member: Member, stands_in: bool) -> None:
        member.has_stand_in = stands_in
        if self.table and self.is_playing and member.bot is None:
            is_with_bot = member.name not in self.table.people
            if is_with_bot != stands_in:
                self.table.set_bot(member.name, STAND_IN if stands_in else None)

    def _find(self, name: str) -> Member | None:
        return next((member for member in self.members if same_name(member.name, name)), None)

    def _named(self, name: str) -> Member:
        member = self._find(name)
        if member is None:
            raise RefusedError("no-seat", f"nobody here is named {quote(name)}")
        return member

    def _check_lobby(self) -> None:
        if self.table is not None:
            raise RefusedError("in-match", "that can only be done in the lobby, between matches")

    def _check_restart(self) -> None:
        if not self.may_restart:
            raise RefusedError("in-match", "others are still playing this match")
