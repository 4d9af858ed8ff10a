"""Saves, results, settings and rooms, in one SQLite file."""

from kibitz.storage.dailies import Calendar, Day, DayState
from kibitz.storage.damage import StorageError
from kibitz.storage.games import SavedGame, Status
from kibitz.storage.progress import Progress
from kibitz.storage.results import Results
from kibitz.storage.rooms import SavedRoom
from kibitz.storage.store import Store
from kibitz.storage.summaries import GameSummary

__all__ = [
    "Calendar",
    "Day",
    "DayState",
    "GameSummary",
    "Progress",
    "Results",
    "SavedGame",
    "SavedRoom",
    "Status",
    "StorageError",
    "Store",
]
