"""A review in words."""

from kibitz.cards import Card
from kibitz.cards.phrase import Phrase
from kibitz.coach.solitaire.findings import Review
from kibitz.solitaire import Solitaire, words


def named(card: Card) -> Phrase:
    return Phrase("{card:named}", card=card)


def review_lines(game: Solitaire, review: Review) -> list[str]:
    """The summary; and if a move lost the game, the position before it and the better move."""
    if review.losing_move is None or review.better_move is None:
        return [review.summary]
    before = game.copy()
    before.rewind(review.losing_move - 1)
    view, played = before.view(), game.moves[review.losing_move - 1]
    return [
        review.summary,
        "",
        f"Before move {review.losing_move}:",
        *words.position(view),
        f"Played: {played} ({words.describe(view, played)})",
        f"Better: {review.better_move} ({words.describe(view, review.better_move)})",
    ]
