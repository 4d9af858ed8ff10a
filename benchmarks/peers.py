"""Run two other open-source solvers on kibitz's deals, through their own command lines.

    python benchmarks/peers.py DEALS.jsonl [--solvitaire PROGRAM] [--lonelybot PROGRAM]

Solvitaire is github.com/thecharlieblake/Solvitaire. lonelybot is github.com/vuonghy2442/lonelybot,
whose program is called `lonecli`. Each adapter solves a game from its deal, not from its last move.
"""

import argparse
import json
import re
import subprocess
import tempfile
from collections import Counter
from itertools import chain
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from kibitz import Card, Solitaire
from kibitz.solitaire import from_record

#: Allowed on top of the cap for a program to start and print. It is never counted as search.
START_UP_SECONDS = 0.25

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
    #: Search time as the peer reports it. An unknown deal costs the whole cap.
    ms: float


def solvitaire(program: Path | str, game: Solitaire, cap_seconds: float = 1.0) -> Result:
    """Any of the three rule sets. Solvitaire reports whole milliseconds, rounded down."""
    _check_unlimited_passes(game)
    with tempfile.TemporaryDirectory() as folder:
        deal = _written(Path(folder, "deal.json"), _solvitaire_deal(game))
        if game.rules.name in _SOLVITAIRE_PRESETS:
            rules = ["--type", _SOLVITAIRE_PRESETS[game.rules.name]]
        else:
            rules = ["--custom-rules", _written(Path(folder, "rules.json"), _SOLVITAIRE_ACES_OUT)]
        command = [program, *rules, "--classify", "--timeout", round(cap_seconds * 1000), deal]
        # It stops its own search at the cap, and then takes a while to free its table.
        printed = _output(command, timeout=None)
    outcome, ms = _find(r"^, ([a-z-]+), ([0-9]+),", printed).groups()
    return _capped(_SOLVITAIRE_VERDICTS.get(outcome, "unknown"), float(ms), cap_seconds)


def lonelybot(program: Path | str, game: Solitaire, cap_seconds: float = 1.0) -> Result:
    """Either Klondike."""
    _check_unlimited_passes(game)
    if game.rules.aces_start_home:
        raise ValueError(f"lonelybot does not play {game.rules.name}")
    number = _lonelybot_number([*chain(*game.layout.tableau), *game.layout.stock])
    try:
        command = [program, "solve", "exact", number, game.rules.draw]
        printed = _output(command, timeout=cap_seconds + START_UP_SECONDS)
    except subprocess.TimeoutExpired:
        return Result("unknown", cap_seconds * 1000)
    is_won = _find(r"^(Solvable|Impossible)", printed)[1] == "Solvable"
    ms = float(_find(r"^Run in ([0-9.]+) ms", printed)[1])
    return _capped("winnable" if is_won else "unwinnable", ms, cap_seconds)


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


def _capped(verdict: str, ms: float, cap_seconds: float) -> Result:
    cap = cap_seconds * 1000
    return Result("unknown", cap) if verdict == "unknown" or ms > cap else Result(verdict, ms)


def _written(path: Path, document: dict[str, object]) -> Path:
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def _output(command: list[object], timeout: float | None) -> str:
    words = list(map(str, command))
    done = subprocess.run(words, capture_output=True, encoding="utf-8", timeout=timeout, check=True)
    return done.stdout + done.stderr


def _find(pattern: str, printed: str) -> re.Match[str]:
    found = re.search(pattern, printed, re.MULTILINE)
    if not found:
        raise RuntimeError(f"the peer printed no result:\n{printed}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the peers' verdicts on a file of deals.")
    parser.add_argument("deals", type=Path, help='layouts, one a line, each with "winnable"')
    parser.add_argument("--count", type=int, default=25, help="how many deals to take")
    parser.add_argument("--cap", type=float, default=1.0, help="seconds a deal")
    for name in PEERS:
        parser.add_argument(f"--{name}", type=Path, metavar="PROGRAM")
    options = parser.parse_args()
    lines = options.deals.read_text(encoding="utf-8").splitlines()[: options.count]
    deals = [json.loads(line) for line in lines]
    known = [{True: "winnable", False: "unwinnable"}.get(deal.get("winnable")) for deal in deals]
    for name, peer in PEERS.items():
        if program := getattr(options, name):
            results = [peer(program, from_record(deal), options.cap) for deal in deals]
            verdicts = [result.verdict for result in results]
            pairs = zip(verdicts, known, strict=True)
            wrong = sum(set(pair) == {"winnable", "unwinnable"} for pair in pairs)
            ms = mean(result.ms for result in results)
            print(f"{name}: {dict(Counter(verdicts))}, {wrong} contradict, {ms:.1f} ms a deal")


if __name__ == "__main__":
    main()
