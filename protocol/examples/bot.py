#!/usr/bin/env python3
"""A ttt bot. Replace choose_move, or choose_variant_move; the rest can stay as it is.

    ./bot.py --name Robo                    play the computer on this machine
    ./bot.py HOST --name Robo --anyone      play whoever is waiting
    ./bot.py HOST --name Robo --join CODE   play a friend who has made a code
    ./bot.py --name Robo --variant ultimate

It needs only Python 3.9, and resumes its match after a restart. An unfinished match takes the place of a new one, except
that --join is done after it. It won't run twice under one name.

Its tokens and each server's key are in $XDG_DATA_HOME/ttt/bots/. It stops if a key changes, except on loopback. If the
host has replaced the server, give the key from the server's log with --accept-key. After the host's reset-token, give the
code with --recover. After a rename, go on giving the old --name.
"""
import argparse
import base64
import contextlib
import hashlib
import ipaddress
import json
import os
import random
import secrets
import socket
import ssl
import sys
import time
import unicodedata
import urllib.parse
from pathlib import Path
from typing import Any, Iterator, Optional

if sys.platform != "win32":
    import fcntl

Message = dict[str, Any]


def choose_move(board: list[str], me: str, win: int) -> tuple[int, int]:
    """Gives a free cell's row and column, from 0. `board` is rows like "X*O", and `win` in a line wins."""
    free = [(row, col) for row, marks in enumerate(board) for col, mark in enumerate(marks) if mark == "*"]
    return random.choice(free)


def choose_variant_move(state: Message, me: str) -> tuple[int, int]:
    """The same for a variant. `state` is the server's whole message, with `variant`, `board`, `last` and `legal`."""
    row, col = random.choice(state["legal"])
    return row, col


def choose_side(state: Message) -> str:
    """Gives "X" or "O", after the first stones of swap2. O moves next."""
    return random.choice("XO")


def messages_from(connection: socket.socket) -> Iterator[Message]:
    with contextlib.suppress(OSError):
        for line in connection.makefile("rb"):
            if line.endswith(b"\n"):
                yield json.loads(line)


def send(connection: socket.socket, request: Message) -> None:
    with contextlib.suppress(OSError):  # the next read finds it too
        connection.sendall(json.dumps(request).encode() + b"\n")


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def data_folder() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "ttt/bots"


class ServerKey:
    """The key that an address first showed, saved beside its tokens. They go to no other."""

    def __init__(self, address: str, accepted: Optional[str]) -> None:
        self.address, self.accepted = address, accepted
        self.file = data_folder() / f"{urllib.parse.quote(address, safe='')}.key"
        self.seen: Optional[str] = None  # in this run

    def check(self, connection: ssl.SSLSocket) -> str:
        """Gives what this server's tokens are saved under."""
        digest = hashlib.sha256(connection.getpeercert(binary_form=True) or b"").digest()
        key = "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
        saved = self.file.read_text().strip() if self.file.exists() else ""
        # On this machine, another key is just another server, and gets tokens of its own.
        is_local = ipaddress.ip_address(connection.getpeername()[0]).is_loopback
        expected = self.seen or self.accepted or (key if is_local else saved or key)
        if key != expected:
            sys.exit(f"The server's key is {key}, and should be {expected}. Someone may be posing as it, so nothing was sent.\n"
                     "If the host has replaced the server, ask for the key in its log, and give that with --accept-key.")
        self.seen = key
        if saved != key and (not saved or self.accepted):
            self.save(key)
        elif saved != key:
            return f"{self.address}-{digest.hex()[:32]}"
        return self.address

    def save(self, key: str) -> None:
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(key)
        except OSError as error:
            print(f"Cannot save the server's key: {error}", file=sys.stderr, flush=True)


class Token:
    """One for each server and name, so that no server or other bot learns what proves this name."""

    def __init__(self, server: str, name: str, recovery_code: Optional[str]) -> None:
        shared = data_folder() / urllib.parse.quote(server, safe=":")  # may hold a token for every name
        self.file = Path(f"{shared}-{hashlib.sha256(name_key(name).encode()).hexdigest()[:16]}")
        self.unproved = Path(f"{self.file}.new")  # until the server has welcomed it
        try:
            self.prepare_files(name)
        except OSError as error:
            print(f"Cannot save a token: {error}", file=sys.stderr, flush=True)
        files = [self.file] if self.file.exists() else [self.unproved, shared]
        self.untried = [file.read_text() for file in files if file.exists()]
        if recovery_code:
            self.untried = [recovery_code.replace("-", "").lower()]
        if not self.try_next():
            sys.exit("Without a saved token, the name would be lost.")

    def prepare_files(self, name: str) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.lock = open(f"{self.file}.lock", "w")
        if sys.platform != "win32":
            try:
                fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                sys.exit(f"A bot called {name!r} is already playing there from this computer. Give this one another --name.")
        if not self.file.exists() and not self.unproved.exists():
            self.unproved.write_text(secrets.token_hex(16))

    def try_next(self) -> bool:
        """False if there is no other to try."""
        if not self.untried:
            return False
        self.text = self.untried.pop(0)
        return True

    def keep(self) -> None:
        self.untried = []
        with contextlib.suppress(OSError):  # said already
            if not self.file.exists() or self.file.read_text() != self.text:
                self.file.write_text(self.text)
            self.unproved.unlink(missing_ok=True)


class Bot:
    def __init__(self, name: str, token: Token, invite: Optional[str], way_in: Message) -> None:
        self.name = name
        self.token = token
        self.invite = invite
        self.way_in = way_in
        self.match: Optional[str] = None
        self.has_signed_in = False
        self.has_asked = False

    def play(self, connection: socket.socket) -> Optional[Message]:
        """Plays until the match ends, and gives its last state; or None if the connection ends first."""
        sent: Message = {"type": "use", "features": ["variants"], "id": "use"}
        send(connection, sent)
        for message in messages_from(connection):
            if message.get("match_result"):
                return message
            if "retry_ms" in message:
                time.sleep(message["retry_ms"] / 1000)
            if request := sent if "retry_ms" in message else self.answer(message):
                sent = request
                send(connection, sent)
        return None

    def answer(self, message: Message) -> Optional[Message]:
        kind = message["code"] if message["type"] == "error" else message["type"]
        if message.get("id") == "use" and kind != "ok" and self.way_in.get("variant") not in (None, "classic"):
            sys.exit("This server is too old for variants.")
        if message.get("id") == "use" or (kind == "name_taken" and self.token.try_next()):
            return {"type": "hello", "name": self.name, "token": self.token.text, "invite": self.invite}
        if kind == "welcome":
            if name_key(message["name"]) != name_key(self.name):
                print(f"The host has renamed this bot {message['name']!r}. Go on starting it with the old --name.", flush=True)
            self.name, self.has_signed_in = message["name"], True
            self.token.keep()
            if message["match"]:  # its state comes next
                print(f"Resuming match {message['match']}", flush=True)
                if self.has_yet_to_join():
                    print(f"It was left unfinished. The code {self.way_in['code']} will be joined after it.", flush=True)
                return None
            if message["code"] and self.way_in.get("opponent") != "friend":  # left by an earlier run
                return {"type": "cancel", "id": "old offer"}
            if not message["code"]:
                return {"type": "show", "match": self.match} if self.match else self.ask_for_match()
        if message.get("id") == "old offer":
            return self.ask_for_match()
        if kind == "name_taken":
            sys.exit(f"{message['message']!r} If the name is this bot's, give the host and port that it first played on, "
                     "or ask the host for a code for --recover.")
        if kind in ("waiting", "welcome"):
            print(f"Waiting, with the code {message['code']}", flush=True)
        elif kind == "state":
            return self.answer_state(message)
        elif message["type"] == "error" and kind not in ("stale", "no_match", "shutting_down", "renamed"):
            sys.exit(f"The server says: {message['message']!r}")
        return None

    def ask_for_match(self) -> Message:
        self.has_asked = True
        return self.way_in

    def has_yet_to_join(self) -> bool:
        return self.way_in["type"] == "join" and not self.has_asked

    def answer_state(self, state: Message) -> Optional[Message]:
        self.match = state["match"]
        me = next(player["symbol"] for player in state["players"] if player["name"] == self.name)
        if state["result"]:
            return {"type": "next", "match": state["match"], "round": state["round"]}
        swap2 = state.get("swap2")  # until a side is chosen, it says who acts
        if (state["players"][swap2["by"]]["symbol"] if swap2 else state["turn"]) != me:
            return None  # a draw offer needs no answer: the next move declines it
        if swap2 and "choose" in swap2["can"]:
            return {"type": "choose", "symbol": choose_side(state), "match": state["match"], "ply": state["ply"]}
        me = state["turn"]
        row, col = choose_variant_move(state, me) if "variant" in state else choose_move(state["board"], me, state["win"])
        # With the match and ply in it, a move that is sent twice is made once.
        return {"type": "move", "row": row, "col": col, "match": state["match"], "ply": state["ply"]}


def start_tls(connection: socket.socket) -> ssl.SSLSocket:
    """Anyone on the path can rewrite what comes before the handshake, so nothing in it is believed or kept."""
    send(connection, {"type": "start_tls", "id": "tls"})
    try:
        reply = next(each for each in messages_from(connection) if each["type"] in ("ok", "error"))
    except StopIteration:
        raise ConnectionError("the server didn't answer") from None
    except (ValueError, TypeError, KeyError):
        sys.exit("That is not a ttt server.")
    if reply.get("code") in ("shutting_down", "server_full"):
        raise ConnectionError(repr(reply.get("message")))
    if reply.get("code") == "tls_required":
        sys.exit("That port speaks only TLS: add --tls.")
    if reply["type"] != "ok":
        sys.exit(f"The server refused to encrypt the connection, so nothing was sent: {reply.get('message')!r}\n"
                 "Either someone is posing as it, or it is old, and its host must upgrade it.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # ServerKey does the checking
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    return context.wrap_socket(connection)


def connect(host: str, port: int, tls: bool) -> ssl.SSLSocket:
    with socket.create_connection((host, port), timeout=20) as plain:
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection = ssl.create_default_context().wrap_socket(plain, server_hostname=host) if tls else start_tls(plain)
    connection.settimeout(None)
    return connection


def clock(text: str) -> Message:
    minutes, _, seconds = text.partition("+")
    if text == "none" or text.endswith("/move"):
        return {"clock_ms": 0, "move_seconds": 0 if text == "none" else int(text.removesuffix("/move"))}
    return {"clock_ms": round(float(minutes) * 60_000), "increment_ms": round(float(seconds or 0) * 1000)}


def opening(text: str) -> list[list[int]]:
    return [[int(number) for number in cell.split(",")] for cell in text.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("host", nargs="?", default="localhost")
    parser.add_argument("--port", type=int, default=7733)
    parser.add_argument("--tls", action="store_true", help="for a tls:// server; trusts the system's roots, or $SSL_CERT_FILE")
    parser.add_argument("--accept-key", metavar="SHA256:...", help="the key in the server's log, if it has been replaced")
    parser.add_argument("--name", required=True)
    parser.add_argument("--invite", metavar="PHRASE", help="if the server wants one for new names")
    parser.add_argument("--recover", metavar="CODE", help="a recovery code, after the host has reset the name's token")
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument("--anyone", dest="opponent", action="store_const", const="anyone", default="computer")
    whom.add_argument("--friend", dest="opponent", action="store_const", const="friend", help="make a code")
    whom.add_argument("--join", metavar="CODE")
    parser.add_argument("--level", choices=["easy", "medium", "hard"])
    parser.add_argument("--variant", choices=["classic", "ultimate", "misere", "vanishing", "exact", "majority"])
    for setting in ("rounds", "size", "win"):
        parser.add_argument(f"--{setting}", type=int)
    parser.add_argument("--clock", type=clock, default={}, help="minutes + seconds added, such as 3+2; or 30/move; or none")
    parser.add_argument("--second", action="store_const", const=True, help="let the opponent move first")
    parser.add_argument("--opening", type=opening, action="append", dest="openings", help='such as "1,1 0,0", from 0')
    parser.add_argument("--swap2", action="store_const", const="swap2", dest="opening_rule", help="for five in a row")
    options = parser.parse_args()
    host, _, port = options.host.partition(":")
    if port.isdigit():  # as the server prints it
        options.host, options.port = host, int(port)

    settings = ("opponent", "level", "rounds", "variant", "size", "win", "second", "openings", "opening_rule")
    play = {"type": "play", **{key: vars(options)[key] for key in settings}, **options.clock}
    way_in = {"type": "join", "code": options.join} if options.join else play
    os.umask(0o077)
    key, bot = ServerKey(f"{options.host}:{options.port}", options.accept_key), None
    for _ in range(300):
        try:
            connection = connect(options.host, options.port, options.tls)
            server = key.address if options.tls else key.check(connection)
        except OSError as error:
            if not bot or not bot.has_signed_in:
                sys.exit(f"Cannot play on {options.host}, port {options.port}: {error}")
        else:
            bot = bot or Bot(options.name, Token(server, options.name, options.recover), options.invite, way_in)
            with connection:
                state = bot.play(connection)
            if state:
                scores = ", ".join(f"{player['name']!r} {player['score']}" for player in state["players"])
                print(f"Match {state['match']} is over ({state['match_result']['reason']}): {scores}", flush=True)
                if not bot.has_yet_to_join():
                    return
                bot.match = None
                continue
            print("The connection was lost. Reconnecting...", flush=True)
        time.sleep(random.uniform(0.5, 1.5))
    sys.exit("The server didn't come back.")


if __name__ == "__main__":
    main()
