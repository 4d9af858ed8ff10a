import re

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_FENCE = re.compile(r"^```(\w*)[^\n]*\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(text, language):
    """Each fenced block in this language, with the number of lines above it."""
    for block in _FENCE.finditer(text):
        if block[1] == language:
            yield text.count("\n", 0, block.start(2)), block[2]


def prose(text):
    return _FENCE.sub("", text)
