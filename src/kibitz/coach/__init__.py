"""The coach: exact solving, fair hints, reviews and graded deals."""
