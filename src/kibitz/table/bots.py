"""Every bot that can take a seat at a table. The simple ones start without loading the coach."""

from kibitz.ninety_nine import Bot
from kibitz.ninety_nine.bots import BOT_MAKERS

BOT_DESCRIPTIONS = {
    "first-card": "plays the first card that fits",
    "random": "plays any card that fits",
    "keeper": "sheds big cards and saves the safe ones",
    "expert": "counts cards and reads your hand from your play",
}
#: These run no code of the user's, so a server may offer them.
BOT_KINDS = tuple(BOT_DESCRIPTIONS)


def bot_name(kind: str, *, allow_import: bool = False) -> str:
    """The bot's proper spelling. None of the user's code is run."""
    if kind in BOT_KINDS:
        return kind
    from kibitz.coach.ninety_nine import roster

    return roster.bot_name(kind, allow_import=allow_import)


def make_bot(kind: str, seed: int | None = None, *, allow_import: bool = False) -> Bot:
    """`allow_import` admits `module:name`, and so runs code: it is for the user's own words."""
    if kind in BOT_MAKERS:
        return BOT_MAKERS[kind](seed)
    from kibitz.coach.ninety_nine import roster

    return roster.make_bot(kind, seed, allow_import=allow_import)
