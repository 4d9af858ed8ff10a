"""A bot that joins a Ninety-Nine room over its socket, and plays one match.

Make a room in the browser, copy its link, and run:

    python examples/socket_bot.py http://127.0.0.1:8099/room/LINK Robin

It knows no rule of the game: the server sends its legal moves, and the total that each would make.
"""

import argparse
import json
import sys

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect


def choose(state: dict) -> str:
    """The legal move that makes the highest total."""
    you = state["you"]
    totals = {way["move"]: way["total"] for held in you["hand"] for way in held["ways"]}
    return max(you["legal_moves"], key=totals.get)


def play(link: str, name: str) -> str:
    """Take a seat, play until the match is over, and return the winner's name."""
    address = link.replace("http", "ws", 1).replace("/room/", "/api/rooms/") + "/socket"
    answered = None
    with connect(address) as socket:
        socket.send(json.dumps({"type": "hello"}))
        socket.send(json.dumps({"type": "sit", "name": name}))
        while True:
            message = json.loads(socket.recv())
            if message["type"] == "error":
                sys.exit(f"{message['code']}: {message['message']}")
            if message["type"] != "state" or not message["you"] or not message["table"]:
                continue
            if message["table"]["winner"]:
                return message["table"]["winner"]
            # The same turn is sent again when someone comes or goes.
            if message["you"]["legal_moves"] and message["turn"] != answered:
                answered = message["turn"]
                socket.send(json.dumps({"type": "play", "move": choose(message), "turn": answered}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("link", help="the room's link")
    parser.add_argument("name", nargs="?", default="Robin")
    arguments = parser.parse_args()
    try:
        print(f"{play(arguments.link, arguments.name)} wins")
    except (OSError, WebSocketException) as error:
        sys.exit(f"cannot play in that room: {error}")
