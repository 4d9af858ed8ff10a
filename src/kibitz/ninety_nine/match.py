"""Rounds played for tokens, until one player is left."""

from collections.abc import Iterable
from dataclasses import replace

from kibitz.errors import IllegalMoveError
from kibitz.files import FilePath
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.game import GameSim
from kibitz.ninety_nine.house_rules import load_rules
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.player import clean_name, same_name
from kibitz.ninety_nine.rules import CLASSIC, Rules
from kibitz.ninety_nine.view import Turn, View
from kibitz.structures import CircularDoublyLinkedList


class Match:
    """Push moves until `round.loser` is set, then call `next_round()`, until `is_over`.

    With `one_round`, the game ends at the first loss.
    """

    def __init__(
        self,
        players: Iterable[str],
        *,
        rules: Rules | FilePath = CLASSIC,
        tokens: int | None = None,
        first: str | None = None,
        seed: int | None = None,
        one_round: bool = False,
        dealer: Dealer | None = None,
    ) -> None:
        self.rules = load_rules(rules)
        self.starting_tokens = self.rules.tokens
        if tokens is not None:
            self.starting_tokens = replace(self.rules, tokens=tokens).tokens  # Checks the range.
        self.players = tuple(map(clean_name, players))
        self.rules.check_table_size(len(self.players))
        self.one_round = one_round
        self.dealer = dealer or Dealer(seed)
        self.tokens = dict.fromkeys(self.players, self.starting_tokens)
        self.moves: list[Move] = []
        self.round_number = 0
        self._deal(first)
        self.first = self.round.players.first().name
        # A second ring, which turns once a round: its front is the player who starts.
        self._starters = CircularDoublyLinkedList(player.name for player in self.round.players)

    @property
    def survivors(self) -> list[str]:
        return [name for name in self.players if self.tokens[name]]

    @property
    def winner(self) -> str | None:
        return self.survivors[0] if len(self.survivors) == 1 else None

    @property
    def is_over(self) -> bool:
        return self.round.loser is not None and (self.one_round or self.winner is not None)

    def push(self, move: Move | str) -> Turn:
        turn = self.round.push(move)
        self.moves.append(turn.move)
        self._charge_loser()
        return turn

    def next_round(self) -> None:
        if self.is_over:
            raise IllegalMoveError("the game is over", "game-over")
        if self.round.loser is None:
            raise IllegalMoveError("this round is not finished", "round-in-play")
        self._starters.rotate()
        for _ in range(len(self._starters)):
            name = self._starters.remove_first()
            if self.tokens[name]:
                self._starters.add_last(name)
        self._deal(self._starters.first())

    def view(self, name: str | None = None) -> View:
        """What this player can see. One who is out of the match sees what a spectator does."""
        out = set(self.players) - {player.name for player in self.round.players}
        is_out = name is not None and any(same_name(name, other) for other in out)
        return self.round.view(None if is_out else name)

    def _deal(self, first: str | None) -> None:
        self.round = GameSim(rules=self.rules, dealer=self.dealer)
        for name in self.survivors:
            self.round.add_player(name)
        self.round.deal(first)
        self.round_number += 1
        self._charge_loser()

    def _charge_loser(self) -> None:
        loser = self.round.loser
        if loser is not None:
            self.tokens[loser.name] -= 1

    def __repr__(self) -> str:
        return f"<Match {self.rules.name}, round {self.round_number}: {self.tokens}>"
