"""Every bot that can take a seat at a table."""

from kibitz.ninety_nine.bots import BOT_MAKERS, make_bot

BOT_KINDS = tuple(BOT_MAKERS)

__all__ = ["BOT_KINDS", "make_bot"]
