"""A saved game in one line, for lists."""

from datetime import datetime
from typing import TYPE_CHECKING

from kibitz.table.clock import clock_text
from kibitz.table.deals import describe_choice
from kibitz.text import count

if TYPE_CHECKING:
    from kibitz.storage import GameSummary


def game_row(game: "GameSummary") -> str:
    chosen = describe_choice(game.daily, game.grade)
    facts = [
        game.status.replace("-", " "),
        count(game.moves, "move"),
        clock_text(game.seconds),
        "" if game.score is None else f"score {game.score}",
        count(game.hints, "hint") if game.hints else "",
        count(game.undos, "undo") if game.undos else "",
    ]
    title = f"{game.title} ({chosen})" if chosen else game.title
    when = datetime.fromtimestamp(game.updated).strftime("%Y-%m-%d %H:%M")
    return f"{game.id:>4}  {when}  {game.rules:<10}  {title}: {', '.join(filter(None, facts))}"
