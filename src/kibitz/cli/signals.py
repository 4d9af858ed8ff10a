"""What Ctrl-C, and being told to stop, do to the command."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def loading() -> Iterator[None]:
    """Inside, Ctrl-C ends the process: an import may swallow it, or raise something else.

    Afterwards, being told to stop unwinds like Ctrl-C, so that records are written on the way out.
    """
    usual = signal.getsignal(signal.SIGINT)
    if usual != signal.SIG_IGN:  # As it is for a command that runs in the background.
        signal.signal(signal.SIGINT, lambda number, frame: os._exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
