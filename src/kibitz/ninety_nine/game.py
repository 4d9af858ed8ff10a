"""One round of Ninety-Nine, played on a ring."""

from collections.abc import Callable, Iterable

from kibitz.cards import Card, Deck
from kibitz.cards.phrase import about
from kibitz.errors import AmbiguousMoveError, IllegalMoveError, SetupError
from kibitz.files import FilePath
from kibitz.ninety_nine import transcript
from kibitz.ninety_nine.bots import SIMPLE_BOTS, seat_seed
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.house_rules import load_rules
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.player import Player, same_name
from kibitz.ninety_nine.rules import CLASSIC, LIMIT, MAX_TURNS, Rules
from kibitz.ninety_nine.view import Bot, Turn, View
from kibitz.structures import CircularDoublyLinkedList
from kibitz.text import choose, either, quote, say


class GameSim:
    """A ring of players, a deck and a total. The player at the front of the ring has the turn.

    Add players and call `play()`; or call `deal()`, then `push()` one move at a time.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        rules: Rules | FilePath = CLASSIC,
        dealer: Dealer | None = None,
    ) -> None:
        self.rules = load_rules(rules)
        self.players: CircularDoublyLinkedList[Player] = CircularDoublyLinkedList()
        self.deck = Deck(())
        self.total = 0
        self.history: list[Turn] = []
        self._seed = seed
        self._dealer = dealer or Dealer(seed)
        self._played: list[Card] = []
        self._bots: dict[str, Bot] = {}
        self._seating: tuple[str, ...] = ()

    def add_player(self, name: str | Player, bot: Bot | str = "first-card") -> Player:
        """Seat a player. `bot` chooses that player's cards in `play()`."""
        player = name if isinstance(name, Player) else Player(name)
        if self._seating:
            raise SetupError("the cards are dealt, so nobody can join")
        if any(same_name(player.name, other.name) for other in self.players):
            raise SetupError(f"two players are named {quote(player.name)}; names must differ")
        seed = seat_seed(self._seed, len(self.players))
        if isinstance(bot, str):
            bot = choose("bot", bot, SIMPLE_BOTS).make(seed)
        self._bots[player.name] = bot
        self.players.add_last(player)
        return player

    def player(self, name: str) -> Player:
        """The player of this name, in any letter case."""
        for player in self.players:
            if same_name(player.name, name):
                return player
        seated = ", ".join(player.name for player in self.players)
        raise SetupError(f"{quote(name)} is not one of the players: {seated}")

    def deal(self, first: str | None = None) -> None:
        """Deal round the table from the first seat, then give the turn to `first`."""
        if self._seating:
            raise SetupError("the cards are already dealt")
        self.rules.check_table_size(len(self.players))
        starter = self.players.first() if first is None else self.player(first)
        self.deck = self._dealer.shuffled(self.rules.pack)
        self._seating = tuple(player.name for player in self.players)
        for _ in range(self.rules.hand_size * len(self.players)):
            self.players.first().take(self.deck.draw())
            self.players.rotate()
        while self.players.first() is not starter:
            self.players.rotate()

    def play(self, show: Callable[[str], object] | None = say) -> Player:
        """Let the bots play to the end, and return the loser. `show=None` prints nothing."""
        if not self._seating:
            self.deal()
        tell = _teller(show)
        tell(transcript.opening(self._seating))
        while True:
            player = self.players.first()
            tell(transcript.hand(player.name, player.cards))
            if player is self.loser:
                tell(transcript.loss(player.name))
                return player
            turn = self.push(self._bots[player.name](self.view(player.name)))
            tell(transcript.turn(turn, self.rules))

    @property
    def loser(self) -> Player | None:
        """The player who has the turn and no card to play. Until then, None."""
        if not self._seating:
            return None
        player = self.players.first()
        for card in player.cards:
            if self.rules.lowest_after(self.total, card.rank) <= LIMIT:
                return None
        return player

    def legal_moves(self) -> list[Move]:
        """The moves of the player who has the turn, in the order of their hand."""
        hand = self.players.first().cards if self._seating else []
        return [move for card in hand for move in self._ways_to_play(card) if self._fits(move)]

    def push(self, move: Move | str) -> Turn:
        """Play a card for the player who has the turn, draw another, and pass the turn on."""
        move = self._checked(move if isinstance(move, Move) else Move.parse(move))
        player, effect = self.players.first(), self.rules.effects[move.card.rank]

        self._played.append(player.play(move.card))
        self.total = self._total_after(move)
        reshuffled = self.deck.is_empty()
        if reshuffled:
            self.deck, self._played = self._dealer.shuffled(self._played), []
        player.take(self.deck.draw())

        if effect.reverse:
            self.players.reverse()
        self.players.rotate()
        skipped = None
        if effect.skip:
            skipped = self.players.first().name
            self.players.rotate()

        turn = Turn(player.name, move, self.total, effect.reverse, skipped, reshuffled)
        self.history.append(turn)
        return turn

    def view(self, name: str | None = None) -> View:
        """What this player can see; with no name, what a spectator can."""
        viewer = None if name is None else self.player(name)
        moves = self.legal_moves()
        return View(
            rules=self.rules,
            players=self._seating,
            name=viewer.name if viewer else None,
            hand=tuple(viewer.cards) if viewer else (),
            legal_moves=tuple(moves) if moves and viewer is self.players.first() else (),
            total=self.total,
            ring=tuple(player.name for player in self.players),
            is_forward=self.players.is_forward,
            deck_size=len(self.deck),
            history=tuple(self.history),
            loser=self.players.first().name if self._seating and not moves else None,
        )

    def _ways_to_play(self, card: Card) -> list[Move]:
        effect = self.rules.effects[card.rank]
        return [Move(card, amount) for amount in effect.add] if effect.has_choice else [Move(card)]

    def _total_after(self, move: Move) -> int:
        return self.rules.total_after(self.total, move.card.rank, move.amount)

    def _fits(self, move: Move) -> bool:
        return self._total_after(move) <= LIMIT

    def _checked(self, asked: Move) -> Move:
        """The one legal move that `asked` means."""
        self._check_in_play()
        card = asked.card
        self.players.first().check_holds(card)
        ways = self._ways_to_play(card) if asked.amount is None else [self._announced(asked)]
        fitting = [move for move in ways if self._fits(move)]
        if not fitting:
            lowest = min(map(self._total_after, ways))
            why = about(card, f"would take the total to {lowest}, past {LIMIT}")
            raise IllegalMoveError(why, "over-limit")
        if len(fitting) > 1:
            amounts = either(move.amount for move in fitting)
            why = about(card, f"counts as {amounts}: say which")
            raise AmbiguousMoveError(why, map(str, fitting))
        return fitting[0]

    def _announced(self, move: Move) -> Move:
        effect = self.rules.effects[move.card.rank]
        if effect.set_total is not None:
            raise IllegalMoveError(about(move.card, "sets the total and takes no amount"), "amount")
        if move.amount not in effect.add:
            why = about(move.card, f"counts as {either(effect.add)}, not {quote(move.amount)}")
            raise IllegalMoveError(why, "amount")
        return move if effect.has_choice else Move(move.card)

    def _check_in_play(self) -> None:
        if not self._seating:
            raise IllegalMoveError("the cards are not dealt yet", "not-dealt")
        if self.loser is not None:
            raise IllegalMoveError(f"the round is over: {self.loser.name} lost it", "game-over")
        if len(self.history) >= MAX_TURNS:
            raise SetupError(
                f"nobody has lost after {MAX_TURNS:,} turns: "
                "under these rules a round could never end"
            )

    def __repr__(self) -> str:
        names = ", ".join(player.name for player in self.players) or "nobody"
        return f"<GameSim {self.rules.name}: {names}, total {self.total}>"


def _teller(show: Callable[[str], object] | None) -> Callable[[Iterable[str]], None]:
    def tell(lines: Iterable[str]) -> None:
        # The transcript is made lazily, so a silent game spends nothing on words.
        if show is not None:
            for line in lines:
                show(line)

    return tell
