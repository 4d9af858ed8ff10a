"""A game in progress, as every front end drives it."""
