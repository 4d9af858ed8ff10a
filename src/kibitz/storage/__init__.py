"""Saves, results, settings and rooms, in one SQLite file."""

from kibitz.storage.damage import StorageError
from kibitz.storage.games import SavedGame, Status
from kibitz.storage.results import Results
from kibitz.storage.rooms import SavedRoom
from kibitz.storage.store import Store
from kibitz.storage.summaries import GameSummary

__all__ = ["GameSummary", "Results", "SavedGame", "SavedRoom", "Status", "StorageError", "Store"]
