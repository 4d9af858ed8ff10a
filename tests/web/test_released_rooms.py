"""Clients of the released server, and the rooms that it stored, still work."""

import json
import shutil
from math import inf

from kibitz.storage.file import FILE_NAME
from tests.web.released_rooms import FOLDER, converse
from tests.web.serving import play_out, serving, start

#: What the coach thinks, and how a refusal is worded, may change. Their keys may not.
OPINIONS = ("message", "reason", "summary", "loss", "best", "is_mistake")


def released(name):
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def as_released(now, then):
    """A message with only the keys that it had then."""
    if isinstance(then, dict):
        return {
            key: then[key] if key in OPINIONS and key in now else as_released(now[key], then[key])
            for key in then
        }
    if isinstance(then, list):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


def test_a_released_client_hears_all_that_it_used_to(site):
    for now, then in zip(converse(site), released("heard"), strict=True):
        for message in (now, then):
            message.get("chances", []).sort(key=lambda chance: chance["move"])
        assert as_released(now, then) == then


def test_released_rooms_open_as_they_were_left_and_play_on(tmp_path):
    shutil.copy(FOLDER / "saves.db", tmp_path / FILE_NAME)
    with serving(tmp_path, room_idle_seconds=inf) as site:
        for name, room in released("rooms").items():
            bo, ann = (site.join(room, token) for token in reversed(room["tokens"]))
            assert as_released(ann.state, room["state"]) == room["state"]
            if name == "lobby":
                start([ann, bo])
            play_out([ann, bo])
            assert sum(seat["wins"] for seat in ann.state["seats"]) == 1
            results = site.http(cookies={"kibitz": room["cookie"]}).get("/api/results").json()
            assert [each["played"] for each in results["results"]] == [1]
