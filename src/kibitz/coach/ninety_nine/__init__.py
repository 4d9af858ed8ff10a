"""The Ninety-Nine coach: the `expert` bot, hints and reviews. None of it waits for a compile."""

from kibitz.coach.ninety_nine.hints import Hint, hint
from kibitz.coach.ninety_nine.judging import Chance, expert
from kibitz.coach.ninety_nine.reviews import Play, Review, review

__all__ = ["Chance", "Hint", "Play", "Review", "expert", "hint", "review"]
