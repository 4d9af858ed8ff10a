"""The tables that are open in this sitting."""

from kibitz.errors import SetupError
from kibitz.storage import Store
from kibitz.table.base import Table


class OpenTables:
    """Going back to a game finds the table that it was left at, with its watchers (`--record`)."""

    def __init__(self, store: Store, first: Table | None) -> None:
        self._store = store
        self._first = [first] if first else []
        self._own_structures = first.own_structures if first else None
        self._latest: dict[str, Table] = {}

    def sit_at(self, table: Table) -> Table:
        """Make this game the latest of its kind, and return the table to play it at."""
        table = self._latest[table.kind] = self._already_open(table)
        if self._own_structures:
            self._own_structures.adopt(table)
        return table

    def latest(self, kind: str) -> Table | None:
        return self._latest.get(kind)

    def saved(self, kind: str, game_id: int) -> Table:
        table = _table_class(kind).resume(self._store, game_id)
        if table is None:
            raise SetupError("that game is no longer in the saves")
        return self._already_open(table)

    def pause(self) -> None:
        for table in self._latest.values():
            table.pause()

    def _already_open(self, table: Table) -> Table:
        """The open table of the same game, unless another window has played further in it."""
        for known in (*self._first, *self._latest.values()):
            is_same = table.id and (known.id, known.opening) == (table.id, table.opening)
            if is_same and known.actions[: len(table.actions)] == table.actions:
                return known
        return table


def _table_class(kind: str) -> type[Table]:
    """Each game's engine is loaded when it is first played, so that the menu opens at once."""
    if kind == "solitaire":
        from kibitz.table.solitaire import SolitaireTable

        return SolitaireTable
    from kibitz.table.ninety_nine import NinetyNineTable

    return NinetyNineTable
