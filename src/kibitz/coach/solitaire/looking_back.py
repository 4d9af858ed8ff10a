"""The positions since the last progress, from which a hint's plan is made again."""

from collections.abc import Callable, Iterator

from kibitz.solitaire import Solitaire

_LONGEST_LOOK_BACK = 300


def stretch(game: Solitaire, is_alike: Callable[[Solitaire], bool]) -> Iterator[Solitaire]:
    """The game as it stands, then as it stood a move earlier, and so on while it is alike."""
    earlier = game.copy()
    yield earlier
    while earlier.moves_made % _LONGEST_LOOK_BACK:
        earlier.undo()
        if not is_alike(earlier):
            return
        yield earlier
