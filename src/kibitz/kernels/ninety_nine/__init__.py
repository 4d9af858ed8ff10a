"""Ninety-Nine in packed numbers: whole games at compiled speed, and the mind of `expert`.

`book`, `reading` and `features` run with or without Numba, so a game never waits for a compile.
"""
