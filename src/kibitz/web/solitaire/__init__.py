"""Solitaire over HTTP: one game on the table for each browser."""
