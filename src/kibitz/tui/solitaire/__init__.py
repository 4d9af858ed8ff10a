"""The solitaire table, its new-game form and its review."""
