"""The match as it is sent. The table is a spectator's view, and a hand is its own seat's view."""

from pydantic import BaseModel, Field

from kibitz.cards import Card
from kibitz.ninety_nine import Match, Move, Turn, View, transcript

#: A round is seldom a quarter as long.
PLAYS_SENT = 100


class Played(BaseModel):
    player: str
    move: str
    total: int
    notes: list[str] = Field(description="What else the play did, in words.")

    @staticmethod
    def of(turn: Turn) -> "Played":
        notes = list(transcript.side_effects(turn))
        notes += [line for name in turn.knocked_out for line in transcript.knockout(name)]
        return Played(player=turn.player, move=str(turn.move), total=turn.total, notes=notes)


class Table(BaseModel):
    round: int
    total: int
    limit: int
    ring: list[str] = Field(description="From its front, which has the turn, to its end.")
    is_forward: bool
    skipped: str | None = Field(description="Whom the last play skipped.")
    deck_size: int
    hand_size: int
    plays_made: int
    plays: list[Played] = Field(description=f"The last {PLAYS_SENT} of this round.")
    loser: str | None = Field(description="Set once the round is over.")
    winner: str | None = Field(description="Set once the match is over.")
    is_over: bool = Field(description="There is a winner, or a round has gone on without end.")
    ending: list[str] = Field(description="How the round ended, in words.")

    @staticmethod
    def of(match: Match, *, is_over: bool) -> "Table":
        view = match.view()
        return Table(
            round=match.round_number,
            total=view.total,
            limit=view.rules.limit,
            ring=list(view.ring),
            is_forward=view.is_forward,
            skipped=view.history[-1].skipped if view.history else None,
            deck_size=view.deck_size,
            hand_size=view.rules.hand_size,
            plays_made=len(view.history),
            plays=[Played.of(turn) for turn in view.history[-PLAYS_SENT:]],
            loser=view.loser,
            winner=match.winner,
            is_over=is_over,
            ending=_ending(match, view.loser) if view.loser or is_over else [],
        )


def _ending(match: Match, loser: str | None) -> list[str]:
    if loser is None:
        return ["Nobody can lose this round, so the match is called off"]
    if match.has_tokens:
        return [*transcript.loss(loser), *transcript.standings(loser, match.tokens)]
    return [*transcript.knockout(loser), *transcript.last_one_in(str(match.winner))]


class Way(BaseModel):
    move: str
    amount: int | None
    picks: str | None = Field(description="Whom the card would pick to play next.")
    total: int = Field(description="What the total would become, even if past the limit.")

    @staticmethod
    def of(view: View, move: Move) -> "Way":
        total = view.total_after(move)
        return Way(move=str(move), amount=move.amount, picks=view.picked_by(move), total=total)


class Held(BaseModel):
    card: str
    effect: str
    reverses: bool
    skips: bool
    picks: bool
    ways: list[Way]

    @staticmethod
    def of(view: View, card: Card) -> "Held":
        effect = view.rules.effect(card)
        return Held(
            card=card.code,
            effect=transcript.effect(effect),
            reverses=effect.reverse,
            skips=effect.skip,
            picks=effect.pick,
            ways=[Way.of(view, move) for move in view.ways(card)],
        )
