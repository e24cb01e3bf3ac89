"""Starts the real server on loopback, with a database of its own."""
import os
import re
import select
import signal
import subprocess
import time
from pathlib import Path

BIN = Path(os.environ.get("TTT_BIN", "build/bin")).resolve()
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("TTT_")}
PATIENCE = 40  # seconds; a bound on waiting, never a measure of speed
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


def can_unshare(*flags):
    return subprocess.run(["unshare", "--map-root-user", *flags, "true"], capture_output=True).returncode == 0


class Server:
    def __init__(self, folder, *flags, host="127.0.0.1", wrapper=()):
        self.folder = folder
        self.db = folder / "ttt.db"
        self.flags = flags
        self.host = host
        self.port = 0
        self.start(wrapper)

    def start(self, wrapper=()):
        """`wrapper` is a command that runs the server's."""
        host = ["--host", self.host] if self.host else []
        command = [*wrapper, BIN / "ttt-server", *host, "--port", str(self.port), "--db", self.db, *self.flags]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, start_new_session=True, env=ENVIRONMENT)
        with self.process.stdout as out:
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

    def stop(self, how=signal.SIGTERM):
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.wait(PATIENCE)

    def restart(self, how=signal.SIGKILL):
        self.stop(how)
        self.start()
