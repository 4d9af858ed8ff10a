"""Cards, letters and colours, drawn cell by cell. Nothing here knows a game."""
