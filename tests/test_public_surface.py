import re

from tests.support import DATA
from tests.surface import PINNED, surface


def test_the_public_surface_is_the_pinned_one():
    """So that nothing becomes public by accident."""
    pinned, present = set(PINNED.read_text(encoding="utf-8").splitlines()), set(surface())
    assert sorted(pinned ^ present) == [], "record these changes with tests/surface.py"


def test_every_released_name_still_takes_the_arguments_that_it_took():
    """This list is never regenerated between releases, so nothing can drop out of it unseen."""
    released = (DATA / "released_surface.txt").read_text(encoding="utf-8").splitlines()
    present = {name: rest for name, *rest in map(signature, surface())}
    for name, by_place, by_name in map(signature, released):
        assert name in present
        assert present[name][0][: len(by_place)] == by_place, name
        assert set(by_name) <= {*present[name][0], *present[name][1]}, name


def signature(line):
    name, _, parameters = line.partition("(")
    by_place, _, by_name = parameters.partition("*,")
    return name, re.findall(r"[\w*=.]+", by_place), re.findall(r"[\w*=.]+", by_name)
