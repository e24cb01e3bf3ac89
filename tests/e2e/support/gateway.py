"""Starts the real gateway on loopback, and visits it with OpenSSH's client."""
import re
import select
import signal
import subprocess
from pathlib import Path

from console import Console
from server import BIN, ENVIRONMENT, PATIENCE


def make_key(file):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file], check=True)
    return file


def descendants_of(root):
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
        except OSError:
            pass
    found = [root]
    for process in found:
        found += [child for child, parent in parents.items() if parent == process]
    return found[1:]


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Gateway:
    def __init__(self, folder, *flags, **variables):
        self.folder, self.state, self.flags, self.port = folder, folder / "state", flags, 0
        self.variables = variables
        self.consoles = []
        self.start()

    def start(self):
        command = [BIN / "ttt-ssh", "--host", "127.0.0.1", "--port", str(self.port), "--state", self.state, *self.flags]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env={**ENVIRONMENT, **self.variables})
        with self.process.stdout as out:
            line = out.readline().decode() if select.select([out], [], [], PATIENCE)[0] else ""
        assert (found := re.fullmatch(r"listening on 127\.0\.0\.1:(\d+)\n", line)), self.log
        self.port = int(found[1])

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def children(self):
        return descendants_of(self.process.pid)

    def ssh(self, *command, user="ada", key=None, options=()):
        """The command line. It reads none of the user's own files."""
        identity = ["-i", str(key)] if key else ["-o", "IdentityFile=none"]
        return ["ssh", "-F", "/dev/null", "-p", str(self.port), "-l", user, *options, *identity, "-o", "IdentitiesOnly=yes",
                "-o", "IdentityAgent=none", "-o", "StrictHostKeyChecking=accept-new", "-o", "LogLevel=INFO",
                "-o", f"UserKnownHostsFile={self.folder}/known_hosts", "127.0.0.1", *command]

    def run(self, *command, keys="", **who):
        return subprocess.run(self.ssh(*command, **who), input=keys, capture_output=True, text=True, timeout=PATIENCE)

    def open(self, *command, terminal=False, **who):
        self.consoles.append(Console(self.ssh(*command, **who), {**ENVIRONMENT, "TERM": "xterm"}, terminal))
        return self.consoles[-1]

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def close(self):
        for console in self.consoles:
            console.close()
        return self.stop()
