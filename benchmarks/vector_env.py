"""Steps a second of the compiled solitaire environment, beside OpenSpiel's `solitaire`.

    python benchmarks/vector_env.py --open-spiel PYTHON

PYTHON is an interpreter that has the open_spiel package. Both sides play random legal moves from
a Python loop on one core, and both are charged for choosing them and for dealing. The two take
turns, and the figures are medians of CPU time.
"""

import argparse
from statistics import median
from time import process_time

import numpy as np
from report import at_least, row, run

from kibitz.envs import SolitaireVectorEnv
from kibitz.solitaire.rules import RULE_SETS

TARGET = 10
# OpenSpiel deals each card in a chance step of its own. Those count as steps, in its favour.
PEER = """
import random, sys, time
import pyspiel

observes, seconds = sys.argv[1] == "True", float(sys.argv[2])
game, luck, steps = pyspiel.load_game("solitaire"), random.Random(0), 0
start = time.process_time()
while time.process_time() - start < seconds:
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(luck.choice(state.legal_actions()))
        steps += 1
        if observes and not state.is_chance_node():
            state.observation_tensor(0)
print(steps / (time.process_time() - start))
"""


def peer_rate(python: str, observes: bool, seconds: float) -> float:
    return float(run([python, "-c", PEER, observes, seconds]).stdout)


def our_rate(rules: str, size: int, seconds: float) -> float:
    """Whole episodes are timed, as late positions cost more. A step that only deals is no step."""
    envs, luck = SolitaireVectorEnv(size, rules), np.random.default_rng(0)
    observations, _ = envs.reset(seed=0)
    envs.step(np.zeros(size, int))  # Loads the kernels.
    observations, _ = envs.reset(seed=0)
    steps, start = 0, process_time()
    while process_time() - start < seconds:
        for _ in range(1_001):
            masks = observations["action_mask"]
            lots = luck.integers(1, 2**15, masks.shape, np.int16)
            observations, _, terminated, truncated, _ = envs.step((lots * masks).argmax(axis=1))
            steps += size - int(np.count_nonzero(terminated | truncated))
    return steps / (process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--open-spiel", metavar="PYTHON", help="a Python that has open_spiel")
    parser.add_argument("--envs", type=int, default=1024, help="games side by side")
    parser.add_argument("--seconds", type=float, default=1.5, help="for each measurement")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    ours = {rules: [] for rules in RULE_SETS}
    peers = {True: [], False: []} if arguments.open_spiel else {}
    for _ in range(arguments.repeats):
        for observes, rates in peers.items():
            rates.append(peer_rate(arguments.open_spiel, observes, arguments.seconds))
        for rules, rates in ours.items():
            rates.append(our_rate(rules, arguments.envs, arguments.seconds))

    for rules, rates in ours.items():
        row(f"{rules}, {arguments.envs} games, with observations", f"{median(rates):,.0f} steps/s")
    slowest = min(map(median, ours.values()))
    for observes, rates in peers.items():
        peer = f"OpenSpiel {'with' if observes else 'without'} observations"
        row(peer, f"{median(rates):,.0f} steps/s")
        at_least(f"our slowest, to {peer}", slowest / median(rates), TARGET, "x")


if __name__ == "__main__":
    main()
