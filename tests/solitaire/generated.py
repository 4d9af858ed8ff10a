"""Variants that nobody has written: any mixture of the keys that makes a game."""

from hypothesis import strategies as st

from kibitz.cards import Suit
from kibitz.solitaire import Variant, games
from kibitz.solitaire.variant_checks import scores_for

GOALS = ("foundations", "foundations", "runs", "neighbours", "pairs")


@st.composite
def variants(draw, ranks=(4, 5, 7, 13), copies=(1, 1, 2), suits=(4, 2), goals=GOALS):
    def one_of(*options):
        return draw(st.sampled_from(options))

    def up_to(most):
        return draw(st.integers(0, max(most, 0)))

    goal = one_of(*goals)
    keys = {"goal": goal, "copies": one_of(*copies), "ranks": one_of(*ranks)}
    keys["suits"] = tuple(Suit) if one_of(*suits) == 4 else (Suit.SPADES, Suit.HEARTS)
    keys["wrap"], keys["kings_sink"] = one_of(False, True), one_of(False, False, True)
    keys["home"] = one_of("none", "aces", "one-card") if goal == "foundations" else "none"
    left = len(keys["suits"]) * keys["copies"] * (keys["ranks"] - (keys["home"] == "aces"))
    left -= keys["home"] == "one-card"
    builds = goal in ("foundations", "runs")
    if not builds and one_of(True, False):
        keys["tableau"], keys["covered_by"] = (1,) * 6, ((1, 2), (3, 4), (4, 5))
        keys["face_down"] = one_of("none", "covered")
    else:
        piles = 2 + up_to(3)
        keys["tableau"] = (1, *(up_to((left - 1) // piles) for _ in range(piles)))
        counted = tuple(up_to(size - 1) for size in keys["tableau"])
        keys["face_down"] = one_of("none", "all-but-top", counted)
    left -= sum(keys["tableau"])
    if builds:
        keys["build"] = one_of("same-suit", "any-suit", *["alternate-colours"] * (goal != "runs"))
        keys["lift"] = one_of("one", "run", "suit", "any", "cells")
        keys["spaces"], keys["cells"] = one_of("any", "kings", "none"), one_of(0, 0, 2)
        keys["cells_filled"] = up_to(min(keys["cells"], left))
        keys["take_back"] = goal == "foundations" and one_of(True, False)
    left -= keys.get("cells_filled", 0)
    keys["reserve"] = up_to(min(left, one_of(0, 3)))
    keys["reserve_fills"] = builds and keys["reserve"] > 0 and one_of(True, False)
    keys["stock"] = left = left - keys["reserve"]
    if left and builds and one_of(True, False):
        keys["stock_deals"] = one_of("rows", "full-rows")
    elif left:
        keys |= {"draw": one_of(1, 1, 2, 3), "passes": one_of(None, 1, 2)}
        keys["stock_face_up"] = goal == "pairs" and one_of(True, False)
    return Variant(**keys, score=one_of(*scores_for(Variant(**keys))))


any_game = st.sampled_from(games()) | variants()
