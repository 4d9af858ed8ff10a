"""`kibitz replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from kibitz import ninety_nine, solitaire
from kibitz.cli.console import say_lines
from kibitz.cli.options import AsJson, RecordRules, solitaire_rules
from kibitz.errors import SetupError
from kibitz.files import Document, optional, read_text, within
from kibitz.solitaire import Solitaire, formats, words
from kibitz.solitaire.rules import AnyRules
from kibitz.text import choose, count, say

RecordFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record of either game, or many, one a line.")
]


def replay(file: RecordFile, rules: RecordRules = None, as_json: AsJson = False) -> None:
    """Check a record and print its game."""
    chosen = solitaire_rules(rules)
    with within(file):
        records = list(formats.documents(read_text(file), chosen))
    for line, record in records:
        with within(file if len(records) == 1 else f"{file}, line {line}"):
            if is_ninety_nine(record, chosen):
                summary = _ninety_nine(record, not as_json)
            else:
                summary = _solitaire(record, chosen, not as_json)
        if as_json:
            print(json.dumps(summary))


def is_ninety_nine(record: Document, rules: AnyRules | None = None) -> bool:
    """Such a record is refused if rules of solitaire are asked for."""
    named = optional(record, "game", str)
    found = "players" in record and "tableau" not in record
    if named is not None:
        found = choose('"game"', named, {"ninety-nine": True, "solitaire": False})
    if found and rules:
        raise SetupError("--rules is for solitaire, and this is a record of Ninety-Nine")
    return found


def _ninety_nine(record: Document, show: bool) -> Document:
    transcript: list[str] = []
    match = ninety_nine.from_record(record, transcript.append if show else None)
    say_lines(transcript)
    loser = match.round.loser
    return {
        "status": "over" if match.is_over else "playing",
        "moves": len(match.moves),
        "total": match.round.total,
        "loser": loser.name if loser else None,
        "winner": None if match.one_round else match.winner,
    }


def _solitaire(record: Document, rules: AnyRules | None, show: bool) -> Document:
    game = solitaire.from_record(record, rules=rules)
    status = "won" if game.is_won else "over" if game.is_dead_end() else "playing"
    if show:
        _print_moves(game)
        ending = {"won": "Won in", "over": "A dead end after", "playing": "Still in play after"}
        say(f"{ending[status]} {count(game.moves_made, 'move')}.")
    legal = [str(move) for move in game.legal_moves()]
    summary = {"status": status, "moves": game.moves_made, "score": game.score, "legal": legal}
    return summary | ({"asked": [str(each.place) for each in game.asked]} if game.asked else {})


def _print_moves(game: Solitaire) -> None:
    game.rewind()
    say_lines(words.position(game.view()))
    for number, move in enumerate(game.undone, 1):
        say(f"\n{number}. {move}: {words.describe(game.view(), move)}")
        game.redo()
        say_lines(words.position(game.view()))
