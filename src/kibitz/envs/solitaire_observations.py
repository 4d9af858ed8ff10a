"""A solitaire view as numbers. It is built from the view, so it can hold no hidden card."""

from collections.abc import Sequence

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from kibitz.cards import PACK, Card, Rank, Suit
from kibitz.envs.common import Fields, Observation, masked_space
from kibitz.envs.solitaire_actions import ROUTES
from kibitz.solitaire import Rules, View

#: 0 is no card, 1 to 52 follow the order of a new pack, and a card not yet seen is 53.
CARD_NUMBERS = {card: number for number, card in enumerate((*PACK, None), 1)}
LONGEST_RUN = len(Rank)
TABLEAUS = 7
LONGEST_STOCK = len(PACK) - sum(range(TABLEAUS + 1))

FIELDS = Fields(
    {
        "face_up": (TABLEAUS, LONGEST_RUN),
        "face_down": (TABLEAUS,),
        "foundations": (len(Suit),),
        "waste": (LONGEST_STOCK,),
        "stock": (LONGEST_STOCK,),
        "passes": (),
    }
)


def observation_space(rules: Rules) -> spaces.Space[Observation]:
    """Card numbers are names, not amounts. `MultiDiscrete` tells a trainer to one-hot them."""
    highest = FIELDS.pack(
        face_up=len(PACK),
        face_down=TABLEAUS - 1,
        foundations=len(Rank),
        waste=len(PACK),
        stock=CARD_NUMBERS[None],
        passes=rules.passes or 0,
    )
    return masked_space(spaces.MultiDiscrete(highest + 1, dtype=np.int16), len(ROUTES))


def encode(view: View) -> NDArray[np.int16]:
    """Every pile starts from its top card, so the cards in play keep their places."""
    return FIELDS.pack(
        face_up=[_numbers(column.face_up[::-1], LONGEST_RUN) for column in view.tableau],
        face_down=[column.face_down for column in view.tableau],
        foundations=[len(pile) for pile in view.foundations],
        waste=_numbers(view.waste[::-1], LONGEST_STOCK),
        stock=_numbers(view.stock, LONGEST_STOCK),
        passes=0 if view.passes_left is None else view.passes_left + 1,
    )


def _numbers(cards: Sequence[Card | None], places: int) -> list[int]:
    return [CARD_NUMBERS[card] for card in cards] + [0] * (places - len(cards))
