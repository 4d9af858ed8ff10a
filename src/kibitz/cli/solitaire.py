"""`kibitz solitaire`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.cli.options import Passes, Plain, Pysol, RecordTo, SolitaireRules, at_most_one
from kibitz.cli.solitaire_lines import SolitaireLines
from kibitz.files import parse_document, read_text, within
from kibitz.solitaire import Solitaire, from_record, to_record
from kibitz.solitaire.record import from_layout
from kibitz.table.recorder import recording
from kibitz.table.solitaire import SolitaireTable


def solitaire(
    rules: SolitaireRules = None,
    deal: Annotated[int | None, typer.Option(metavar="N", help="Play this deal.")] = None,
    pysol: Pysol = None,
    layout: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play this layout from its start.")
    ] = None,
    play_on: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on from a record's last move.")
    ] = None,
    passes: Passes = None,
    score: Annotated[
        str | None, typer.Option(metavar="NAME", help="standard (default), vegas or none.")
    ] = None,
    plain: Plain = False,
    record: RecordTo = None,
) -> None:
    """Play solitaire."""
    at_most_one(deal=deal, pysol=pysol, layout=layout, play_on=play_on)
    at_most_one(play_on=play_on, score=score)
    if layout is not None:
        with within(layout):
            document = parse_document(read_text(layout))
            game = from_layout(document, rules=rules, passes=passes, score=score)
    elif play_on is not None:
        with within(play_on):
            game = from_record(parse_document(read_text(play_on)), rules=rules, passes=passes)
    else:
        game = Solitaire(rules, deal=deal, pysol=pysol, passes=passes, score=score or "standard")
    table = SolitaireTable(game)
    with recording(record, lambda: to_record(table.game), table.watchers):
        SolitaireLines(table).run()
