"""The chance of losing with each card, and the bot that plays the least."""

from typing import TYPE_CHECKING, NamedTuple

from kibitz.files import Document
from kibitz.ninety_nine import Move, View

if TYPE_CHECKING:
    from kibitz.coach.ninety_nine.observer import Observer


class Chance(NamedTuple):
    move: Move
    #: From 0 to 1: how likely the player is to lose the round after this move.
    loss: float

    @property
    def label(self) -> str:
        card, amount = self.move
        return str(card) if amount is None else f"{card} as {amount}"

    @property
    def percent(self) -> str:
        """An estimate is never shown as a certainty."""
        return "under 1%" if self.loss < 0.005 else f"{min(self.loss, 0.99):.0%}"

    def to_json(self) -> Document:
        return {"move": str(self.move), "loss": round(self.loss, 4)}


class Expert:
    """A bot for one seat. It follows the round, so that it reads each play only once."""

    def __init__(self) -> None:
        self._observer: Observer | None = None

    def __call__(self, view: View) -> Move:
        return self.chances(view)[0].move

    def chances(self, view: View) -> tuple[Chance, ...]:
        """One for each legal move, best first."""
        return tuple(Chance(*judged) for judged in self.observer(view).judge(view))

    def observer(self, view: View) -> "Observer":
        from kibitz.coach.ninety_nine.observer import Observer  # This loads NumPy.

        if self._observer is None or not self._observer.can_follow(view):
            self._observer = Observer(view)
        self._observer.follow(view)
        return self._observer


def expert(view: View) -> Move:
    """The strongest bot. It counts cards, reads hands, and judges with a small network."""
    return Expert()(view)
