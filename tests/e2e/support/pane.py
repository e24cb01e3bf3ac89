"""Runs the real client in a shell inside tmux, and reads its screen."""
import re
import shlex
import subprocess
import time

from console import environment
from server import BIN, PATIENCE

SHELL = "env PS1='$ ' bash --norc --noediting"  # with no line editor, it changes no terminal setting


class Pane:
    def __init__(self, socket, home, size):
        self.socket = socket
        self.env = {**environment(home), "LC_ALL": "C.UTF-8", "HISTFILE": "/dev/null"}
        for name in ("TMUX", "NO_COLOR", "LINES", "COLUMNS"):
            self.env.pop(name, None)
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", str(size[0]), "-y", str(size[1]), SHELL)

    def tmux(self, *arguments, check=True):
        command = ["tmux", "-u", "-S", self.socket, *arguments]
        return subprocess.run(command, env=self.env, check=check, capture_output=True, encoding="utf-8").stdout

    def start(self, *arguments, variables=""):
        self.type(f"{variables} {shlex.join([str(BIN / 'ttt-client'), *arguments])}")
        return self

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def write(self, text):
        self.press("-l", text)

    def type(self, line):
        self.write(line + "\r")

    def click(self, x, y):
        if self.show("mouse_sgr_flag") == "1":
            self.write(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")
        else:
            self.press("-H", *(f"{byte:x}" for button in (32, 35) for byte in (*b"\x1b[M", button, 33 + x, 33 + y)))

    def resize(self, width, height):
        self.tmux("resize-window", "-x", str(width), "-y", str(height))

    def show(self, variable):
        return self.tmux("display-message", "-p", f"#{{{variable}}}").strip()

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def see(self, *patterns):
        """Waits until one screen has all the regular expressions, and returns it.

        A screen is drawn from the top, a row at a time, and a board can come before its question. So whatever
        must be there belongs among the patterns, and what is returned is whole only down to the lowest of them.
        """
        deadline = time.monotonic() + PATIENCE
        while True:
            screen = self.screen()
            missing = [pattern for pattern in patterns if not re.search(pattern, screen, re.MULTILINE)]
            if not missing:
                return screen
            assert time.monotonic() < deadline, f"{missing} never came:\n{screen}"
            time.sleep(0.02)

    def client_pid(self):
        shell = self.show("pane_pid")
        with open(f"/proc/{shell}/task/{shell}/children") as children:
            return int(children.read())

    def close(self):
        self.tmux("kill-server", check=False)
