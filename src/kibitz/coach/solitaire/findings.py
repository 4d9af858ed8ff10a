"""What the solitaire coach reports."""

from dataclasses import dataclass
from enum import StrEnum

from kibitz.solitaire import Move

GRADES = ("easy", "medium", "hard")


class Verdict(StrEnum):
    """Whether a game can be won with every card known. Only a proof gives `UNWINNABLE`."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    #: To the win, replayed by the engine. Without one: nothing, or with `best` the best line.
    moves: tuple[Move, ...]
    states: int
    #: The time spent searching, without shortening and replaying.
    ms: float
    #: With `best`: the cards home or gone after `moves`, and whether no line clears more.
    cleared: int | None = None
    proved: bool = False


@dataclass(frozen=True)
class Hint:
    move: Move
    reason: str


class Outcome(StrEnum):
    WON = "won"
    STILL_WINNABLE = "still-winnable"
    NEVER_WINNABLE = "never-winnable"
    LOST_BY_MOVE = "lost-by-move"
    UNDECIDED = "undecided"


class Blame(StrEnum):
    """Whether the cards that the player had seen pointed to a better move."""

    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"


@dataclass(frozen=True)
class Review:
    outcome: Outcome
    #: For the deal, and then for the position after each move.
    timeline: tuple[Verdict, ...]
    summary: str
    #: Counted from 1.
    losing_move: int | None = None
    #: What would have kept the game winnable, in place of the losing move.
    better_move: Move | None = None
    blame: Blame | None = None
    #: Two parts of the summary: the better move with its aim, and the grounds for the blame.
    advice: str | None = None
    grounds: str | None = None
