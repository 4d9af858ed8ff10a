"""What each card does. The rest of the game reads this table and knows no rank by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kibitz.cards import PACK, Card, Rank
from kibitz.errors import SetupError
from kibitz.text import count, quote

LIMIT = 99
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
#: Some house rules stall only with certain hands. No playable round comes near this length.
MAX_TURNS = 10_000
_RANGES = {"hand_size": (1, 20), "tokens": (1, 99), "decks": (1, 8)}


@dataclass(frozen=True)
class Effect:
    #: With more than one amount, the player announces which.
    add: tuple[int, ...] = (0,)
    set_total: int | None = None
    reverse: bool = False
    skip: bool = False

    @property
    def has_choice(self) -> bool:
        return len(self.add) > 1

    @property
    def moves_total(self) -> bool:
        return self.set_total is not None or any(self.add)


CLASSIC_EFFECTS = {
    Rank.ACE: Effect(add=(1, 11)),
    Rank.TWO: Effect(add=(2,)),
    Rank.THREE: Effect(add=(3,)),
    Rank.FOUR: Effect(reverse=True),
    Rank.FIVE: Effect(add=(5,)),
    Rank.SIX: Effect(add=(6,)),
    Rank.SEVEN: Effect(add=(7,)),
    Rank.EIGHT: Effect(add=(8,)),
    Rank.NINE: Effect(skip=True),
    Rank.TEN: Effect(add=(-10,)),
    Rank.JACK: Effect(add=(10,)),
    Rank.QUEEN: Effect(add=(10,)),
    Rank.KING: Effect(set_total=LIMIT),
}


@dataclass(frozen=True)
class Rules:
    name: str = "house"
    effects: Mapping[Rank, Effect] = field(default_factory=CLASSIC_EFFECTS.copy, hash=False)
    hand_size: int = 3
    tokens: int = 3
    decks: int = 1
    floor_at_zero: bool = False

    def __post_init__(self) -> None:
        for setting, (least, most) in _RANGES.items():
            value = getattr(self, setting)
            if not least <= value <= most:
                raise SetupError(f"{setting} must be from {least} to {most}, not {quote(value)}")
        for rank in Rank:
            if rank not in self.effects or not self.effects[rank].add:
                raise SetupError(f"the rules must give every rank an effect, and {rank} has none")
        self._check_that_rounds_end()

    @property
    def pack(self) -> tuple[Card, ...]:
        return PACK * self.decks

    def total_after(self, total: int, rank: Rank, amount: int | None = None) -> int:
        """The total that a card makes, whether or not it is over the limit."""
        effect = self.effects[rank]
        if effect.set_total is not None:
            total = effect.set_total
        else:
            total += effect.add[0] if amount is None else amount
        return max(total, 0) if self.floor_at_zero else total

    def lowest_after(self, total: int, rank: Rank) -> int:
        return self.total_after(total, rank, min(self.effects[rank].add))

    def check_table_size(self, players: int) -> None:
        if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
            raise SetupError(
                f"Ninety-Nine needs {FEWEST_PLAYERS} to {MOST_PLAYERS} players, "
                f"not {quote(players)}"
            )
        if players * self.hand_size >= len(self.pack):
            raise SetupError(
                f"the cards run out: {players} hands of {self.hand_size} leave none of the "
                f"{len(self.pack)} to draw; use smaller hands or more decks"
            )

    def _check_that_rounds_end(self) -> None:
        highest = self._highest_total()
        stuck = sum(self.lowest_after(highest, card.rank) > LIMIT for card in self.pack)
        if stuck < self.hand_size:
            raise SetupError(
                f"a round could never end: at the highest possible total, {highest}, "
                f"{count(stuck, 'card')} would pass {LIMIT}, and a hand holds {self.hand_size}"
            )
        effects = self.effects.values()
        resets = self.floor_at_zero or any(effect.set_total is not None for effect in effects)
        if not resets and sum(max(effect.add) for effect in effects) <= 0:
            raise SetupError(
                "a round could never end: the cards take away as much as they add, "
                "so the total can sink for ever"
            )

    def _highest_total(self) -> int:
        reached, frontier = {0}, [0]
        while frontier and LIMIT not in reached:
            total = frontier.pop()
            for rank, effect in self.effects.items():
                for amount in effect.add:
                    after = self.total_after(total, rank, amount)
                    if -2 * LIMIT <= after <= LIMIT and after not in reached:
                        reached.add(after)
                        frontier.append(after)
        return max(reached)


CLASSIC = Rules("classic")
PLAIN_NINE = Rules("plain-nine", CLASSIC_EFFECTS | {Rank.NINE: Effect()})
RULE_SETS = {rules.name: rules for rules in (CLASSIC, PLAIN_NINE)}
