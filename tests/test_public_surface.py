from tests.surface import PINNED, surface


def test_the_public_surface_is_the_pinned_one():
    """Released programs rely on each line. Lines may be added; see tests/surface.py."""
    pinned, present = set(PINNED.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned - present) == [], "these were promised, and have gone or changed"
    assert sorted(present - pinned) == [], "these are new: record them with tests/surface.py"
