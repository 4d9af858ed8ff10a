"""Solitaire over HTTP. A browser has any number of games, and one of them is on its table."""
