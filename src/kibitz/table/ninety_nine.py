"""People and bots at one game of Ninety-Nine. Every change goes through here."""

from collections.abc import Callable, Sequence

from kibitz.ninety_nine import Match, Move, Turn
from kibitz.ninety_nine.bots import seat_seed
from kibitz.ninety_nine.narrator import Narrator
from kibitz.table.bots import make_bot
from kibitz.table.seating import Seat


class NinetyNineTable:
    def __init__(self, match: Match, seats: Sequence[Seat], seed: int | None = None) -> None:
        self.match = match
        self.seats = list(seats)
        self.people = [seat.name for seat in seats if seat.bot is None]
        #: The transcript so far. With a person at the table it holds no hand.
        self.log: list[str] = []
        #: Each is called after every change, before the front end shows it.
        self.watchers: list[Callable[[], object]] = []
        self._bots = {
            seat.name: make_bot(seat.bot, seat_seed(seed, at))
            for at, seat in enumerate(seats)
            if seat.bot is not None
        }
        self._narrator = Narrator(match, self.log.append, open_hands=not self.people)
        self._narrator.begin()

    @property
    def to_play(self) -> str:
        return self.match.round.players.first().name

    @property
    def waits_for_person(self) -> bool:
        return self.match.round.loser is None and self.to_play in self.people

    def play(self, move: Move | str) -> Turn:
        turn = self._narrator.push(move)
        self._notify()
        return turn

    def advance(self) -> None:
        """Take the next step that needs no person: a bot's play, or the next deal."""
        if self.match.round.loser is None:
            self.play(self._bots[self.to_play](self.match.view(self.to_play)))
        else:
            self._narrator.next_round()
            self._notify()

    def _notify(self) -> None:
        for watcher in self.watchers:
            watcher()
