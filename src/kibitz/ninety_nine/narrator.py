"""Steps a match and tells what happened, for live games and replays alike."""

from collections.abc import Callable, Iterable

from kibitz.ninety_nine import transcript
from kibitz.ninety_nine.match import Match
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.view import Turn


class Narrator:
    """Passes each line to `show`. Hands are told only if `open_hands`: no person is playing."""

    def __init__(self, match: Match, show: Callable[[str], object], *, open_hands: bool) -> None:
        self._match = match
        self._show = show
        self._open_hands = open_hands

    def begin(self) -> None:
        self._tell(transcript.opening(self._match.players))
        self._tell_round_start()

    def push(self, move: Move | str) -> Turn:
        hand = tuple(self._match.round.players.first().cards)
        turn = self._match.push(move)
        if self._open_hands:
            self._tell(transcript.hand(turn.player, hand))
        self._tell(transcript.turn(turn, self._match.rules))
        for name in turn.knocked_out:
            self._tell_hand(name)
            self._tell(transcript.knockout(name))
        self._tell_any_loss()
        return turn

    def next_round(self) -> None:
        self._match.next_round()
        self._tell_round_start()

    def _tell_round_start(self) -> None:
        match = self._match
        if match.has_tokens:
            starter = match.round.players.first().name
            self._tell(transcript.round_start(match.round_number, starter))
        self._tell_any_loss()

    def _tell_any_loss(self) -> None:
        match = self._match
        if match.round.winner is not None:
            self._tell(transcript.last_one_in(match.round.winner.name))
        elif (loser := match.round.loser) is not None:
            self._tell_hand(loser.name)
            self._tell(transcript.loss(loser.name))
            if match.has_tokens:
                self._tell(transcript.standings(loser.name, match.tokens))

    def _tell_hand(self, name: str) -> None:
        if self._open_hands:
            self._tell(transcript.hand(name, self._match.round.player(name).cards))

    def _tell(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._show(line)
