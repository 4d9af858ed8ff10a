"""Many games of solitaire stepped side by side, for the vector environment."""

from kibitz.kernels.vector.game_arrays import GameArrays

__all__ = ["GameArrays"]
