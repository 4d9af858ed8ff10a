"""What a client may send to a room."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field, TypeAdapter

from kibitz.bots import bot_name
from kibitz.ninety_nine.rules import MOST_PLAYERS, RULE_SETS
from kibitz.text import choose
from kibitz.web.refusals import Asked

MOST_TOKENS = 9
#: The seconds that a bot takes over a card.
PACES = {"slow": 2.2, "normal": 1.2, "fast": 0.5, "instant": 0.005}

# Rules and bots are chosen from the built-in names, so a client can name no file or module.
RulesName = Annotated[str, AfterValidator(lambda name: choose("rules", name, RULE_SETS).name)]
BotKind = Annotated[str, AfterValidator(lambda kind: bot_name(kind))]
SeatName = Annotated[str, Field(description="The name of the player in the seat.")]


class RoomSettings(Asked):
    rules: RulesName = "classic"
    tokens: int = Field(3, ge=1, le=MOST_TOKENS)
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    hints: bool = Field(True, description="Whether players may ask the coach during a match.")


class NewRoom(RoomSettings):
    name: str = Field(description="The host's name.")
    bots: list[BotKind] = Field([], max_length=MOST_PLAYERS - 1)
    start: bool = Field(False, description="Deal at once, with no wait for friends.")


class Hello(Asked):
    """The first message. With no token, you watch."""

    type: Literal["hello"]
    token: str | None = None


class Sit(Asked):
    """Take a free seat, between matches. The answer is `seated`."""

    type: Literal["sit"]
    name: str


class Play(Asked):
    """Play one of your `legal_moves`, in answer to the state with this `turn`."""

    type: Literal["play"]
    move: str
    turn: int


class Configure(RoomSettings):
    """Host: change the settings that are given. Rules and tokens change between matches."""

    type: Literal["configure"]


class AddBot(Asked):
    """Host: seat a bot."""

    type: Literal["add-bot"]
    bot: BotKind = "keeper"


class AtSeat(Asked):
    """Empty a seat, or hand it to a bot: your own, or as host another's."""

    type: Literal["remove", "stand-in"]
    seat: SeatName


class Plain(Asked):
    """Host: `start` a match or rematch, or go back to the `lobby`. Any player: the others."""

    type: Literal["start", "lobby", "take-back", "hint", "review"]


Request: TypeAlias = Hello | Sit | Play | Configure | AddBot | AtSeat | Plain
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
