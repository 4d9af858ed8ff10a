"""The `kibitz` command."""

import os
import signal
import sys

from kibitz.cli.app import build_app
from kibitz.cli.console import warn
from kibitz.errors import KibitzError


def main() -> None:
    # Being told to stop unwinds like Ctrl-C, so that records are written on the way out.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, frame: sys.exit(128 + number))
    try:
        try:
            build_app(sys.argv[1:])(prog_name="kibitz")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except KibitzError as error:
        warn(f"kibitz: {error}")
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            warn(f"kibitz: {error}")
        # Python flushes once more at exit, and would complain of the same fault again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0 if isinstance(error, BrokenPipeError) else 1)
