"""Servers that share a PostgreSQL database, and a wire to it that a test can watch and hold up."""
import socket
import subprocess
import threading
import time
from contextlib import suppress

from server import BIN, ENVIRONMENT, PATIENCE, UNLIMITED, wait_until


class Node:
    """A server that may lead or stand by. It keeps any port that it has had."""

    def __init__(self, log, db, *flags, host="127.0.0.1", port=0):
        self.log_file, self.db, self.flags, self.host, self.port = log, db, flags, host, port
        self.start()

    def start(self):
        self.said, self.is_leading, self.took_over_at = [], False, 0
        command = [BIN / "ttt-server", "--host", self.host, "--port", str(self.port), "--db", self.db, *UNLIMITED, *self.flags]
        with open(self.log_file, "ab") as log:
            self.process = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command], stdout=subprocess.PIPE, stderr=log,
                                            text=True, env=ENVIRONMENT)
        self.listener = threading.Thread(target=self.listen, args=(self.process,), daemon=True)
        self.listener.start()
        wait_until(lambda: self.said or self.process.poll() is not None)
        assert self.said, self.log

    def listen(self, process):
        with process.stdout as lines:
            for line in lines:
                if line.startswith("listening on"):
                    self.port, self.took_over_at, self.is_leading = int(line.split(":")[-1]), time.monotonic(), True
                elif line.startswith("metrics on"):
                    self.metrics = line.split()[-1]
                elif line == "standing by\n":
                    self.is_leading = False
                self.said.append(line.strip())
        self.is_leading = False

    @property
    def address(self):
        return f"{self.host}:{self.port}"

    @property
    def log(self):
        return self.log_file.read_text()

    def stop(self, how):
        self.process.send_signal(how)
        status = self.process.wait(PATIENCE)
        self.listener.join()
        return status


def free_port():
    """For a program that can't pick one, or that must be named before it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Wire:
    """A TCP port that leads to a cluster. It keeps what servers send. From `holds_from` on, it waits to be opened.

    Like a proxy, it closes a connection on which a server has sent nothing for `idle_limit` seconds.
    """

    def __init__(self, cluster, idle_limit=None):
        self.idle_limit = idle_limit
        self.cluster, self.sent, self.is_open = cluster, [], threading.Event()
        self.holds_from = None
        self.is_open.set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.hosts = f"127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while True:
                near, far = self.listener.accept()[0], socket.socket(socket.AF_UNIX)
                near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                near.settimeout(self.idle_limit)
                far.connect(f"{self.cluster.folder}/.s.PGSQL.{self.cluster.port}")
                self.sent.append(bytearray())
                for ends in ((near, far, self.sent[-1]), (far, near, bytearray())):
                    threading.Thread(target=self.carry, args=ends, daemon=True).start()

    def carry(self, source, target, kept):
        with suppress(OSError):
            while part := source.recv(65536):
                kept += part
                if self.holds_from and self.holds_from in part:
                    self.holds_from = None
                    self.is_open.clear()
                self.is_open.wait()
                target.sendall(part)
        self.is_open.wait()
        with suppress(OSError):
            target.shutdown(socket.SHUT_WR)

    def statements(self):
        """For each of the writer's round trips so far, how many statements it had."""
        stream = bytes(next(sent for sent in self.sent if b"pass_fence($1" in sent))
        at, trips = stream.index(b"Q\0"), [0]  # the first message after signing in
        while at + 5 <= len(stream):
            trips[-1] += stream[at] == ord("E")
            trips += [0] if stream[at] in b"SQ" else []
            at += 1 + int.from_bytes(stream[at + 1:at + 5], "big")
        return trips[:-1]

    def close(self):
        self.is_open.set()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
