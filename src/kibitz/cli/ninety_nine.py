"""`kibitz ninety-nine`."""

from pathlib import Path
from typing import Annotated

import typer

from kibitz.cards.lists import check_same_cards, read_deck
from kibitz.cli.ninety_nine_lines import NinetyNineLines
from kibitz.cli.options import Plain, RecordTo, Seed, comma_list
from kibitz.files import within
from kibitz.ninety_nine import Match, load_rules, to_record
from kibitz.ninety_nine.dealer import Dealer
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.recorder import recording
from kibitz.table.seating import arrange_seats


def ninety_nine(
    seed: Seed = None,
    players: Annotated[
        str | None, typer.Option(metavar="A,B,C", help="2 to 10 names, in seat order.")
    ] = None,
    first: Annotated[str | None, typer.Option(metavar="NAME", help="Who starts.")] = None,
    deck: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The first deck's cards, top first.")
    ] = None,
    rules: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="classic, plain-nine or a TOML file.")
    ] = "classic",
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="a,b,c", help="first-card, random or keeper: one each or one for all."
        ),
    ] = None,
    human: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A seat for a person. Repeatable.")
    ] = None,
    match: Annotated[bool, typer.Option("--match", help="Play until one player is left.")] = False,
    tokens: Annotated[
        int | None, typer.Option(metavar="N", help="Tokens each. Implies --match.")
    ] = None,
    plain: Plain = False,
    record: RecordTo = None,
) -> None:
    """Watch a round of Ninety-Nine among bots, or play with --human. Also: kibitz 99."""
    house = load_rules(rules)
    names = None if players is None else comma_list(players)
    seats = arrange_seats(names, human or [], comma_list(bots))
    stacked = []
    if deck is not None:
        stacked.append(read_deck(deck))
        with within(deck):
            check_same_cards(stacked[0], house.pack)
    game = Match(
        [seat.name for seat in seats],
        rules=house,
        tokens=tokens,
        first=first,
        one_round=not match and tokens is None,
        dealer=Dealer(seed, stacked),
    )
    table = NinetyNineTable(game, seats, seed)
    with recording(record, lambda: to_record(table.match), table.watchers):
        NinetyNineLines(table).run()
