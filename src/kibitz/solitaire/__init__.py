"""Solitaire: aces-out and Klondike, from one engine."""

from kibitz.solitaire.game import Solitaire
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.moves import DRAW, RECYCLE, Move, Place
from kibitz.solitaire.record import from_record, to_record
from kibitz.solitaire.rules import Rules
from kibitz.solitaire.view import Column, View

__all__ = [
    "DRAW",
    "RECYCLE",
    "Column",
    "Layout",
    "Move",
    "Place",
    "Rules",
    "Solitaire",
    "View",
    "from_record",
    "to_record",
]
