"""What the benchmarks share: a row of results, and the cost of a child process."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

KIBITZ = [sys.executable, "-m", "kibitz"]


def row(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    """Print one result. A figure that has no target leaves out the last two arguments."""
    outcome = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<56} {figure:>18}   {target:<22} {outcome}".rstrip(), flush=True)


def at_most(what: str, figure: float, target: float, unit: str = "") -> None:
    row(what, _amount(figure, unit), f"at most {_amount(target, unit)}", figure <= target)


def at_least(what: str, figure: float, target: float, unit: str = "") -> None:
    row(what, _amount(figure, unit), f"at least {_amount(target, unit)}", figure >= target)


def _amount(figure: float, unit: str) -> str:
    return (f"{figure:,.0f}" if abs(figure) >= 100 else f"{figure:.3g}") + unit


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    stdout: str


# Linux counts a parent's memory towards its child's peak, so a tiny process stands between.
_MEASURER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
costs = time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss
print("\\n", *costs, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def run(command: Sequence[object], typed: str = "", **options: Any) -> Cost:
    """Run a command to its end, on Linux or macOS. `options` go to `subprocess.run`."""
    words = [sys.executable, "-I", "-S", "-c", _MEASURER, *map(str, command)]
    done = subprocess.run(words, input=typed, capture_output=True, encoding="utf-8", **options)
    if done.returncode:
        raise RuntimeError(f"{command[0]} ended with status {done.returncode}:\n{done.stderr}")
    seconds, cpu_seconds, peak = map(float, done.stderr.split()[-3:])
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    return Cost(seconds, cpu_seconds, peak_bytes / 1e6, done.stdout)
