import json
import sys

import pytest

from kibitz.storage import Store
from kibitz.table.ninety_nine import NinetyNineTable
from tests.storage.playing import python

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")

ROOM_SERVER = """
import os, signal
from kibitz.storage import Store
from tests.storage.playing import ninety_nine, play_ninety_nine

rooms, table = Store().rooms, ninety_nine(None)
for step in range(150):
    play_ninety_nine(table, 1)
    assert rooms.save("den", {"step": step}, table.opening, table.actions)
print(len(table.match.moves), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_200_kills_lose_no_shown_move_and_count_no_game_twice():
    done = python("-m", "tests.storage.killer", 200, 1)
    assert (done.returncode, done.stderr) == (0, "")
    report = json.loads(done.stdout)
    assert report["kills"] == 200
    assert report["finished"] >= 8


def test_a_room_keeps_every_acknowledged_play_through_a_kill():
    done = python("-c", ROOM_SERVER)
    assert done.returncode == -9, done.stderr
    with Store() as store:
        [room] = store.rooms.load()
    assert room.state == {"step": 149}
    assert len(NinetyNineTable.restore(room.opening, room.actions).match.moves) == int(done.stdout)
