"""What a room sends."""

from typing import Literal, TypeAlias

from pydantic import BaseModel, Field

from kibitz.web.refusals import Problem
from kibitz.web.rooms.advice import Hint, MatchReview
from kibitz.web.rooms.state import State


class Seated(BaseModel):
    """Keep the token secret: whoever says `hello` with it has the seat."""

    type: Literal["seated"] = "seated"
    token: str


class Error(Problem):
    """Sent to the one client whose message was refused."""

    type: Literal["error"] = "error"
    id: str | None = Field(default=None, description="That of the request, if it had one.")


class Ping(BaseModel):
    """Sent only to a client that asked for a heartbeat. Answer with `pong`."""

    type: Literal["ping"] = "ping"


Reply: TypeAlias = State | Seated | Error | Ping | Hint | MatchReview
