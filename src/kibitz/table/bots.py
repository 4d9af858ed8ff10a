"""The registry of bots, as the front ends import it."""

from kibitz.coach.ninety_nine.roster import BOT_DESCRIPTIONS, BOT_KINDS, bot_name, make_bot

__all__ = ["BOT_DESCRIPTIONS", "BOT_KINDS", "bot_name", "make_bot"]
