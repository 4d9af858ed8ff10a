import subprocess
import sys


def python_without(package, code):
    """Run `code` as if `package` were not installed."""
    script = f"import sys; sys.modules[{package!r}] = None; {code}"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")


def test_a_missing_extra_says_how_to_install_it():
    last_line = python_without("gymnasium", "import kibitz.envs").stderr.splitlines()[-1]
    assert "MissingPackageError" in last_line
    assert 'pip install ".[envs]"' in last_line


def test_only_the_compiled_environment_needs_numba():
    name = "kibitz.envs:kibitz/AcesOut-v0"
    done = python_without(
        "numba",
        "from gymnasium import make_vec;"
        f"print(make_vec({name!r}, 2, 'sync').reset()[1]['cards_home']);"
        f"make_vec({name!r}, 2)",
    )
    assert done.stdout == "[4 4]\n"
    assert "pip install numba" in done.stderr
