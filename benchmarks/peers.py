"""Two other open-source solvers, run through their own command lines, and our speed beside them.

`solver.py` is the script to run.

Solvitaire is github.com/thecharlieblake/Solvitaire. lonelybot is github.com/vuonghy2442/lonelybot,
whose program is called `lonecli`. Each adapter solves a game from its deal, not from its last move.
"""

import json
import math
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import numpy as np

from kibitz import Card, Solitaire

RESAMPLES = 10_000

_SOLVITAIRE_PRESETS = {"klondike-1": "klondike-deal-1", "klondike-3": "klondike"}
_SOLVITAIRE_ACES_OUT = {
    "tableau piles": {
        "count": 7,
        "build policy": "red-black",
        "spaces policy": "any",
        "move built group": "no",
        "diagonal deal": True,
        "face up cards": "top",
    },
    "foundations": {"initial cards": "all", "removable": False},
    "stock": {"size": 20, "deal count": 1, "redeal": True},
}
_SOLVITAIRE_VERDICTS = {"solved": "winnable", "unsolvable": "unwinnable"}


class Result(NamedTuple):
    #: "winnable", "unwinnable" or "unknown".
    verdict: str
    #: The search's CPU time. An unknown deal costs the whole cap.
    ms: float


class Ratio(NamedTuple):
    """An estimate and its 95% interval."""

    estimate: float
    low: float
    high: float


class _Run(NamedTuple):
    printed: str
    cpu_share: float


def result(verdict: str, search_ms: float, cpu_share: float, cap_seconds: float) -> Result:
    """Each solver times its search by the clock, which runs on while other work has the core.

    `cpu_share` is the part of its whole run that the solver spent on a core: 1 on an idle machine.
    """
    ms, cap = search_ms * min(cpu_share, 1), cap_seconds * 1000
    return Result("unknown", cap) if verdict == "unknown" or ms > cap else Result(verdict, ms)


def speed_ratio(our_ms: Sequence[float], their_ms: Sequence[float]) -> Ratio:
    """Their mean time over ours, with a percentile bootstrap interval.

    They may have run on only the first of our deals. A deal that both ran is resampled as a pair.
    """
    ours, theirs = np.array(our_ms), np.array(their_ms)
    generator = np.random.default_rng(0)
    ratios = []
    for _ in range(RESAMPLES):
        shared = generator.integers(len(theirs), size=len(theirs))
        ours_alone = generator.integers(len(theirs), len(ours), size=len(ours) - len(theirs))
        ratios.append(theirs[shared].mean() / ours[np.append(shared, ours_alone)].mean())
    return Ratio(theirs.mean() / ours.mean(), *np.percentile(ratios, [2.5, 97.5]))


def solvitaire(program: Path | str, game: Solitaire, cap_seconds: float = 1.0) -> Result:
    """Any of the three rule sets. Solvitaire reports whole milliseconds, rounded down."""
    _check_unlimited_passes(game)
    with tempfile.TemporaryDirectory() as folder:
        deal = _written(Path(folder, "deal.json"), _solvitaire_deal(game))
        if game.rules.name in _SOLVITAIRE_PRESETS:
            rules = ["--type", _SOLVITAIRE_PRESETS[game.rules.name]]
        else:
            rules = ["--custom-rules", _written(Path(folder, "rules.json"), _SOLVITAIRE_ACES_OUT)]
        run = _run([program, *rules, "--classify", deal], cap_seconds)
    if run is None:
        return Result("unknown", cap_seconds * 1000)
    outcome, ms = _find(r"^, ([a-z-]+), ([0-9]+),", run.printed).groups()
    verdict = _SOLVITAIRE_VERDICTS.get(outcome, "unknown")
    return result(verdict, float(ms), run.cpu_share, cap_seconds)


def lonelybot(program: Path | str, game: Solitaire, cap_seconds: float = 1.0) -> Result:
    """Either Klondike."""
    _check_unlimited_passes(game)
    if game.rules.aces_start_home:
        raise ValueError(f"lonelybot does not play {game.rules.name}")
    number = _lonelybot_number([*chain(*game.layout.tableau), *game.layout.stock])
    run = _run([program, "solve", "exact", number, game.rules.draw], cap_seconds)
    if run is None:
        return Result("unknown", cap_seconds * 1000)
    is_won = _find(r"^(Solvable|Impossible)", run.printed)[1] == "Solvable"
    ms = float(_find(r"^Run in ([0-9.]+) ms", run.printed)[1])
    return result("winnable" if is_won else "unwinnable", ms, run.cpu_share, cap_seconds)


PEERS = {"solvitaire": solvitaire, "lonelybot": lonelybot}


def _solvitaire_deal(game: Solitaire) -> dict[str, object]:
    """A lower-case suit marks a face-down card, and the stock is listed from its bottom."""
    return {
        "tableau piles": [
            [*(card.code.lower() for card in face_down), face_up.code]
            for *face_down, face_up in game.layout.tableau
        ],
        "stock": [card.code for card in reversed(game.layout.stock)],
    }


def _lonelybot_number(cards: list[Card]) -> int:
    """An "exact" seed lists, as mixed-radix digits, the swaps that make this order of cards."""
    order = [4 * (card.rank.number - 1) + "HDCS".index(card.suit.letter) for card in cards]
    number = 0
    for highest in range(len(order) - 1, 0, -1):
        place = order.index(highest)
        order[place] = order[highest]
        number = number * (highest + 1) + place
    return number


def _check_unlimited_passes(game: Solitaire) -> None:
    if game.rules.passes is not None:
        raise ValueError("the peers do not limit passes through the stock")


def _written(path: Path, document: dict[str, object]) -> Path:
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def _run(command: list[object], cap_seconds: float) -> _Run | None:
    """None if it is stopped, at twice the cap: Solvitaire copies its table before it answers."""
    limit = math.ceil(2 * cap_seconds)
    cpu_before, started = _children_cpu_seconds(), perf_counter()
    done = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (limit, limit)),
    )
    cpu_seconds = _children_cpu_seconds() - cpu_before
    if -done.returncode in (signal.SIGKILL, signal.SIGXCPU) and cpu_seconds > cap_seconds:
        return None
    done.check_returncode()
    return _Run(done.stdout + done.stderr, cpu_seconds / (perf_counter() - started))


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _find(pattern: str, printed: str) -> re.Match[str]:
    found = re.search(pattern, printed, re.MULTILINE)
    if not found:
        raise RuntimeError(f"the peer printed no result:\n{printed}")
    return found
