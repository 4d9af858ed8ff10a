"""What a room sends. The table is a spectator's view, and a hand is its own seat's view."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from kibitz.cards import Card
from kibitz.cards.lists import codes
from kibitz.coach import ninety_nine as coach
from kibitz.ninety_nine import Match, Move, View, transcript
from kibitz.ninety_nine.rules import LIMIT
from kibitz.web.refusals import Problem, spoken
from kibitz.web.rooms.requests import RoomSettings
from kibitz.web.rooms.room import Member, Room

#: A round is seldom a quarter as long.
PLAYS_SENT = 100


class SeatState(BaseModel):
    name: str
    bot: str | None
    is_present: bool
    has_stand_in: bool
    tokens: int


class Played(BaseModel):
    player: str
    move: str
    total: int
    notes: list[str] = Field(description="A reversal, a skip or a reshuffle, in words.")


class Table(BaseModel):
    round: int
    total: int
    limit: int
    ring: list[str] = Field(description="From its front, which has the turn, to its end.")
    is_forward: bool
    deck_size: int
    hand_size: int
    plays_made: int
    plays: list[Played] = Field(description=f"The last {PLAYS_SENT} of this round.")
    loser: str | None = Field(description="Set once the round is over.")
    winner: str | None = Field(description="Set once the match is over.")
    ending: list[str] = Field(description="How the round ended, in words.")

    @staticmethod
    def of(match: Match) -> "Table":
        view = match.view()
        plays = [
            Played(
                player=turn.player,
                move=str(turn.move),
                total=turn.total,
                notes=list(transcript.side_effects(turn)),
            )
            for turn in view.history[-PLAYS_SENT:]
        ]
        ending = []
        if view.loser is not None:
            ending = [*transcript.loss(view.loser), *transcript.standings(view.loser, match.tokens)]
        return Table(
            round=match.round_number,
            total=view.total,
            limit=LIMIT,
            ring=list(view.ring),
            is_forward=view.is_forward,
            deck_size=view.deck_size,
            hand_size=view.rules.hand_size,
            plays_made=len(view.history),
            plays=plays,
            loser=view.loser,
            winner=match.winner,
            ending=ending,
        )


class Way(BaseModel):
    move: str
    amount: int | None
    total: int = Field(description="What the total would become, even if past the limit.")


class Held(BaseModel):
    card: str
    effect: str
    reverses: bool
    skips: bool
    ways: list[Way]

    @staticmethod
    def of(view: View, card: Card) -> "Held":
        effect = view.rules.effects[card.rank]
        moves = [Move(card, amount) for amount in effect.add] if effect.has_choice else [Move(card)]
        return Held(
            card=card.code,
            effect=transcript.effect(effect),
            reverses=effect.reverse,
            skips=effect.skip,
            ways=[Way(move=str(m), amount=m.amount, total=view.total_after(m)) for m in moves],
        )


class You(BaseModel):
    name: str
    is_host: bool
    hand: list[Held] = []
    legal_moves: list[str] = Field(default=[], description="Empty unless it is your turn.")

    @staticmethod
    def of(room: Room, member: Member) -> "You":
        you = You(name=member.name, is_host=member is room.host)
        if room.table is not None:
            view = room.table.match.view(member.name)
            you.hand = [Held.of(view, card) for card in view.hand]
            you.legal_moves = [] if member.has_stand_in else list(map(str, view.legal_moves))
        return you


class State(BaseModel):
    """Sent to everyone after every change, once it is saved."""

    type: Literal["state"] = "state"
    turn: int
    settings: RoomSettings
    seats: list[SeatState] = Field(description="In seat order. The first is the host.")
    spectators: int
    is_saved: bool = Field(description="False if the server cannot write. Play goes on.")
    may_restart: bool = Field(description="Whether the host may now send `start` or `lobby`.")
    table: Table | None = Field(description="Null in the lobby.")
    you: You | None = Field(default=None, description="Null for a spectator.")

    @staticmethod
    def of(room: Room, spectators: int, *, is_saved: bool) -> "State":
        match = room.table.match if room.table else None
        seats = [
            SeatState(
                name=member.name,
                bot=member.bot,
                is_present=room.is_present(member),
                has_stand_in=member.has_stand_in,
                tokens=match.tokens[member.name] if match else room.settings.tokens,
            )
            for member in room.members
        ]
        return State(
            turn=room.turn,
            settings=room.settings,
            seats=seats,
            spectators=spectators,
            is_saved=is_saved,
            may_restart=room.may_restart,
            table=Table.of(match) if match else None,
        )


class Seated(BaseModel):
    """Keep the token secret: whoever says `hello` with it has the seat."""

    type: Literal["seated"] = "seated"
    token: str


class Error(Problem):
    """Sent to the one client whose message was refused."""

    type: Literal["error"] = "error"


class Chance(BaseModel):
    move: str
    loss: float = Field(description="The chance of losing the round after this move, 0 to 1.")

    @staticmethod
    def of(chance: coach.Chance) -> "Chance":
        return Chance(move=str(chance.move), loss=chance.loss)


class Hint(BaseModel):
    """The answer to `hint`."""

    type: Literal["hint"] = "hint"
    turn: int
    reason: str
    chances: list[Chance] = Field(description="The best move first.")

    @staticmethod
    def of(turn: int, hint: coach.Hint) -> "Hint":
        chances = [Chance.of(chance) for chance in hint.chances]
        return Hint(turn=turn, reason=spoken(hint.reason), chances=chances)


class Judged(BaseModel):
    round: int
    total: int
    hand: list[str]
    played: Chance
    best: Chance
    is_mistake: bool
    lost_round: bool


class MatchReview(BaseModel):
    """The answer to `review`: your own plays, judged by what you could see."""

    type: Literal["review"] = "review"
    summary: str
    plays: list[Judged]

    @staticmethod
    def of(review: coach.Review) -> "MatchReview":
        plays = [
            Judged(
                round=play.round,
                total=play.total,
                hand=codes(play.hand),
                played=Chance.of(play.played),
                best=Chance.of(play.best),
                is_mistake=play.is_mistake,
                lost_round=play.lost_round,
            )
            for play in review.plays
        ]
        return MatchReview(summary=review.summary, plays=plays)


Reply: TypeAlias = State | Seated | Error | Hint | MatchReview
