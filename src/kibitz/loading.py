"""A user's own code, named as `FILE:NAME` or `module:NAME`. Loading it runs it."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from itertools import count
from pathlib import Path
from types import ModuleType

from kibitz.errors import SetupError
from kibitz.files import FilePath
from kibitz.text import quote

LONGEST_ERROR = 200
_OURS = str(Path(__file__).parent)
_loads = count(1)


def split_spec(spec: str) -> tuple[str, str | None]:
    r"""The place and the name. The colon of a Windows drive starts no name.

    >>> split_spec(r"C:\work\ring.py:Ring"), split_spec("C:ring.py")
    (('C:\\work\\ring.py', 'Ring'), ('C:ring.py', None))
    """
    place, _, name = spec.strip().rpartition(":")
    if place and name.strip().isidentifier():
        return place.strip(), name.strip()
    return spec.strip().removesuffix(":"), None


def load(spec: str) -> object:
    """The thing named. Whatever goes wrong in its file becomes a `SetupError` with the line."""
    place, name = split_spec(spec)
    if name is None:
        raise SetupError(f"{place} needs a colon and a name after it, as in FILE.py:NAME")
    module = load_place(place)
    if not hasattr(module, name):
        raise SetupError(f"{place} has nothing named {quote(name)}")
    return getattr(module, name)


def load_place(place: str) -> ModuleType:
    """A file, with or without its `.py`; or else a module that Python can import."""
    file = find_file(place)
    if file is None and (place.endswith(".py") or not re.fullmatch(r"\w+(\.\w+)*", place)):
        raise SetupError(f"there is no file {place}")
    try:
        return load_file(file) if file else import_module(place)
    except (Exception, SystemExit) as error:
        why = described(error, file.parent if file else None)
        raise SetupError(f"{place} cannot be imported: {why}") from error


def find_file(place: str) -> Path | None:
    named = Path(place).expanduser() if place.startswith("~/") else Path(place)
    return next((file for file in (named, Path(f"{named}.py")) if file.is_file()), None)


def load_file(path: FilePath) -> ModuleType:
    """A new module each time, so that files of one name stay apart, as do those beside them."""
    file = Path(path).resolve()
    package = ModuleType(f"_kibitz_own_{next(_loads)}")
    package.__path__ = [str(file.parent)]  # For `from .node import Node`.
    module = ModuleType(f"{package.__name__}.{file.stem.replace('.', '_')}")
    module.__file__, module.__package__ = str(file), package.__name__
    sys.modules.update({package.__name__: package, module.__name__: module})
    with _importing_beside(file):
        exec(compile(file.read_bytes(), str(file), "exec"), vars(module))
    return module


@contextmanager
def _importing_beside(file: Path) -> Iterator[None]:
    """As for `python FILE`, its neighbours come first: a `queue.py` there hides Python's own."""
    folder = str(file.parent)
    names = {other.stem for other in file.parent.iterdir() if _is_module(other) and other != file}
    names -= {"__main__", "kibitz", *sys.builtin_module_names}
    hidden, wrote_nothing = _take_modules(names), sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    sys.path.insert(0, folder)
    invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_nothing
        # The folder stays, but last, for an import that is inside a function.
        sys.path[:] = [*(entry for entry in sys.path if entry != folder), folder]
        _take_modules(names)
        sys.modules.update(hidden)


def _is_module(path: Path) -> bool:
    is_free = path.stem not in sys.modules or (path / "__init__.py").is_file()
    return path.suffix == ".py" or (path.is_dir() and is_free)


def _take_modules(names: set[str]) -> dict[str, ModuleType]:
    taken = [name for name in list(sys.modules) if name.partition(".")[0] in names]
    return {name: sys.modules.pop(name) for name in taken}


def described(error: BaseException, folder: Path | None = None) -> str:
    """The error in one line, with its place: the last that is in `folder`, if any is."""
    if isinstance(error, SyntaxError) and error.filename:
        place = f" ({Path(error.filename).name}, line {error.lineno})"
        return f"{type(error).__name__}: {error.msg}{place}"
    words = "".join(c if c.isprintable() else " " for c in str(error)[:LONGEST_ERROR])
    return f"{type(error).__name__}{': ' * bool(words)}{words}{place_of(error, folder)}"


def place_of(error: BaseException, folder: Path | None = None) -> str:
    """` (ring.py, line 7)`, or nothing if the error never reached the user's code."""
    places, trace = [], error.__traceback__
    while trace is not None:
        file = trace.tb_frame.f_code.co_filename
        if not file.startswith(("<", _OURS)) and "importlib" not in file:
            places.append((Path(file), trace.tb_lineno))
        trace = trace.tb_next
    home = folder.resolve() if folder else places and places[0][0].parent
    theirs = [place for place in places if home and place[0].is_relative_to(home)] or places
    return f" ({theirs[-1][0].name}, line {theirs[-1][1]})" if theirs else ""
