"""A mistake that no change to the fair player can excuse, as every card was in sight."""

from dataclasses import replace
from functools import cache

from kibitz import coach
from kibitz.solitaire import from_record
from kibitz.table import Drill
from kibitz.table.puzzles import drill_ids, keep_drills
from tests.support import documents

#: The move that loses, by burying the ten of hearts, and leaves a dead end.
NUMBER, BLUNDER = 139, "w-t4"


def blundered():
    won = from_record(documents("wins.jsonl")[3])
    return won.replayed([*won.moves[: NUMBER - 1], BLUNDER])


@cache
def its_review():
    """With only that mistake."""
    review = coach.review(blundered(), timeout=None)
    return replace(review, mistakes=review.mistakes[-1:])


def its_drill(store):
    game = blundered()
    keep_drills(store, game, its_review())
    return Drill.open(store, drill_ids(store, game, its_review())[NUMBER])


def review_at_once(monkeypatch):
    """Spares a test the search, which `its_review` has made."""
    review = its_review()
    monkeypatch.setattr(coach, "review", lambda game, **limits: review)
    return review
