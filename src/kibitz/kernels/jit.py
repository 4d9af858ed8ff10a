"""The decorators that compile a function, and the cache that makes compiling happen once."""

import os
import sys
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from kibitz.errors import MissingPackageError

try:
    import numba
    from numba.core import event
except ImportError as error:
    raise MissingPackageError(
        f"the coach and the studies need Numba ({error}); run: pip install numba"
    ) from error

Function = TypeVar("Function", bound=Callable[..., Any])
COMPILING = "Compiling kibitz's fast code. This happens once, and takes up to a minute."
_KERNELS = Path(__file__).parent


def kernel(function: Function) -> Function:
    """A function that Python calls. It is cached on disk, and releases the GIL."""
    folder = cache_folder(Path(function.__code__.co_filename).parent)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiler = numba.njit(cache=folder is not None, nogil=True, error_model="numpy")
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = usual


def helper(function: Function) -> Function:
    """A function that only compiled code calls. It may not allocate, so it counts no references."""
    compiler = numba.njit(
        error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False
    )
    return cast(Function, compiler(function))


@cache
def cache_folder(package: Path) -> Path | None:
    """Named after all of a package's source, as Numba misses an edit to a helper in another file.

    With no writable place there is no cache, and each run compiles.
    """
    sources = sorted({*package.glob("*.py"), *_KERNELS.glob("*.py")})
    fingerprint = sha256(f"{package} {sys.version} {numba.__version__}".encode())
    for source in sources:
        fingerprint.update(source.read_bytes())
    chosen = [Path(os.environ["NUMBA_CACHE_DIR"])] if os.environ.get("NUMBA_CACHE_DIR") else []
    for parent in (*chosen, _KERNELS / "__pycache__", user_cache_path("kibitz")):
        folder = parent / f"{package.name}-{fingerprint.hexdigest()[:16]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


class _Announcer(event.Listener):  # type: ignore[misc]
    """Numba raises this event only when the cache has missed."""

    is_silent = False

    def on_start(self, compiling: Any) -> None:
        is_ours = compiling.data["dispatcher"].py_func.__module__.startswith("kibitz.")
        if is_ours and not self.is_silent:
            self.is_silent = True
            print(COMPILING, file=sys.stderr, flush=True)

    def on_end(self, compiling: Any) -> None:
        pass


announcer = _Announcer()
event.register("numba:compile", announcer)
