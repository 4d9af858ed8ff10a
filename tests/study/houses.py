"""Rules that reach every branch of the kernel and of the coach."""

from kibitz import Rank
from kibitz.ninety_nine import Effect, Rules
from kibitz.ninety_nine.rules import CLASSIC, CLASSIC_EFFECTS, PLAIN_NINE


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
