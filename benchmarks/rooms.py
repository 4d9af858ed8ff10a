"""Many rooms at once on loopback: delay, memory, what a kill loses, and the weight of a page.

    python benchmarks/rooms.py [--rooms 1000] [--every 2] [--seconds 30]

The delay runs from sending a play until the last of the room's four clients has read the update.
The clients ask for heartbeats, as pages do. They share one process, so their own queueing is
counted too, and the run needs two free cores. Each room starts as it fills, and timing begins
once all are in play.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter, process_time, sleep
from urllib.parse import urljoin

import httpx
import psutil
import report
from pydantic_core import from_json
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from kibitz.web.limits import Limits
from kibitz.web.server import allow_files

SEATS = 4
PAGES = ("/", "/solitaire", "/room/any")
ASSET = re.compile(r"""["`]((?:/static|\.\.?)/[\w/.-]+\.(?:js|css|svg))""")


def start_server(home: str) -> tuple[subprocess.Popen, str]:
    command = [*report.KIBITZ, "serve", "--port", "0"]
    environment = os.environ | {"KIBITZ_HOME": home}
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    return server, server.stdout.readline().split()[-1]


class Player:
    """One socket. Like a page, it reads all the time and answers each ping."""

    def __init__(self) -> None:
        self.state: dict = {"turn": -1}
        self.changed = asyncio.Event()

    async def join(self, url: str, room_id: str, token: str | None = None) -> "Player":
        address = f"{url.replace('http', 'ws')}/api/rooms/{room_id}/socket"
        self.socket = await connect(address, proxy=None, open_timeout=60, ping_interval=None)
        await self.send("hello", token=token, heartbeat=True)
        self.reading = asyncio.create_task(self.read())
        await self.until(lambda state: "table" in state)
        return self

    async def send(self, kind: str, **details: object) -> None:
        await self.socket.send(json.dumps({"type": kind, **details}))

    async def read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                message = from_json(text)
                if message["type"] == "ping":
                    await self.send("pong")
                elif message["type"] == "state":
                    self.state = message
                    self.changed.set()
                elif message["type"] == "error":
                    raise RuntimeError(message["message"])

    async def until(self, holds: Callable[[dict], object]) -> None:
        while not holds(self.state):
            self.changed.clear()
            await self.changed.wait()


class Room:
    def __init__(self, room_id: str, host_token: str) -> None:
        self.id, self.host_token = room_id, host_token
        self.players: list[Player] = []
        self.delays: list[float] = []

    @property
    def state(self) -> dict:
        """The latest that any client has read."""
        return max((player.state for player in self.players), key=lambda state: state["turn"])

    async def fill(self, url: str) -> None:
        self.players = [await Player().join(url, self.id, self.host_token)]
        for seat in range(1, SEATS):
            self.players.append(await Player().join(url, self.id))
            await self.players[-1].send("sit", name=f"Player {seat}")
            await self.players[-1].until(lambda state: state["you"])

    async def hear(self, turn: int) -> None:
        for player in self.players:
            await player.until(lambda state: state["turn"] >= turn)

    async def play_every(self, seconds: float) -> None:
        due = perf_counter() + seconds * random.random()
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(due - perf_counter())
                await self.play()
                due += seconds

    async def play(self) -> None:
        while not (table := self.state["table"]) or table["loser"]:
            turn = self.state["turn"]
            if not table or table["winner"]:
                await self.players[0].send("start")
            await self.hear(turn + 1)
        await self.hear(turn := self.state["turn"])
        player = next(player for player in self.players if player.state["you"]["legal_moves"])
        sent = perf_counter()
        await player.send("play", move=player.state["you"]["legal_moves"][0], turn=turn)
        await self.hear(turn + 1)
        self.delays.append(perf_counter() - sent)

    async def has_lost_a_play(self, url: str) -> bool:
        host = await Player().join(url, self.id, self.host_token)
        await host.socket.close()
        now, then = host.state, self.state
        plays = then["table"]["plays"]
        is_same_round = now["table"]["round"] == then["table"]["round"]
        differs = is_same_round and now["table"]["plays"][: len(plays)] != plays
        return now["turn"] < then["turn"] or differs


async def load(
    server: subprocess.Popen, url: str, rooms: list[Room], every: float, seconds: int
) -> None:
    gc.disable()  # A pause in the clients would be counted against the server.
    tasks = []
    for room in rooms:
        # They all join from one address, and must keep to its rate.
        await asyncio.gather(room.fill(url), asyncio.sleep(SEATS / Limits.requests_per_second))
        tasks.append(asyncio.create_task(room.play_every(every)))
    process = psutil.Process(server.pid)
    await asyncio.sleep(2 * every)  # The last rooms deal.
    for room in rooms:
        room.delays.clear()
    busy, own, peak = sum(process.cpu_times()[:2]), process_time(), 0
    for _ in range(seconds):
        await asyncio.sleep(1)
        peak = max(peak, process.memory_info().rss)
    busy, own = sum(process.cpu_times()[:2]) - busy, process_time() - own
    readers = [player.reading for room in rooms for player in room.players]
    report.at_most("sockets that were dropped", sum(reader.done() for reader in readers), 0)
    server.kill()  # In full play.
    await asyncio.gather(*readers)
    for task in tasks:
        if task.done():
            task.result()
        task.cancel()
    delays = [1000 * delay for room in rooms for delay in room.delays]
    report.row(f"plays a second, in {len(rooms)} rooms of {SEATS}", f"{len(delays) / seconds:.0f}")
    report.row("play to everyone's update, median", f"{statistics.median(delays):.1f} ms")
    slowest = statistics.quantiles(delays, n=100)[-1]
    report.at_most("play to everyone's update, 99th percentile", slowest, 100, " ms")
    report.at_most("server's memory, with the coach loaded", peak / 1e6, 600, " MB")
    report.row("server's use of one core", f"{busy / seconds:.0%}")
    report.row("server's processor time for a play", f"{1000 * busy / len(delays):.2f} ms")
    report.row("clients' use of one core", f"{own / seconds:.0%}")


async def count_losses(url: str, rooms: list[Room]) -> int:
    return sum([await room.has_lost_a_play(url) for room in rooms])


def page_kb(http: httpx.Client, page: str) -> float:
    """The page and all that it names, and all that those name, before compression."""
    sizes, wanted = {}, [page]
    while wanted:
        if (path := wanted.pop()) not in sizes:
            response = http.get(path).raise_for_status()
            sizes[path] = len(response.content)
            wanted += [urljoin(path, found) for found in ASSET.findall(response.text)]
    return sum(sizes.values()) / 1000


def make_rooms(url: str, how_many: int) -> list[Room]:
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
        heaviest = max(page_kb(http, page) for page in PAGES)
        report.at_most("first load of the heaviest page, uncompressed", heaviest, 300, " KB")
        while http.get("/api/coach").json()["state"] == "warming":
            sleep(0.2)
        asked = {"name": "Host", "pace": "instant"}
        made = [http.post("/api/rooms", json=asked).raise_for_status() for _ in range(how_many)]
    return [Room(room.json()["id"], room.json()["token"]) for room in made]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=1000)
    parser.add_argument("--every", type=float, default=2, help="seconds between a room's plays")
    parser.add_argument("--seconds", type=int, default=30)
    arguments = parser.parse_args()
    allow_files(SEATS * arguments.rooms + 1000)
    with tempfile.TemporaryDirectory() as home:
        server, url = start_server(home)
        try:
            rooms = make_rooms(url, arguments.rooms)
            asyncio.run(load(server, url, rooms, arguments.every, arguments.seconds))
            server.wait()
            server, url = start_server(home)
            lost = asyncio.run(count_losses(url, rooms))
            report.at_most("rooms that lost an acknowledged play in a kill", lost, 0)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main()
