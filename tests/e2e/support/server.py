"""Starts the real server on loopback, with a database of its own."""
import atexit
import functools
import http.client
import os
import re
import select
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path

from postgres import Cluster

BIN = Path(os.environ.get("TTT_BIN", "build/bin")).resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("TTT_")}
PATIENCE = 40  # seconds; a bound on waiting, never a measure of speed
ON_POSTGRES = os.environ.get("TTT_TEST_BACKEND") == "postgres"
UNLIMITED = ("--rate", "0", "--max-per-address", "0")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def run_server(*arguments):
    """For a command that ends by itself."""
    return subprocess.run([BIN / "ttt-server", *arguments], capture_output=True, text=True, timeout=PATIENCE,
                          env=ENVIRONMENT)


def fetch(server, path, method="GET"):
    connection = http.client.HTTPConnection(server.metrics, timeout=PATIENCE)
    connection.request(method, path)
    response = connection.getresponse()
    return response.status, response.read().decode()


def can_unshare(*flags):
    return subprocess.run(["unshare", "--map-root-user", *flags, "true"], capture_output=True).returncode == 0


@functools.cache
def shared_cluster():
    cluster = Cluster("fsync=on")  # or the server warns
    atexit.register(cluster.close)
    return cluster


def new_postgres():
    return shared_cluster().uri(shared_cluster().new_database())


def on_postgres(uri, statement):
    return shared_cluster().sql(statement, uri.rpartition("/")[2])


def new_database(file):
    """Of the kind that the tests are being run on."""
    return new_postgres() if ON_POSTGRES else file


class Server:
    def __init__(self, folder, *flags, host="127.0.0.1", wrapper=(), db=None):
        self.folder = folder
        self.db = db or new_database(folder / "ttt.db")
        self.flags = flags
        self.host = host
        self.port = 0
        self.start(wrapper)

    def start(self, wrapper=()):
        """`wrapper` is a command that runs the server's."""
        host = ["--host", self.host] if self.host else []
        command = [*wrapper, BIN / "ttt-server", *host, "--port", str(self.port), "--db", self.db, *self.flags]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, bufsize=0, start_new_session=True,
                                            env=ENVIRONMENT)
        with self.process.stdout as out:
            line = "standing by"  # as it may be until PostgreSQL has seen that the last one is gone
            while line.startswith(("standing by", "metrics on")):
                line = out.readline().decode() if select.select([out], [], [], PATIENCE)[0] else ""
            self.metrics = out.readline().decode().split()[-1] if line and "--metrics-port" in self.flags else None
            self.proxy = out.readline().decode().split()[-1] if line and "--proxy-port" in self.flags else None
        if not (found := re.fullmatch(r"listening on \S+:(\d+)\n", line)):
            self.stop(signal.SIGKILL)
            raise AssertionError(f"the server didn't start: {self.log}")
        self.port = int(found[1])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def is_on_postgres(self):
        return str(self.db).startswith("postgresql:")

    def query(self, sql):
        """Each row as text, with | between its columns."""
        if self.is_on_postgres:
            return on_postgres(self.db, sql).splitlines()
        with closing(sqlite3.connect(self.db, isolation_level=None)) as db:
            return ["|".join(map(str, row)) for row in db.execute(sql)]

    @contextmanager
    def locked_out(self):
        """Another program holds the lock that every commit needs."""
        if self.is_on_postgres:
            with shared_cluster().transaction("SELECT FROM fence FOR UPDATE", self.db.rpartition("/")[2]):
                yield
        else:
            with closing(sqlite3.connect(self.db, isolation_level=None)) as outsider:
                outsider.execute("BEGIN IMMEDIATE")
                yield

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(PATIENCE)

    def restart(self, how=signal.SIGKILL):
        self.stop(how)
        self.start()
