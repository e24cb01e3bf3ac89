#!/usr/bin/env python3
"""A ttt bot. Replace choose_move; the rest can stay as it is.

    ./bot.py --name Robo                    play the computer on this machine
    ./bot.py HOST --name Robo --anyone      play whoever is waiting
    ./bot.py HOST --name Robo --join CODE   play a friend who has made a code
"""
import argparse
import contextlib
import json
import os
import random
import secrets
import socket
import ssl
import sys
import time
import urllib.parse
from pathlib import Path
from typing import Any, Iterator, Optional

Message = dict[str, Any]


def choose_move(board: list[str], me: str, win: int) -> tuple[int, int]:
    """Gives a free cell's row and column, from 0. `board` is rows like "X*O", and `win` in a line wins."""
    free = [(row, col) for row, marks in enumerate(board) for col, mark in enumerate(marks) if mark == "*"]
    return random.choice(free)


def messages_from(connection: socket.socket) -> Iterator[Message]:
    with contextlib.suppress(OSError):
        for line in connection.makefile("rb"):
            if line.endswith(b"\n"):
                yield json.loads(line)


class Bot:
    def __init__(self, name: str, token: str, invite: Optional[str], way_in: Message) -> None:
        self.name = name
        self.token = token
        self.invite = invite
        self.way_in = way_in
        self.match: Optional[str] = None
        self.has_signed_in = False

    def play(self, connection: socket.socket) -> Optional[Message]:
        """Plays until the match ends, and gives its last state; or None if the connection ends first."""
        sent: Message = {}
        for message in messages_from(connection):
            if message.get("match_result"):
                return message
            if "retry_ms" in message:
                time.sleep(message["retry_ms"] / 1000)
            if request := sent if "retry_ms" in message else self.answer(message):
                sent = request
                with contextlib.suppress(OSError):  # the next read finds it too
                    connection.sendall(json.dumps(sent).encode() + b"\n")
        return None

    def answer(self, message: Message) -> Optional[Message]:
        kind = message["code"] if message["type"] == "error" else message["type"]
        if kind == "greeting":
            return {"type": "hello", "name": self.name, "token": self.token, "invite": self.invite}
        if kind == "welcome":
            self.name, self.has_signed_in = message["name"], True
            if message["match"]:  # its state comes next
                print(f"Resuming match {message['match']}", flush=True)
                return None
            if message["code"] and self.way_in.get("opponent") != "friend":  # left by an earlier run
                return {"type": "cancel", "id": "old offer"}
            if not message["code"]:
                return {"type": "show", "match": self.match} if self.match else self.way_in
        if message.get("id") == "old offer":
            return self.way_in
        if kind == "name_taken":
            sys.exit("That name is taken. If it is this bot's, give the same host and port as when it first played.")
        if kind in ("waiting", "welcome"):
            print(f"Waiting, with the code {message['code']}", flush=True)
        elif kind == "state":
            return self.answer_state(message)
        elif message["type"] == "error" and kind not in ("stale", "no_match", "shutting_down"):
            sys.exit(f"The server says: {message['message']!r}")
        return None

    def answer_state(self, state: Message) -> Optional[Message]:
        self.match = state["match"]
        me = next(player["symbol"] for player in state["players"] if player["name"] == self.name)
        if state["result"]:
            return {"type": "next"}
        if state["turn"] != me:
            return None
        row, col = choose_move(state["board"], me, state["win"])
        # With the match and ply in it, a move that is sent twice is made once.
        return {"type": "move", "row": row, "col": col, "match": state["match"], "ply": state["ply"]}


def connect(host: str, port: int, tls: bool) -> socket.socket:
    connection = socket.create_connection((host, port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return ssl.create_default_context().wrap_socket(connection, server_hostname=host) if tls else connection


def saved_token(server: str) -> str:
    """One for each server, so that no server learns what proves the bot's name on another."""
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "ttt/bots"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = folder / urllib.parse.quote(server, safe=":")
    if not file.exists():
        file.write_text(secrets.token_hex(16))
    return file.read_text()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("--port", type=int, default=7733)
    parser.add_argument("--tls", action="store_true", help="trusts the system's roots, or $SSL_CERT_FILE")
    parser.add_argument("--name", required=True)
    parser.add_argument("--invite", metavar="PHRASE", help="if the server wants one for new names")
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument("--anyone", dest="opponent", action="store_const", const="anyone", default="computer")
    whom.add_argument("--friend", dest="opponent", action="store_const", const="friend", help="make a code")
    whom.add_argument("--join", metavar="CODE")
    parser.add_argument("--level", choices=["easy", "medium", "hard"])
    for setting in ("rounds", "size", "win"):
        parser.add_argument(f"--{setting}", type=int)
    options = parser.parse_args()

    play = {"type": "play", **{key: vars(options)[key] for key in ("opponent", "level", "rounds", "size", "win")}}
    way_in = {"type": "join", "code": options.join} if options.join else play
    bot = Bot(options.name, saved_token(f"{options.host}:{options.port}"), options.invite, way_in)
    for _ in range(300):
        try:
            connection = connect(options.host, options.port, options.tls)
        except OSError as error:
            if not bot.has_signed_in:
                sys.exit(f"Cannot play on {options.host}, port {options.port}: {error}")
        else:
            with connection:
                state = bot.play(connection)
            if state:
                scores = ", ".join(f"{player['name']!r} {player['score']}" for player in state["players"])
                print(f"Match {state['match']} is over ({state['match_result']['reason']}): {scores}")
                return
            print("The connection was lost. Reconnecting...", flush=True)
        time.sleep(random.uniform(0.5, 1.5))
    sys.exit("The server didn't come back.")


if __name__ == "__main__":
    main()
