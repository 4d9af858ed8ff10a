"""Every bot that can take a seat at a table."""

from kibitz.coach.ninety_nine.roster import BOT_DESCRIPTIONS, BOT_KINDS, bot_name, make_bot

__all__ = ["BOT_DESCRIPTIONS", "BOT_KINDS", "bot_name", "make_bot"]
