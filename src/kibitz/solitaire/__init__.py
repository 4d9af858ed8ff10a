"""Solitaire: aces-out and Klondike, from one engine."""

from kibitz.solitaire.game import Solitaire
from kibitz.solitaire.layout import Layout
from kibitz.solitaire.moves import Move, Place
from kibitz.solitaire.record import from_record, to_record
from kibitz.solitaire.rules import Rules
from kibitz.solitaire.view import View

__all__ = ["Layout", "Move", "Place", "Rules", "Solitaire", "View", "from_record", "to_record"]
