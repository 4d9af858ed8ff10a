"""Cards, the deck, and the shuffle behind numbered deals."""

from kibitz.cards.card import PACK, Card, Rank, Suit
from kibitz.cards.deck import Deck

__all__ = ["PACK", "Card", "Deck", "Rank", "Suit"]
