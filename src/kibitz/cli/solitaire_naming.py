"""Line mode's questions about the `??` cards that turn up in a position of the player's own."""

from collections.abc import Iterator

from kibitz.errors import IllegalMoveError, KibitzError
from kibitz.solitaire import Solitaire
from kibitz.text import count

_CORRECTING = "To mend an earlier slip, type correct, the wrong card and the right one."


def question_lines(game: Solitaire, after: KibitzError | None = None) -> Iterator[str]:
    """Nothing, unless a card is waiting to be named."""
    if not (asked := game.asked):
        return
    if isinstance(after, IllegalMoveError) and after.rule == "not-unseen" and game.named:
        yield _CORRECTING
    ways = ["Type it, like 7H or QS."] * (after is not None or not game.named)
    ways += ["Type ?? if you did not see it."] * asked[0].is_optional
    if asked[1:] and not game.can_unname:
        places = ", ".join(dict.fromkeys(each.place.label for each in asked))
        ways.append(f"Or type all {count(len(asked), 'card')}, deepest first: {places}.")
    yield " ".join([asked[0].question, *ways])


def naming_help(game: Solitaire) -> Iterator[str]:
    if game.layout.has_unknown or game.named:
        yield "When a ?? turns up, type the card that it is. Undo takes the last name back."
        yield _CORRECTING
