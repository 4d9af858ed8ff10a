"""Games to play and processes to play them in, for the tests of saving."""

import sqlite3
import subprocess
import sys
from contextlib import closing

from kibitz.ninety_nine import Match
from kibitz.ninety_nine.bots import first_card
from kibitz.solitaire.record import from_layout
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.seating import arrange_seats
from kibitz.table.solitaire import SolitaireTable
from tests.support import ROOT, documents

WINS = documents("wins.jsonl")
#: The shortest won game of aces-out.
WIN = min((win for win in WINS if win["rules"] == "aces-out"), key=lambda win: len(win["moves"]))


def solitaire(store, moves=0, win=WIN, **settings):
    """A table, with this many moves of a winning line made; with None, all of them."""
    table = SolitaireTable(from_layout(win, **settings), store)
    for move in win["moves"][:moves]:
        table.play(move)
    return table


def ninety_nine(store, seed=1, people=("Ann",), **settings):
    seats = arrange_seats(None, people, ["keeper"])
    match = Match([seat.name for seat in seats], seed=seed, **settings)
    return NinetyNineTable(match, seats, seed, store)


def play_ninety_nine(table, steps=10**6):
    """Play on, with each person choosing the first card that fits."""
    for _ in range(steps):
        if table.is_over:
            break
        if table.waits_for_person:
            table.play(first_card(table.match.view(table.to_play)))
        else:
            table.advance()
    return table


def tally(store):
    return {results.rules: (results.played, results.won) for results in store.results()}


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def python(*arguments, typed=""):
    """Run Python in a process of its own, where the tests can be imported."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", cwd=ROOT)
