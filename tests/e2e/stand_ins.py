"""Things for the client to talk to other than the server itself, all on loopback."""
import contextlib
import select
import socket
import threading

from server import PATIENCE


class Listener:
    """Gives each connection to `serve`, on a thread of its own."""

    def __init__(self, serve):
        self.socket = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.serve = serve
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._serve, args=(self.socket.accept()[0],), daemon=True).start()

    def _serve(self, connection):
        with connection, contextlib.suppress(OSError):
            connection.settimeout(PATIENCE)
            self.serve(connection)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.socket.close()


class Proxy(Listener):
    """Relays to the server. It can cut a connection instead of passing something on, or go silent."""

    def __init__(self, server):
        self.server = server
        self.cut_at = None  # bytes, in either direction; it cuts once
        self.refusing = False
        self.relayed = set()
        self.silenced = set()
        super().__init__(self._relay)

    def cut(self):
        for near in list(self.relayed):
            near.shutdown(socket.SHUT_RDWR)

    def silence(self):
        self.silenced |= self.relayed

    def _relay(self, near):
        if self.refusing:
            return
        with socket.create_connection(("127.0.0.1", self.server.port)) as far:
            self.relayed.add(near)
            try:
                while ready := select.select([near, far], [], [], PATIENCE)[0]:
                    data = ready[0].recv(65536)
                    if not data:
                        return
                    if self.cut_at and self.cut_at in data:
                        self.cut_at = None
                        return
                    if near not in self.silenced:
                        (far if ready[0] is near else near).sendall(data)
            finally:
                self.relayed.discard(near)
