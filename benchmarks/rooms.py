"""Many rooms at once on loopback: delay, memory, what a kill loses, and the weight of a page.

    python benchmarks/rooms.py [--rooms 250] [--seconds 30]

The delay runs from sending a play until the last of the room's four clients has read the update.
The clients share one process, so their own queueing is counted too.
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
from contextlib import suppress
from time import perf_counter, sleep
from urllib.parse import urljoin

import httpx
import psutil
import report
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from kibitz.web.server import allow_files

SEATS = 4
PAGES = ("/", "/solitaire", "/room/any")
ASSET = re.compile(r"""["`]((?:/static|\.\.?)/[\w/.-]+\.(?:js|css|svg))""")


def start_server(home: str) -> tuple[subprocess.Popen, str]:
    command = [*report.KIBITZ, "serve", "--port", "0"]
    environment = os.environ | {"KIBITZ_HOME": home}
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
    return server, server.stdout.readline().split()[-1]


class Room:
    def __init__(self, room_id: str, host_token: str) -> None:
        self.id, self.tokens = room_id, [host_token]
        self.sockets: list[ClientConnection] = []
        self.states: list[dict] = []
        #: The latest state that any client has read.
        self.acknowledged: dict = {}
        self.delays: list[float] = []

    async def join(self, url: str, token: str | None) -> ClientConnection:
        address = f"{url.replace('http', 'ws')}/api/rooms/{self.id}/socket"
        socket = await connect(address, proxy=None, open_timeout=60, ping_interval=None)
        await socket.send(json.dumps({"type": "hello", "token": token}))
        return socket

    async def fill(self, url: str) -> None:
        self.sockets = [await self.join(url, self.tokens[0])]
        for seat in range(1, SEATS):
            socket = await self.join(url, None)
            await socket.send(json.dumps({"type": "sit", "name": f"Player {seat}"}))
            while json.loads(await socket.recv())["type"] != "seated":
                pass
            self.sockets.append(socket)
        await self.sockets[0].send('{"type": "start"}')
        await self.hear(1)

    async def hear(self, turn: int) -> None:
        self.states = []
        for socket in self.sockets:
            while (state := json.loads(await socket.recv()))["turn"] < turn:
                pass
            self.states.append(state)
            self.acknowledged = state

    async def play_each_second(self) -> None:
        due = perf_counter() + random.random()
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(due - perf_counter())
                await self.play()
                due += 1

    async def play(self) -> None:
        while self.states[0]["table"]["loser"]:
            if self.states[0]["table"]["winner"]:
                await self.sockets[0].send('{"type": "start"}')
            await self.hear(self.states[0]["turn"] + 1)
        seat = next(at for at, state in enumerate(self.states) if state["you"]["legal_moves"])
        turn, move = self.states[seat]["turn"], self.states[seat]["you"]["legal_moves"][0]
        sent = perf_counter()
        await self.sockets[seat].send(json.dumps({"type": "play", "move": move, "turn": turn}))
        await self.hear(turn + 1)
        self.delays.append(perf_counter() - sent)

    async def has_lost_a_play(self, url: str) -> bool:
        async with await self.join(url, self.tokens[0]) as socket:
            now, then = json.loads(await socket.recv()), self.acknowledged
        plays = then["table"]["plays"]
        is_same_round = now["table"]["round"] == then["table"]["round"]
        differs = is_same_round and now["table"]["plays"][: len(plays)] != plays
        return now["turn"] < then["turn"] or differs


async def load(server: subprocess.Popen, url: str, rooms: list[Room], seconds: float) -> None:
    for room in rooms:
        await room.fill(url)
    gc.disable()  # A pause in the clients would be counted against the server.
    process = psutil.Process(server.pid)
    tasks = [asyncio.create_task(room.play_each_second()) for room in rooms]
    busy, peak = sum(process.cpu_times()[:2]), 0
    for _ in range(round(seconds)):
        await asyncio.sleep(1)
        peak = max(peak, process.memory_info().rss)
    busy = sum(process.cpu_times()[:2]) - busy
    server.kill()  # In full play.
    await asyncio.gather(*tasks)
    delays = [1000 * delay for room in rooms for delay in room.delays]
    report.row(f"plays a second, in {len(rooms)} rooms of {SEATS}", f"{len(delays) / seconds:.0f}")
    report.row("play to everyone's update, median", f"{statistics.median(delays):.1f} ms")
    slowest = statistics.quantiles(delays, n=100)[-1]
    report.at_most("play to everyone's update, 99th percentile", slowest, 100, " ms")
    report.at_most("server's memory, with the coach loaded", peak / 1e6, 400, " MB")
    report.row("server's use of one core", f"{busy / seconds:.0%}")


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
    parser.add_argument("--rooms", type=int, default=250)
    parser.add_argument("--seconds", type=int, default=30)
    arguments = parser.parse_args()
    allow_files(SEATS * arguments.rooms + 1000)
    with tempfile.TemporaryDirectory() as home:
        server, url = start_server(home)
        try:
            rooms = make_rooms(url, arguments.rooms)
            asyncio.run(load(server, url, rooms, arguments.seconds))
            server.wait()
            server, url = start_server(home)
            lost = asyncio.run(count_losses(url, rooms))
            report.at_most("rooms that lost an acknowledged play in a kill", lost, 0)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main()
