"""The list of commands. Each imports anything heavy only when it runs."""

from typing import Annotated

import typer

from kibitz import __version__
from kibitz.cli.deal import deal
from kibitz.cli.ninety_nine import ninety_nine
from kibitz.cli.replay import replay
from kibitz.cli.solitaire import solitaire
from kibitz.text import say

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def front_door(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Ninety-Nine and solitaire, with a coach."""
    if version:
        say(f"kibitz {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        say(context.get_help())


app.command("ninety-nine")(ninety_nine)
app.command("99", hidden=True)(ninety_nine)
app.command()(solitaire)
app.command()(deal)
app.command()(replay)
