"""The calls under way, in memory that outlives the process. It is read after a crash or a hang."""

import mmap
from pathlib import Path

IMPORT = "import"
_BYTES = 2**17


class Journal:
    def __init__(self, path: Path) -> None:
        with path.open("a+b") as file:
            file.write(bytes(_BYTES - file.tell()))  # The first to open it fills it.
            file.flush()
            self._memory = mmap.mmap(file.fileno(), _BYTES)

    def announce(self, line: str | None) -> None:
        """Add a line; or with None, clear them all."""
        if line is None:
            self._memory.seek(0)
        else:
            self._memory.write(line.encode() + b"\n")
        self._memory[self._memory.tell()] = 0

    def lines(self) -> list[str]:
        return self._memory[: self._memory.find(b"\0", 0)].decode(errors="replace").splitlines()

    def close(self) -> None:
        self._memory.close()
