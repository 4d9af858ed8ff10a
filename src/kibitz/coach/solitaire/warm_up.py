"""Calls every solitaire kernel once, which compiles it or loads it from the cache."""

import sys

from kibitz.coach.solitaire import fair_player, searches
from kibitz.coach.solitaire.ease import hasty_share
from kibitz.coach.solitaire.packing import pack
from kibitz.coach.solitaire.plans import Plan, shortened
from kibitz.solitaire import Solitaire


def exercise_solver() -> None:
    for rules in ("aces-out", "klondike-1"):
        deal, state = pack(Solitaire(rules, deal=1).board)
        search = searches.start(deal, state, 2**22)
        search.advance(1)
        search.grow()
        Plan(deal, state, shortened(deal, state, [])).rest_from(state)


def exercise_player() -> None:
    deal, state = pack(Solitaire("klondike-1", deal=1).board)
    fair_player.exercise(deal, state)
    hasty_share(deal, state)


def exercise() -> None:
    exercise_solver()
    exercise_player()


if __name__ == "__main__":
    {"solver": exercise_solver, "player": exercise_player}[sys.argv[1]]()
