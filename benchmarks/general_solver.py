"""The general solver on one core: judged layouts, Microsoft's FreeCell deals and Spider.

    python benchmarks/general_solver.py layouts FILE ...
    python benchmarks/general_solver.py freecell [--last 32000]
    python benchmarks/general_solver.py spider [--deals 100]

A line of FILE is a layout with `winnable`. It may have `changes` to its rules, and `peer_ms`, the
time that Solvitaire took on a machine where `reference_loop` took 3.3 s.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean, mean
from time import perf_counter

import report

from kibitz import Solitaire, coach
from kibitz.coach import Verdict
from kibitz.solitaire import from_record

REFERENCE_SECONDS, CAP_MS = 3.3, 1_000
#: Far from the deals that tuned the weights, which start at 10**12, and from those of the tests.
FIRST_DEAL = 700_000_000
CLEARING = ("golf", "tripeaks", "pyramid")
FREECELL_SOLVER = "freecell-solver-range-parallel-solve"


def reference_loop() -> float:
    loop = "s = 0\nfor i in range(20_000_000): s += i*i"
    return min(report.run([sys.executable, "-c", loop]).cpu_seconds for _ in range(3))


def layouts(files: list[Path]) -> None:
    """Our times are scaled to the peer's machine, and both are capped at a second there."""
    scale, by_game = REFERENCE_SECONDS / reference_loop(), defaultdict(list)
    report.row("our times are multiplied by", f"{scale:.2f}")
    for line in (line for file in files for line in file.read_text().splitlines()):
        row = json.loads(line)
        game = from_record(row, rules={"base": row["rules"], **row.get("changes", {})})
        seconds = 60 if row["rules"] in CLEARING else CAP_MS / 1000 / scale
        found = coach.solve(game, timeout=seconds, shorten=False)
        by_game[f"{row['rules']} {row.get('changes') or ''}"].append((row, found))
    ratios, clearing, contradictions = [], [], 0
    for name, rows in by_game.items():
        times = [found.ms * scale for _, found in rows]
        decided = [(row, found) for row, found in rows if found.verdict is not Verdict.UNKNOWN]
        contradictions += sum(row["winnable"] is (not found.moves) for row, found in decided)
        if name.strip() in CLEARING:
            clearing.append(mean(times))
            report.at_least(f"{name}: decided, in {mean(times):.1f} ms", len(decided), len(rows))
        if peer := [row["peer_ms"] for row, _ in rows if "peer_ms" in row]:
            ratios.append(mean(peer) / mean(min(ms, CAP_MS) for ms in times))
            in_time = sum(found.ms * scale < CAP_MS for _, found in decided)
            what = f"{name}: {ratios[-1]:.1f}x; decided of {len(rows)}"
            report.at_least(what, in_time, sum(ms < CAP_MS for ms in peer))
    report.at_most("verdicts contradicted", contradictions, 0)
    report.at_least("speed against Solvitaire, geometric mean", geometric_mean(ratios), 10, "x")
    report.at_most("the clearing games, mean", mean(clearing), 20, " ms")


def freecell(last: int) -> None:
    if not shutil.which(FREECELL_SOLVER):
        sys.exit(f"{FREECELL_SOLVER} is not on PATH; Debian has it in freecell-solver-bin")
    began = perf_counter()
    command = [FREECELL_SOLVER, "1", str(last), str(last), "-l", "lg"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    peer_ms = (perf_counter() - began) * 1000 / last
    times, not_won = [], {}
    for number in range(1, last + 1):
        found = coach.solve(Solitaire("freecell", deal=number), timeout=60, shorten=False)
        times.append(found.ms)
        if not found.moves:
            not_won[number] = found.verdict.value
    expected = {11982: "unwinnable"} if last >= 11982 else {}
    report.row("deals not won", str(not_won), str(expected), not_won == expected)
    what = f"search, {mean(times):.2f} ms against {peer_ms:.2f} ms"
    report.at_most(what, mean(times) / peer_ms, 2, "x")
    began, numbers = perf_counter(), range(1, last + 1, 32)
    wins = [coach.solve(Solitaire("freecell", deal=number)).moves for number in numbers]
    whole_ms = (perf_counter() - began) * 1000 / len(numbers)
    report.at_most(f"shortened and replayed, {whole_ms:.1f} ms", whole_ms / peer_ms, 40, "x")
    # A run goes to the cells and back, but for its deepest card. Through spaces it takes more.
    single = mean(sum(2 * move.cards - 1 for move in win) for win in wins if win)
    report.at_most("single-card moves in a win, mean", single, 110)


def spider(deals: int) -> None:
    for rules, target in (("spider-1", 99), ("spider-2", 90), ("spider-4", 60)):
        numbers = range(FIRST_DEAL, FIRST_DEAL + deals)
        won = sum(bool(coach.solve(Solitaire(rules, deal=n), shorten=False).moves) for n in numbers)
        report.at_least(f"{rules}: won in 10 s, of {deals}", 100 * won / deals, target, "%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["layouts", "freecell", "spider"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--last", type=int, default=32_000)
    parser.add_argument("--deals", type=int)
    asked = parser.parse_args()
    coach.prepare(rules="freecell")
    {
        "layouts": lambda: layouts(asked.files),
        "freecell": lambda: freecell(asked.last),
        "spider": lambda: spider(asked.deals or 100),
    }[asked.what]()


if __name__ == "__main__":
    main()
