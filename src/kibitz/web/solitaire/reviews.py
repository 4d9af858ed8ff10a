"""A review as it is sent. One of a long game has thousands of positions, so it goes in parts."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from pydantic import BaseModel, Field

from kibitz import coach
from kibitz.cards.lists import codes
from kibitz.solitaire import Move, Solitaire
from kibitz.table import remarks
from kibitz.web.refusals import spoken
from kibitz.web.solitaire.changes import Change
from kibitz.web.solitaire.messages import Step
from kibitz.web.solitaire.positions import Position

_STAGES_IN_A_PART = 20


class Reached(Position):
    change: Change | None = Field(description="What led here; null for the first of a list.")


class Stage(BaseModel):
    position: Reached
    played: Step | None = Field(description="The move made from here; null at the end.")


class Moment(Stage):
    verdict: coach.Verdict
    chance: float = Field(description="Of winning, by the cards seen then.")


class Note(BaseModel):
    kind: str = Field(description="why, better or grounds.")
    label: str
    text: str
    is_hindsight: bool = Field(description="It rests on cards that the player had not seen.")


class RemarkHead(BaseModel):
    number: int = Field(description="The move's, counted from 1.")
    blame: coach.Blame
    lost_game: bool
    title: str
    notes: list[Note]
    cards: list[str] = Field(description="Those that the notes are about.")
    is_line_hindsight: bool
    drill: int | None = Field(description="The `id` of a mistake's drill.")

    @staticmethod
    def of(remark: remarks.Remark, drill: int | None) -> "RemarkHead":
        notes = [note._replace(text=spoken(note.text))._asdict() for note in remark.notes]
        parts = {"notes": notes, "cards": codes(remark.cards), "drill": drill}
        return RemarkHead.model_validate(remark._asdict() | parts)


class Remark(RemarkHead):
    line: list[Stage] = Field(description="A win if the move lost the game, or the hint's plan.")


class Findings(BaseModel):
    outcome: coach.Outcome
    summary: str
    losing_move: int | None = Field(description="Counted from 1.")
    blame: coach.Blame | None
    better: Step | None = Field(description="Legal after `losing_move` - 1 moves.")
    advice: str | None = Field(description="The part of the summary that names the better move.")
    grounds: str | None = Field(description="The part of the summary that explains the blame.")
    why: str | None = Field(description="What the losing move did, in terms of cards.")
    hindsight: list[str] = Field(description="Which of outcome, why, advice and line rest on it.")
    is_complete: bool = Field(description="False if time ran out before every move was judged.")
    headline: str
    tally: str = Field(description="How many mistakes there were, in words.")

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
            why=review.why and spoken(review.why),
            hindsight=list(review.hindsight),
            is_complete=review.is_complete,
            headline=remarks.headline(review),
            tally=remarks.tally(review),
        )


class Review(Findings):
    timeline: list[Moment]
    remarks: list[Remark] = Field(description="The mistakes, the bad luck and the losing move.")


def review_json(game: Solitaire, review: coach.Review, drills: Mapping[int, int]) -> Iterator[str]:
    """A `Review`, in parts that are each quick to make. `drills` are by the move's number."""
    told = zip(_stages(game, 0, game.moves), review.timeline, review.chances, strict=True)
    moments = (Moment(**dict(stage), verdict=v, chance=chance) for stage, v, chance in told)
    yield from _with_list(Findings.of(game, review), "timeline", moments)
    yield ',"remarks":['
    for at, remark in enumerate(remarks.remarks_on(game, review)):
        # A plan ends by turning up a card, which the player may yet be playing for.
        shown = len(remark.line) + remark.lost_game
        line = islice(_stages(game, remark.number - 1, remark.line), shown)
        head = RemarkHead.of(remark, drills.get(remark.number))
        yield from _with_list(head, "line", line, before="," * bool(at))
        yield "}"
    yield "]}"


def _with_list(
    head: BaseModel, key: str, stages: Iterable[Stage], before: str = ""
) -> Iterator[str]:
    """An object that is left open, with this list as its last key."""
    yield before + head.model_dump_json().removesuffix("}") + f',"{key}":['
    rest, comma = iter(stages), ""
    while part := [stage.model_dump_json() for stage in islice(rest, _STAGES_IN_A_PART)]:
        yield comma + ",".join(part)
        comma = ","
    yield "]"


def _stages(game: Solitaire, moves_kept: int, moves: Sequence[Move]) -> Iterator[Stage]:
    walker, change = game.copy(), None
    walker.rewind(moves_kept)
    for move in [*moves, None]:
        view = walker.view()
        position = Reached(**dict(Position.of(view)), change=change)
        yield Stage(position=position, played=Step.of(view, move) if move else None)
        if move:
            walker.push(move)
            change = Change.of(view, walker.last_change) if walker.last_change else None
