"""What one greedy client costs a bystander on loopback, against an idle server in the same run.

    python benchmarks/stalls.py [--seconds 5] [--requests 200] [--moves 2000]

The two share one address, as in a classroom, and each load sends its requests all at once, over
and over. A bystander's delay may be 5 times its idle median or 100 ms, whichever is more.
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from time import perf_counter, sleep
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import report
from rooms import start_server

from kibitz import Solitaire
from kibitz.storage import Store
from kibitz.table.solitaire import SolitaireTable
from kibitz.web.limits import Limits
from kibitz.web.profiles import COOKIE, digest, new_secret

#: More than the server keeps in memory for one browser.
LONG_GAMES = 20
#: The greedy client keeps under the rate limit, which would otherwise refuse the bystander too.
GREEDY_PER_SECOND = Limits.requests_per_second / 2
#: The slowest rules found: every card is in reach, and each has many places to go.
_WIDE = {"goal": "runs", "copies": 4, "build": "any-suit", "spaces": "any", "cells": 10}
LARGE_RULES = [
    _WIDE | {"lift": "any", "tableau": [13] * 16},
    _WIDE | {"lift": "any", "tableau": [208] + [0] * 15},
    _WIDE | {"lift": "run", "tableau": [208] + [0] * 15},
]


class Load(NamedTuple):
    what: str
    #: Routes and bodies, which are sent in rotation.
    requests: list[tuple[str, dict]]
    #: If set, each request is abandoned after this long.
    hang_up_seconds: float | None = None


def save_long_games(home: str, secret: str, moves: int) -> list[int]:
    with Store(home) as store:
        tables = []
        for number in range(1, LONG_GAMES + 1):
            table = SolitaireTable(Solitaire("klondike-1", deal=number))
            for _ in range(moves):
                table.play("d" if table.game.view().stock else "r")
            table.store = store.for_profile(digest(secret))
            table.pause()
            tables.append(table)
    return [table.id for table in tables]


def loads(http: httpx.Client, games: list[int]) -> list[Load]:
    opens = [("open", {"id": game}) for game in games]
    turns = [http.post("open", json=asked).raise_for_status().json()["turn"] for _, asked in opens]
    at = [{"game": game, "turn": turn} for game, turn in zip(games, turns, strict=True)]
    return [
        Load("opening one long game", opens[:1]),
        Load("abandoning hard deals", [("", {"rules": "klondike-3", "winnable": "hard"})], 0.3),
        Load(f"opening {len(games)} long games", opens),
        Load("reviewing long games", [("review", each) for each in at[:3]]),
        Load("dealing large games", [("", {"rules": keys, "deal": 1}) for keys in LARGE_RULES]),
    ]


async def send(url: str, secret: str, route: str, asked: dict, patience: float | None) -> None:
    """Over a bare socket, so that the client takes little of the machine."""
    server, body = urlsplit(url), json.dumps(asked)
    reader, writer = await asyncio.open_connection(server.hostname, server.port)
    head = [
        f"POST {f'/api/solitaire/{route}'.rstrip('/')} HTTP/1.1",
        f"Host: {server.netloc}",
        f"Cookie: {COOKIE}={secret}",
        "Content-Type: application/json",
        f"Content-Length: {len(body)}",
        "Connection: close",
    ]
    writer.write("\r\n".join([*head, "", body]).encode())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                status = (await reader.read()).split()[1]
            if status not in (b"200", b"429"):
                raise RuntimeError(f"/{route} was answered with {status.decode()}")
    finally:
        writer.close()


def be_greedy(url: str, secret: str, load: Load, at_once: int) -> None:
    async def flood() -> None:
        requests = cycle(load.requests)
        while True:
            burst = [
                send(url, secret, *next(requests), load.hang_up_seconds) for _ in range(at_once)
            ]
            await asyncio.gather(*burst, asyncio.sleep(at_once / GREEDY_PER_SECOND))

    asyncio.run(flood())


@contextmanager
def under(load: Load, url: str, secret: str, at_once: int) -> Iterator[None]:
    greedy = multiprocessing.Process(target=be_greedy, args=(url, secret, load, at_once))
    greedy.start()
    try:
        yield
        if not greedy.is_alive():
            raise RuntimeError(f"the client that was {load.what} failed")
    finally:
        greedy.kill()
        greedy.join()


class Bystander:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http
        self._game = http.post(str(http.base_url).rstrip("/"), json={"deal": 1}).json()

    def move(self) -> None:
        if self._game["position"]["moves_made"] < 10:
            self._game = self._post("move", move="d")
        else:
            self._game = self._post("rewind", moves_kept=9)

    def review(self) -> None:
        self._post("review")

    def _post(self, route: str, **details: object) -> dict:
        asked = {"turn": self._game["turn"], **details}
        return self._http.post(route, json=asked).raise_for_status().json()


def delays_ms(actions: dict[str, Callable[[], None]], seconds: float) -> dict[str, list[float]]:
    delays: dict[str, list[float]] = {name: [] for name in actions}
    end = perf_counter() + seconds
    while perf_counter() < end:
        for name, action in actions.items():
            began = perf_counter()
            action()
            delays[name].append(1000 * (perf_counter() - began))
            sleep(0.025)
    return delays


def measure(url: str, secret: str, games: list[int], seconds: float, at_once: int) -> None:
    options = {"base_url": f"{url}/api/solitaire", "timeout": 120, "trust_env": False}
    with httpx.Client(**options) as http, httpx.Client(cookies={COOKIE: secret}, **options) as own:
        while http.get(f"{url}/api/coach").json()["state"] == "warming":
            sleep(0.2)
        greedy_loads, bystander = loads(own, games), Bystander(http)
        actions = {"move": bystander.move, "review": bystander.review}
        idle = {name: statistics.median(ms) for name, ms in delays_ms(actions, seconds).items()}
        for name, ms in idle.items():
            report.row(f"{name} when idle, median", f"{ms:.1f} ms")
        for load in greedy_loads:
            with under(load, url, secret, at_once):
                delays = delays_ms(actions, seconds)
            for name, ms in delays.items():
                what, target = f"{name} beside {load.what}", max(100, 5 * idle[name])
                report.at_most(f"{what}, median", statistics.median(ms), target, " ms")
                report.at_most(f"{what}, worst of {len(ms)}", max(ms), target, " ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=5)
    parser.add_argument("--requests", type=int, default=200)
    parser.add_argument("--moves", type=int, default=Limits.solitaire_moves)
    arguments, secret = parser.parse_args(), new_secret()
    with tempfile.TemporaryDirectory() as home:
        games = save_long_games(home, secret, arguments.moves)
        server, url = start_server(home)
        try:
            measure(url, secret, games, arguments.seconds, arguments.requests)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    main()
