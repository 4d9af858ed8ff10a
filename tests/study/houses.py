"""Rules that reach every branch of the kernel and of the coach."""

from contextlib import suppress
from random import Random

from kibitz import Rank, SetupError
from kibitz.cards import PACK
from kibitz.ninety_nine import Effect, Rules
from kibitz.ninety_nine.rules import CLASSIC, CLASSIC_EFFECTS, PLAIN_NINE, TAIWANESE


def house(name, changes=None, **settings):
    return Rules(name, CLASSIC_EFFECTS | (changes or {}), **settings)


#: Low cards and no jump to 99, so that the deck runs out several times in a round.
LONG = house("long", {Rank.KING: Effect(add=(1,)), Rank.QUEEN: Effect(add=(-9,))}, tokens=2)
ODD = house(
    "odd",
    {
        Rank.THREE: Effect(add=(3,), skip=True),
        Rank.FOUR: Effect(reverse=True, skip=True),
        Rank.TEN: Effect(add=(-10, 0, 10, 25)),
        Rank.JACK: Effect(set_total=-20),
        Rank.QUEEN: Effect(add=(30,), reverse=True),
    },
    hand_size=2,
    decks=2,
    tokens=2,
    floor_at_zero=True,
)
ONE_CARD = house("one card", {Rank.EIGHT: Effect(add=(99,))}, hand_size=1, tokens=1)
BIG_HANDS = house(
    "big hands",
    {rank: Effect(add=(10,)) for rank in (Rank.FOUR, Rank.TEN)},
    hand_size=20,
    decks=8,
    tokens=1,
)
#: At ten seats only two cards are left to draw.
TIGHT = house("tight", hand_size=5, tokens=1)
ALL_RULES = (CLASSIC, PLAIN_NINE, LONG, ODD, ONE_CARD, BIG_HANDS, TIGHT)


def generated(seed):
    """Any mixture of single cards, picks, knockout and limits."""
    luck = Random(seed)

    def effect(limit):
        steering = {key: luck.random() < 0.3 for key in ("reverse", "skip", "pick")}
        if luck.random() < 0.25:
            return Effect(set_total=luck.choice([-5, 0, limit // 2, limit]), **steering)
        amounts = luck.sample(
            range(-limit // 6, limit // 2 + 50 * (limit < 30)), luck.randint(1, 3)
        )
        return Effect(add=tuple(sorted(amounts)), **steering)

    while True:
        limit = luck.choice([21, 50, 99, 101, 300, 999])
        changes = {rank: effect(limit) for rank in luck.sample(list(Rank), 4)}
        with suppress(SetupError):
            return house(
                f"generated {seed}",
                {Rank.KING: Effect(set_total=limit)} | changes,
                card_effects={card: effect(limit) for card in luck.sample(PACK, luck.randrange(9))},
                limit=limit,
                knockout=seed % 2 == 1,
                hand_size=luck.randint(1, 4),
                decks=luck.randint(1, 2),
                tokens=2,
                floor_at_zero=luck.random() < 0.5,
            )


FAMILY_RULES = (TAIWANESE, *map(generated, range(8)))
