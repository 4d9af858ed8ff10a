"""The registry of bots: the built-in ones, and a user's own as `module:name` or `file.py:name`.

Tables, studies and the server all ask here. It loads neither NumPy nor Numba.
"""

import sys
from importlib import import_module
from pathlib import Path

from kibitz.errors import SetupError
from kibitz.ninety_nine import Bot, Move, View
from kibitz.ninety_nine.bots import SIMPLE_BOTS, BotKind
from kibitz.text import choose, quote


def _expert(seed: int | None) -> Bot:
    from kibitz.coach.ninety_nine.judging import Expert  # Other bots start without the coach.

    return Expert()


#: These run no code of the user's, so a server may offer them.
BOTS = SIMPLE_BOTS | {
    "expert": BotKind("counts cards and reads your hand from your play", _expert),
}
BOT_KINDS = tuple(BOTS)
BOT_DESCRIPTIONS = {name: kind.description for name, kind in BOTS.items()}


def bot_name(kind: str, *, allow_import: bool = False) -> str:
    """The bot's proper spelling. Nothing is imported."""
    if allow_import and ":" in kind:
        return kind.strip()
    try:
        return choose("bot", kind, {name: name for name in BOT_KINDS})
    except SetupError as error:
        if allow_import:
            raise SetupError(f"{error}, or name your own as module:name") from None
        raise


def make_bot(kind: str, seed: int | None = None, *, allow_import: bool = False) -> Bot:
    """`allow_import` runs the code that `kind` names: pass it only for what the user has typed."""
    name = bot_name(kind, allow_import=allow_import)
    return BOTS[name].make(seed) if name in BOTS else refereed(name, import_bot(name))


def import_bot(name: str) -> Bot:
    place, _, function = name.rpartition(":")
    folder, module = (Path(place).parent, Path(place).stem) if place[-3:] == ".py" else ("", place)
    search = str(Path(folder).resolve())
    if search not in sys.path:
        sys.path.append(search)
    try:
        bot: Bot = getattr(import_module(module), function)
    except Exception as error:
        raise SetupError(f"cannot load the bot {quote(name)}: {_described(error)}") from error
    if not callable(bot):
        raise SetupError(f"the bot {quote(name)} must be a function from a view to a move")
    return bot


def refereed(name: str, bot: Bot) -> Bot:
    """The bot, with its crashes and illegal moves turned into errors that name it."""

    def play(view: View) -> Move:
        try:
            answer: object = bot(view)
            move = Move.parse(answer) if isinstance(answer, str) else answer
        except Exception as error:
            raise SetupError(f"the bot {quote(name)} failed: {_described(error)}") from error
        if not isinstance(move, Move) or move not in view.legal_moves:
            raise SetupError(
                f"the bot {quote(name)} answered {quote(answer)} on a total of {view.total}; "
                f"its legal moves were {', '.join(map(str, view.legal_moves))}"
            )
        return move

    return play


def _described(error: Exception) -> str:
    """The error and its place, in one line."""
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    is_theirs = "importlib" not in frame.filename and frame.filename != __file__
    place = f" ({Path(frame.filename).name}, line {frame.lineno})" if is_theirs else ""
    return f"{type(error).__name__}: {error}{place}"
