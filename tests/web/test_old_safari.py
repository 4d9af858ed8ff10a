"""No browser that the tests drive is old enough to trip on these."""

import re

from kibitz.web.site import FOLDER

#: A lookbehind, and what else Safari 15 lacks that these scripts might well reach for.
TOO_NEW = re.compile(
    r"\(\?<[=!]|AbortSignal\.(any|timeout)|requestSubmit|checkVisibility|withResolvers"
    r"|\.(toSorted|toReversed|toSpliced|groupBy|fromAsync)\("
)


def test_the_scripts_use_nothing_too_new():
    scripts = list((FOLDER / "static" / "js").rglob("*.js"))
    assert scripts
    assert [path.name for path in scripts if TOO_NEW.search(path.read_text("utf-8"))] == []
