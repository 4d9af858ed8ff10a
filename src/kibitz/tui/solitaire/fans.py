"""How the cards of one tableau are spread, so that even a very long one can be read."""

from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Offset, Size

#: Two names, such as `10♥ 10♠`, fit across a card of this width.
_TWO_NAMES = 7


class Perch(NamedTuple):
    at: Offset
    #: It shares its row with another card, and shows only its name.
    is_half: bool = False


def fan(down: int, up: int, card: Size, height: int, is_roomy: bool, scrolled: int) -> list[Perch]:
    """Where each card starts, from the deepest, closing the fan until it fits.

    First the face-down cards share a row. Then the top card runs off the table, and then the
    deepest face-up cards go two to a row. Any that still have no room lie under the next one.
    """
    height = max(height, 1)
    if up > height:
        return [Perch(Offset(0, 0))] * down + _crowded(up, card.width, height, scrolled)
    if not up:
        return [Perch(Offset(0, 0))] * down
    spread = 2 if is_roomy and down + 2 * (up - 1) + card.height <= height else 1
    steps = [1] * down + [spread] * (up - 1)
    for at in range(down):
        if sum(steps) + (card.height if at < down - 1 else 1) > height:
            steps[at] = 0
    return [Perch(Offset(0, y)) for y in (0, *accumulate(steps))]


def _crowded(cards: int, width: int, height: int, scrolled: int) -> list[Perch]:
    """Scrolling brings deeper cards into sight. The top card always shows."""
    shared = min(cards - height, height - 1) if width >= _TWO_NAMES else 0
    perches = [Perch(Offset(x, y), True) for y in range(shared) for x in (0, width // 2 + 1)]
    perches += [Perch(Offset(0, y)) for y in range(shared, height)]
    hidden = cards - len(perches)
    deep = max(hidden - scrolled, 0)
    return perches[:1] * deep + perches + perches[-1:] * (hidden - deep)
