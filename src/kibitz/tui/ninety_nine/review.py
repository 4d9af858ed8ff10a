"""The coach's verdict on each play that the people at a table have made."""

from collections.abc import Sequence
from threading import Event

from kibitz.errors import IllegalMoveError
from kibitz.ninety_nine import from_record
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.tui.dialogs import Page


class ReviewPage(Page):
    def __init__(self, table: NinetyNineTable) -> None:
        super().__init__("Review", "The coach is going through the plays…")
        in_play = table.match.round.loser is None
        if in_play and len(table.people) > 1:
            raise IllegalMoveError(
                "a review shows hands, so among several people it waits for the round's end",
                "round-in-play",
            )
        self._table = table

    def on_mount(self) -> None:
        record, people = self._table.record(), self._table.people
        names: Sequence[str | None] = people if people else (None,)

        def think(cancel: Event) -> str:
            from kibitz.coach import ninety_nine

            match = from_record(record)
            reviews = (ninety_nine.review(match, name) for name in names)
            return "\n\n".join("\n".join(review.lines()) for review in reviews)

        self.jobs.start("review", think, self.words.update)
