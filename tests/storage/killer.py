"""Kills the real command at random moments, and checks the saves after each kill.

Run as `python -m tests.storage.killer KILLS SEED`. Every victim is forked from this process, so
none pays for Python's start-up.
"""

import json
import os
import signal
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

from kibitz.cli import main
from kibitz.storage import Store
from kibitz.table.ninety_nine import NinetyNineTable
from kibitz.table.solitaire import SolitaireTable
from tests.cli.running import run
from tests.storage.playing import WINS, ninety_nine, play_ninety_nine, sql, tally

KILLS_IN_ONE_FOLDER = 25


def killed(arguments, lines, marker, chance):
    """Run a command, kill it while it works through `lines`, and return what it had printed."""
    (keys, typist), (reader, screen) = os.pipe(), os.pipe()
    os.write(typist, "".join(f"{line}\n" for line in lines).encode())
    victim = os.fork()
    if not victim:
        os.dup2(keys, 0)
        os.dup2(screen, 1)
        os.close(typist)
        sys.argv = ["kibitz", *map(str, arguments)]
        try:
            main()
        finally:
            os._exit(1)
    os.close(screen)
    # A quarter of the kills are aimed at the start, where the file is made or recovered.
    awaited = 0 if chance.random() < 0.25 else chance.randint(0, len(lines))
    shown = b""
    while shown.count(marker.encode()) < awaited and (more := os.read(reader, 4096)):
        shown += more
    time.sleep(chance.random() * (0.002 if awaited else 0.03))
    os.kill(victim, signal.SIGKILL)
    while more := os.read(reader, 65536):
        shown += more
    assert os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) == -signal.SIGKILL, shown
    for descriptor in (keys, typist, reader):
        os.close(descriptor)
    return shown.decode(errors="ignore")


class SolitaireScript:
    table, marker = SolitaireTable, "Moves: "

    def __init__(self, chance, folder):
        win = chance.choice(WINS)
        (folder / "layout.json").write_text(json.dumps(win))
        self.start = ["solitaire", "--layout", folder / "layout.json"]
        self.rules, self.won, self.actions = win["rules"], True, []
        for move in win["moves"][:-1]:
            self.actions += [move, "undo", "redo"] if chance.random() < 0.1 else [move]
        self.actions.append(win["moves"][-1])

    def lines_after(self, table):
        return self.actions[len(table.actions) if table else 0 :]

    def check(self, before, after, shown):
        # The position is printed once on opening, and once after each action.
        needed = (len(before.actions) if before else 0) + shown.count(self.marker) - 1
        saved = after.actions if after else []
        assert len(saved) >= needed, (len(saved), needed)
        assert saved == self.actions[: len(saved)]
        return bool(saved)


class NinetyNineScript:
    table, marker = NinetyNineTable, "Ann plays "

    def __init__(self, chance, folder):
        seed = chance.randrange(1000)
        self.start = ["99", "--human", "Ann", "--bots", "keeper", "--tokens", 2, "--seed", seed]
        self.whole = play_ninety_nine(ninety_nine(None, seed, tokens=2))
        self.rules, self.won = "classic", self.whole.match.winner == "Ann"

    def lines_after(self, table):
        plays = [line for line in self.whole.log if " plays " in line]
        moves = list(zip(plays, self.whole.match.moves, strict=True))
        made = len(table.match.moves) if table else 0
        return [move for play, move in moves[made:] if play.startswith(self.marker)]

    def check(self, before, after, shown):
        saved = after.actions if after else []
        assert (len(after.match.moves) if after else 0) >= shown.count(" plays ")
        assert saved == self.whole.actions[: len(saved)]
        return bool(saved)


def kill_in_one_folder(folder, kills, chance):
    folder.mkdir(parents=True)
    os.environ["KIBITZ_HOME"] = str(folder)
    played, won = Counter(), Counter()
    script = table = None
    rows = 0
    for kills_left in range(kills, -1, -1):
        script = script or chance.choice([SolitaireScript, NinetyNineScript])(chance, folder)
        arguments = [script.start[0], "--resume"] if table else script.start
        lines = script.lines_after(table)
        if kills_left:
            shown = killed(arguments, lines, script.marker, chance)
        else:  # The last game is left in peace to finish.
            shown = run(*arguments, typed="\n".join(map(str, lines))).out
        with Store() as store:
            store.listen(sys.exit)
            before, table = table, script.table.resume(store, rows + 1)
            has_started = script.check(before, table, shown)
            is_won = bool(table and table.is_over and script.won)
            now_played = played + Counter({script.rules: has_started})
            now_won = won + Counter({script.rules: is_won})
            assert tally(store) == {name: (n, now_won[name]) for name, n in now_played.items()}
            assert len(store.games(limit=kills + 1)) == now_played.total()
            if table and not store.suspended(table.kind):
                played, won, rows, script, table = now_played, now_won, rows + 1, None, None
    assert sql(store.path, "PRAGMA integrity_check") == [("ok",)]
    return played.total()


if __name__ == "__main__":
    kills, seed = map(int, sys.argv[1:])
    home, chance = Path(os.environ["KIBITZ_HOME"]), Random(seed)
    run("solitaire"), run("99")
    folders = [home / str(number) for number in range(kills // KILLS_IN_ONE_FOLDER)]
    finished = sum(kill_in_one_folder(folder, KILLS_IN_ONE_FOLDER, chance) for folder in folders)
    print(json.dumps({"kills": len(folders) * KILLS_IN_ONE_FOLDER, "finished": finished}))
