"""Runs the real client, through pipes or on a pseudo-terminal."""
import json
import os
import pty
import re
import select
import subprocess
import time

from server import BIN, ENVIRONMENT, PATIENCE

MENU = "Choose, or press Enter"


def environment(home):
    return {**ENVIRONMENT, "XDG_DATA_HOME": str(home), "TERM": "xterm"}


class Console:
    def __init__(self, command, env, terminal):
        self.unread = b""
        self.output = b""
        if terminal:
            self.screen, far = pty.openpty()
            self.keys = os.dup(self.screen)
            far_in, far_out = far, os.dup(far)
        else:
            far_in, self.keys = os.pipe()
            self.screen, far_out = os.pipe()
        self.process = subprocess.Popen(command, stdin=far_in, stdout=far_out, stderr=far_out, env=env)
        os.close(far_in)
        os.close(far_out)

    def _read(self, deadline):
        ready = select.select([self.screen], [], [], max(deadline - time.monotonic(), 0))[0]
        assert ready, f"nothing more came after:\n{self.output.decode(errors='replace')[-1500:]}"
        try:
            chunk = os.read(self.screen, 65536).replace(b"\r", b"")
        except OSError:  # how a pseudo-terminal says that the other side has closed
            chunk = b""
        self.unread += chunk
        self.output += chunk
        return chunk

    def expect(self, pattern):
        """Reads up to the end of the regular expression's next match, and returns all that."""
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(pattern.encode(), self.unread)):
            assert self._read(deadline), f"it ended without {pattern!r}:\n{self.output.decode()[-1500:]}"
        seen, self.unread = self.unread[:found.end()], self.unread[found.end():]
        return seen.decode()

    def type(self, line):
        os.write(self.keys, line.encode() + b"\n")

    def answer(self, question, line):
        seen = self.expect(question + r"[^\n]*: ")
        self.type(line)
        return seen

    def end_input(self):
        os.close(self.keys)
        self.keys = None

    def finish(self):
        """Waits for it to end, and returns its exit status."""
        deadline = time.monotonic() + PATIENCE
        while self._read(deadline):
            pass
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in filter(None, (self.keys, self.screen)):
            os.close(descriptor)


class Computer:
    """One person's computer: clients started here share their saved identities."""

    def __init__(self, home):
        self.home = home
        self.consoles = []
        self.wrapper = []

    def identities(self):
        return [json.loads(file.read_text()) for file in self.home.glob("ttt/identities/*.json")]

    def forget_keys(self):
        """Leaves the identities as the first format had them."""
        for file in self.home.glob("ttt/identities/*.json"):
            record = json.loads(file.read_text())
            del record["key"]
            file.write_text(json.dumps({**record, "version": 1}))

    def run(self, *arguments, keys="", **variables):
        command = [*self.wrapper, BIN / "ttt-client", *arguments]
        # A whole grading or arena takes most of a minute under the sanitizers.
        return subprocess.run(command, input=keys, capture_output=True, text=True, timeout=5 * PATIENCE,
                              env={**environment(self.home), **variables})

    def open(self, *arguments, terminal=True):
        command = [*self.wrapper, BIN / "ttt-client", *arguments, "--plain"]
        self.consoles.append(Console(command, environment(self.home), terminal))
        return self.consoles[-1]

    def close(self):
        for console in self.consoles:
            console.close()
