"""A game in progress, as every front end drives it."""

from kibitz.table.deals import Deal, choose_deal
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.seating import Seat, arrange_seats
from kibitz.table.solitaire import SolitaireTable

__all__ = ["Deal", "NinetyNineTable", "Seat", "SolitaireTable", "arrange_seats", "choose_deal"]
