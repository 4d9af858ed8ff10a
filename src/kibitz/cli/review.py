"""`kibitz review`."""

import json
import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from kibitz import coach
from kibitz.cli.console import say_lines
from kibitz.cli.hint import GameFile, read_game
from kibitz.cli.options import AsJson, RecordRules
from kibitz.files import Document
from kibitz.solitaire import Solitaire


def review(
    file: GameFile,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Ninety-Nine: only this player's plays.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time to think.")] = 30,
    rules: RecordRules = None,
    as_json: AsJson = False,
) -> None:
    """Name the move that lost a game."""
    game = read_game(file, rules)
    if isinstance(game, Solitaire):
        document, lines = _solitaire(game, timeout, file, rules)
    else:
        from kibitz.coach import ninety_nine as adviser

        found = adviser.review(game, player)
        document, lines = found.to_json(), found.lines()
    say_lines([json.dumps(document)] if as_json else lines)


def _solitaire(
    game: Solitaire, timeout: float, file: Path, rules: str | None
) -> tuple[Document, list[str]]:
    found = coach.review(game, timeout=timeout)
    lines = coach.review_lines(game, found)
    if found.losing_move is not None:
        flags = ["--play-on", str(file), *(["--rules", rules] if rules else [])]
        command = f"kibitz solitaire {shlex.join(flags)}"
        lines.append(f"To play on from there: {command} --from-move {found.losing_move}")
    better = None if found.better_move is None else str(found.better_move)
    return asdict(found) | {"better_move": better}, lines
