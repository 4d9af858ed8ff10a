"""pyproject.toml asks for Numba exactly where it can be installed with no compiler."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCK = (ROOT / "uv.lock").read_text(encoding="utf-8")
[NUMBA] = [need for need in map(Requirement, PROJECT["dependencies"]) if need.name == "numba"]
MINOR_VERSIONS = range(11, 20)
#: What Python calls a machine, and what the name of a wheel calls it.
MACHINES = {
    ("linux", "x86_64"): "manylinux.*x86_64",
    ("linux", "aarch64"): "manylinux.*aarch64",
    ("linux", "i686"): "manylinux.*i686",
    ("linux", "armv7l"): "manylinux.*armv7l",
    ("linux", "riscv64"): "manylinux.*riscv64",
    ("darwin", "arm64"): "macosx.*arm64",
    ("darwin", "x86_64"): "macosx.*x86_64",
    ("win32", "AMD64"): "win_amd64",
    ("win32", "ARM64"): "win_arm64",
    ("win32", "x86"): "win32",
    ("freebsd14", "amd64"): "freebsd.*",
}


def has_wheels(minor, tag):
    wheels = (rf"/{name}-[^-]+-cp3{minor}-cp3{minor}-{tag}\.whl" for name in ("numba", "llvmlite"))
    return all(re.search(wheel, LOCK) for wheel in wheels)


@pytest.mark.parametrize(("system", "machine"), MACHINES)
def test_numba_is_required_only_where_it_has_a_wheel(system, machine):
    for minor in MINOR_VERSIONS:
        where = {"sys_platform": system, "platform_machine": machine}
        is_required = NUMBA.marker.evaluate({**where, "python_version": f"3.{minor}"})
        assert is_required == has_wheels(minor, MACHINES[system, machine]), f"Python 3.{minor}"


def test_the_newest_python_that_is_tested_is_numbas_newest():
    newest = max(minor for minor in MINOR_VERSIONS if has_wheels(minor, "manylinux.*x86_64"))
    assert f"\nnewest=3.{newest}\n" in (ROOT / ".ci" / "newest-python").read_text(encoding="utf-8")


def test_the_lock_names_only_the_public_index():
    assert set(re.findall(r"://([^/]+)", LOCK)) == {"pypi.org", "files.pythonhosted.org"}
