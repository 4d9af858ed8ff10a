"""Calls kernels once, which compiles them or loads them from the cache."""

import sys
from importlib import import_module

from kibitz.coach.solitaire.engines import GENERAL, TUNED, TUNED_PLAYER

#: For each engine, the functions that between them call all of its kernels. They compile apart.
PARTS = {
    TUNED: ("exercise_solver", "exercise_player"),
    TUNED_PLAYER: ("exercise_player",),
    GENERAL: ("exercise",),
}


def exercise(engine: str, part: str) -> None:
    package = TUNED if engine == TUNED_PLAYER else engine
    getattr(import_module(f"kibitz.coach.solitaire.{package}.engine"), part)()


if __name__ == "__main__":
    exercise(*sys.argv[1:])
