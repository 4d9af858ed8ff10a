"""Gets the solitaire kernels compiled, once, without holding up the caller's other threads."""

import atexit
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from threading import Event, Lock

_turn = Lock()
_prepared = Event()


def is_available() -> bool:
    """Whether Numba is installed. Without it, the coach raises `MissingPackageError`."""
    try:
        return find_spec("numba") is not None
    except ImportError:
        return False


def is_ready() -> bool:
    """Whether the coach can answer without compiling first."""
    if _prepared.is_set():
        return True
    marker = ready_marker() if is_available() else None
    if marker is None:
        return False
    from kibitz.kernels.cache import whole_files

    try:
        needed = set(marker.read_text(encoding="utf-8", errors="replace").split())
    except OSError:
        return False
    return bool(needed) and needed <= whole_files(marker.parent)


def prepare(announce: Callable[[str], object] | None = None) -> None:
    """Load the kernels. If they must be compiled first, `announce` is told, or standard error."""
    with _turn:
        if _prepared.is_set():
            return
        from kibitz.kernels import jit

        if not is_ready():
            (announce or _warn)(jit.COMPILING)
            jit.announcer.is_silent = True
            if ready_marker() is not None:
                _compile_apart()
        from kibitz.coach.solitaire import warm_up

        warm_up.exercise()
        _prepared.set()


def ready_marker() -> Path | None:
    """A file in the cache that lists the files beside it, once all the kernels are among them."""
    import_module("kibitz.kernels.jit")  # Its error says how to install Numba.
    from kibitz.kernels.cache import KERNELS, cache_folder

    folder = cache_folder(KERNELS / "solitaire")
    return folder and folder / "ready"


def _compile_apart() -> None:
    """In child processes: compiling holds the GIL, and never gives its memory back."""
    from kibitz.kernels.cache import whole_files

    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "kibitz.coach.solitaire.warm_up"]
    children = [
        subprocess.Popen([*command, part], stdin=quiet, stdout=quiet, stderr=quiet)
        for part in ("solver", "player")
    ]
    for child in children:
        atexit.register(child.kill)
    # If one fails, the same work is done in this process next, where its error can be seen.
    if {child.wait() for child in children} == {0} and (marker := ready_marker()):
        with suppress(OSError):
            marker.write_text("\n".join(sorted(whole_files(marker.parent))), encoding="utf-8")


def _warn(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
