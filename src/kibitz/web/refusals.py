"""Every refusal, over HTTP or a socket, is a code for programs and a sentence for people."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict

from kibitz import errors
from kibitz.cards.phrase import named, spelled

#: Any other code is a move or a request that does not suit the game as it stands: 409.
_STATUSES = {
    400: ("bad-host", "malformed", "malformed-move", "bad-setting", "bad-rules", "bad-position"),
    403: ("bad-origin",),
    404: ("not-found", "no-game", "no-drill", "no-room"),
    405: ("method-not-allowed",),
    408: ("too-slow",),
    413: ("too-large",),
    429: ("rate-limited", "too-many-games", "too-many-rooms", "too-many-sockets", "coach-busy"),
    503: ("coach-warming", "coach-missing", "coach-timeout"),
}
_CODES = {
    errors.MalformedMoveError: "malformed-move",
    errors.AmbiguousMoveError: "ambiguous-move",
    errors.FormatError: "damaged",
    errors.MissingPackageError: "coach-missing",
}


class RefusedError(errors.KibitzError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@contextmanager
def refusing_bad_rules() -> Iterator[None]:
    try:
        yield
    except errors.KibitzError as error:
        raise RefusedError("bad-rules", str(error)) from None


class Asked(BaseModel):
    """Anything that a client sends. A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Problem(BaseModel):
    """Why nothing was changed."""

    code: str
    message: str

    @staticmethod
    def of(error: errors.KibitzError) -> "Problem":
        if isinstance(error, RefusedError):
            return Problem(code=error.code, message=str(error))
        if isinstance(error, errors.IllegalMoveError):
            return Problem(code=error.rule, message=spoken(error))
        return Problem(code=_CODES.get(type(error), "bad-setting"), message=str(error))

    def response(self) -> JSONResponse:
        status = next((status for status, codes in _STATUSES.items() if self.code in codes), 409)
        return JSONResponse(self.model_dump(), status)


def spoken(words: str | Exception) -> str:
    """Cards in words, which suit a page and a screen reader better than `12D`."""
    return spelled(words, named)
