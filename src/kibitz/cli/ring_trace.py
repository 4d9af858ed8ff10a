"""`--trace` in Ninety-Nine: the calls that change a ring, added to the transcript."""

from kibitz.structures.own import OwnClass
from kibitz.structures.own.stand_in import StandIn
from kibitz.table.ninety_nine import NinetyNineTable


class RingTrace:
    def __init__(self, ring: OwnClass) -> None:
        self._noted: list[tuple[StandIn, str]] = []
        ring.on_change = self._note

    def follow(self, table: NinetyNineTable) -> None:
        def tell() -> None:
            players: object = table.match.round.players
            for ring, call in self._noted:
                table.log.append(f"  {'Players' if ring is players else 'Starters'} ring: {call}")
            self._noted.clear()

        tell()
        table.watchers.append(tell)

    def _note(self, ring: StandIn, call: str) -> None:
        order = ", ".join(getattr(each, "name", str(each)) for each in ring)
        way = "forward" if ring.is_forward else "backward"
        self._noted.append((ring, f"{call:<9}  now [{order}], {way}"))
