"""Speaks the protocol as a bot would."""
import base64
import hashlib
import itertools
import json
import socket
import ssl

from schema import check_message
from server import PATIENCE

TOKEN = "0123456789abcdef0123456789abcdef"
FIRST_WINS = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]
TIE = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 0), (1, 2), (2, 1), (2, 0), (2, 2)]


class Bot:
    """One connection. `ask` returns a request's reply, and keeps pushed messages for `pushed`."""

    def __init__(self, server, name=None, tls=None, source="127.0.0.1", proxy_header=None):
        port = int(server.proxy.rpartition(":")[2]) if proxy_header else server.port
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE, (source, 0))
        self.socket.sendall(proxy_header or b"")
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_hostname="localhost")
        self.lines = self.socket.makefile("rb")
        self.ids = itertools.count(1)
        self.backlog = []
        self.greeting = self.read()
        if name:
            self.welcome = self.expect("welcome", "hello", name=name, token=TOKEN)

    def start_tls(self):
        self.expect("ok", "start_tls")
        return self.shake_hands()

    def shake_hands(self, context=None):
        """Gives the fingerprint of the server's key."""
        self.lines.close()
        self.socket = (context or trusting_anyone()).wrap_socket(self.socket)
        self.lines = self.socket.makefile("rb")
        digest = hashlib.sha256(self.socket.getpeercert(binary_form=True)).digest()
        return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")

    def read(self):
        line = self.lines.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the server closed the connection")
        return self._decode(line)

    def read_to_end(self):
        return [self._decode(line) for line in self.lines]

    def _decode(self, line):
        message = json.loads(line)
        check_message(message)
        return message

    def send(self, kind, /, **fields):
        self.socket.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def ask(self, kind, /, **fields):
        request = next(self.ids)
        self.send(kind, id=request, **fields)
        while (message := self.read()).get("id") != request:
            self.backlog.append(message)
        return message

    def expect(self, reply, kind, /, **fields):
        """Asks, and requires that type of reply or that error code."""
        message = self.ask(kind, **fields)
        assert kind_of(message) == reply, f"{kind} {fields}: {message}"
        return message

    def pushed(self, kind="state", **wanted):
        while True:
            message = self.backlog.pop(0) if self.backlog else self.read()
            if message["type"] == kind and wanted.items() <= message.items():
                return message

    def move(self, row, col):
        return self.expect("state", "move", row=row, col=col)

    def close(self):
        self.lines.close()
        self.socket.close()


def trusting_anyone():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def kind_of(message):
    return message["code"] if message["type"] == "error" else message["type"]


def pair(one, two, **settings):
    """Seats two signed-in bots, `one` as Player 1."""
    state = two.expect("state", "join", code=one.expect("waiting", "play", opponent="friend", **settings)["code"])
    one.pushed(match=state["match"])
    return state


def play(first, second, cells):
    """Plays the cells in turn, and requires that both see the same."""
    for cell in cells:
        state = first.move(*cell)
        assert second.pushed(ply=state["ply"])["board"] == state["board"]
        first, second = second, first
    return state


def tournament_of(host, *entrants, **options):
    code = host.expect("tournament", "tournament_create", **{"title": "Friday", "format": "swiss", **options})["tournament"]
    for entrant in entrants:
        entrant.expect("tournament", "tournament_join", tournament=code)
    return code


def free_cells(board):
    return [(row, col) for row, marks in enumerate(board) for col, mark in enumerate(marks) if mark == "*"]
