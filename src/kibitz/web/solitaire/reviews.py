"""A review as it is sent. One of a long game has thousands of positions, so it goes in parts."""

from collections.abc import Iterator
from itertools import islice

from pydantic import BaseModel, Field

from kibitz import coach
from kibitz.solitaire import Solitaire
from kibitz.web.refusals import spoken
from kibitz.web.solitaire.changes import Change
from kibitz.web.solitaire.messages import Step
from kibitz.web.solitaire.positions import Position

_MOMENTS_IN_A_PART = 20


class Reached(Position):
    change: Change | None = Field(description="What led here; null for the deal.")


class Moment(BaseModel):
    position: Reached
    verdict: coach.Verdict
    played: Step | None = Field(description="The move made from here; null at the end.")


class Findings(BaseModel):
    outcome: coach.Outcome
    summary: str
    losing_move: int | None = Field(description="Counted from 1.")
    blame: coach.Blame | None
    better: Step | None = Field(description="Legal after `losing_move` - 1 moves.")
    advice: str | None = Field(description="The part of the summary that names the better move.")
    grounds: str | None = Field(description="The part of the summary that explains the blame.")

    @staticmethod
    def of(game: Solitaire, review: coach.Review) -> "Findings":
        better = None
        if review.losing_move and review.better_move:
            before = game.copy()
            before.rewind(review.losing_move - 1)
            better = Step.of(before.view(), review.better_move)
        return Findings(
            outcome=review.outcome,
            summary=spoken(review.summary),
            losing_move=review.losing_move,
            blame=review.blame,
            better=better,
            advice=review.advice and spoken(review.advice),
            grounds=review.grounds and spoken(review.grounds),
        )


class Review(Findings):
    timeline: list[Moment]


def review_json(game: Solitaire, review: coach.Review) -> Iterator[str]:
    """A `Review`, in parts that are each quick to make."""
    yield Findings.of(game, review).model_dump_json().removesuffix("}") + ',"timeline":['
    moments, comma = _moments(game, review), ""
    while part := [moment.model_dump_json() for moment in islice(moments, _MOMENTS_IN_A_PART)]:
        yield comma + ",".join(part)
        comma = ","
    yield "]}"


def _moments(game: Solitaire, review: coach.Review) -> Iterator[Moment]:
    walker, change = game.replayed(()), None
    for verdict, move in zip(review.timeline, [*game.moves, None], strict=True):
        view = walker.view()
        played = Step.of(view, move) if move else None
        position = Reached(**dict(Position.of(view)), change=change)
        yield Moment(position=position, verdict=verdict, played=played)
        if move:
            walker.push(move)
            change = Change.of(view, walker.last_change) if walker.last_change else None
