"""Calls kernels once, which compiles them or loads them from the cache."""

import sys
from importlib import import_module

from kibitz.coach.solitaire.engines import GENERAL, TUNED

#: For each engine, the functions that between them call all of its kernels. They compile apart.
PARTS = {TUNED: ("exercise_solver", "exercise_player"), GENERAL: ("exercise",)}


def exercise(engine: str, part: str) -> None:
    getattr(import_module(f"kibitz.coach.solitaire.{engine}.engine"), part)()


if __name__ == "__main__":
    exercise(*sys.argv[1:])
