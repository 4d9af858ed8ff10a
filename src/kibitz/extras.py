"""What to say when an optional package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from kibitz.errors import MissingPackageError


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Wrap the imports that only an extra provides."""
    try:
        yield
    except ImportError as error:
        raise MissingPackageError(
            f"{feature} needs the {extra} extra ({error}); "
            f'in a clone of kibitz, run: pip install ".[{extra}]"'
        ) from error
