"""Many games of solitaire stepped side by side, for the vector environment."""

from kibitz.kernels.vector.tables import Tables

__all__ = ["Tables"]
