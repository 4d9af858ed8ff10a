"""Ninety-Nine, the adding game."""

from kibitz.ninety_nine.bots import first_card, keeper, random_bot
from kibitz.ninety_nine.dealer import Dealer
from kibitz.ninety_nine.game import GameSim
from kibitz.ninety_nine.house_rules import load_rules
from kibitz.ninety_nine.match import Match
from kibitz.ninety_nine.moves import Move
from kibitz.ninety_nine.player import Player
from kibitz.ninety_nine.record import from_record, to_record
from kibitz.ninety_nine.rules import Effect, Rules
from kibitz.ninety_nine.view import Bot, Turn, View

__all__ = [
    "Bot",
    "Dealer",
    "Effect",
    "GameSim",
    "Match",
    "Move",
    "Player",
    "Rules",
    "Turn",
    "View",
    "first_card",
    "from_record",
    "keeper",
    "load_rules",
    "random_bot",
    "to_record",
]
