"""The solitaire coach: a solver, hints, reviews and chosen deals."""
