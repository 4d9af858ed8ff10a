"""Asking a user's function for a move, and saying what went wrong if none comes."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

from kibitz.errors import SetupError
from kibitz.loading import LONGEST_ERROR, described, load_function, place_of
from kibitz.text import quote

AnyView = TypeVar("AnyView")
#: For a move by code that the user named, which is taken to be stuck only after this long.
PATIENT_SECONDS = 30.0
SHORTEST_SECONDS, LONGEST_SECONDS = 0.05, 86_400
_TICKS_A_LIMIT = 4


class FaultError(SetupError):
    """What a user's function did wrong, as the rest of a sentence that starts with its name."""


class _OutOfTime(BaseException):
    """No `Exception`, so that it passes through the user's own handlers."""


def own_function(kind: str, spec: str) -> Callable[[Any], object]:
    try:
        return load_function(spec)
    except (Exception, SystemExit) as error:
        raise SetupError(f"cannot load the {kind} {_whole(spec)}: {described(error)}") from error


def blamed(kind: str, name: str, fault: object) -> SetupError:
    return SetupError(f"the {kind} {_whole(name)} {fault}")


def _whole(name: str) -> str:
    """The end of a long path is what tells two files apart."""
    return repr(name[-LONGEST_ERROR:])


def consult(function: Callable[[AnyView], object], view: AnyView) -> object:
    try:
        return function(view)
    except _OutOfTime as stop:
        raise FaultError(f"{stop}{place_of(stop)}") from None
    except SystemExit as error:
        raise FaultError(f"exited in place of moving{place_of(error)}") from error
    except Exception as error:
        raise FaultError(f"crashed: {described(error)}") from error


def out_of_time(seconds: float, task: str = "one move") -> str:
    return f"ran out of time: over {seconds:g} s for {task}"


def check_move_time(seconds: float | None) -> None:
    if seconds is not None and not SHORTEST_SECONDS <= seconds <= LONGEST_SECONDS:
        limits = f"from {SHORTEST_SECONDS} to {LONGEST_SECONDS:,} seconds"
        raise SetupError(f"--move-time must be {limits}, not {quote(seconds)}")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Inside, a `consult` that computes for this long is a fault.

    It needs a timer signal, so there is no limit on Windows or outside the main thread.
    """
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    watched, ticks = None, 0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal watched, ticks
        while frame is not None and frame.f_code is not consult.__code__:
            frame = frame.f_back
        watched, ticks = frame, ticks + 1 if frame and frame is watched else 0
        if ticks >= _TICKS_A_LIMIT:
            raise _OutOfTime(out_of_time(seconds))

    usual = signal.signal(signal.SIGVTALRM, tick)
    signal.setitimer(signal.ITIMER_VIRTUAL, *[seconds / _TICKS_A_LIMIT] * 2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, usual)
