#!/usr/bin/env python3
"""Makes docs/client.svg from the real client, in tmux, against a bot. Run it after a build."""
import html
import json
import os
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(os.environ.get("TTT_BIN", ROOT / "build/bin"))
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
PAPER, INK = "#1b1f27", "#d8dee9"
COLOURS = {31: "#f07178", 32: "#a3d977", 35: "#ff9cee", 36: "#6fdcf5"}

# Box characters are drawn as strokes from the cell's middle, so that they meet in any font.
ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu",
        "├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud"}
STROKES = {"l": f"h{-CELL_WIDTH / 2}", "r": f"h{CELL_WIDTH / 2}", "u": f"v{-CELL_HEIGHT / 2}", "d": f"v{CELL_HEIGHT / 2}"}


class Stage:
    def __init__(self, folder: str, port: int) -> None:
        self.socket = f"{folder}/tmux"
        self.env = {**os.environ, "XDG_DATA_HOME": folder, "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        self.bot = socket.create_connection(("127.0.0.1", port))
        self.send(type="hello", name="Bo", token="only for this picture")
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS),
                  str(BIN / "ttt-client"), f"localhost:{port}", "--name", "Ada", "--size", "3")

    def tmux(self, *arguments: str) -> str:
        return subprocess.check_output(["tmux", "-u", "-S", self.socket, *arguments], env=self.env, encoding="utf-8")

    def send(self, **request: object) -> None:
        self.bot.sendall(json.dumps(request).encode() + b"\n")

    def wait_for(self, text: str) -> None:
        for _ in range(200):
            if text in self.tmux("capture-pane", "-p"):
                return
            time.sleep(0.05)
        raise SystemExit(f"the client never showed {text!r}")

    def answer(self, question: str, line: str) -> None:
        self.wait_for(question)
        self.tmux("send-keys", "-l", line + "\r")

    def exchange(self, ada: str, bo: tuple[int, int]) -> None:
        self.answer("Row", ada)
        self.wait_for(f"Ada played {ada}")
        self.send(type="move", row=bo[0] - 1, col=bo[1] - 1)
        self.wait_for(f"Bo played {bo[0]},{bo[1]}")

    def perform(self) -> str:
        """A first match gives both a rating. The picture is of the rematch."""
        self.answer("Choose", "online")
        self.answer("Rounds", "3")
        self.wait_for("Waiting for an opponent")
        self.send(type="play", opponent="anyone", rounds=3)
        self.exchange("2,2", (1, 2))
        self.send(type="resign")
        self.answer("r for a rematch", "r")
        self.wait_for("offered a rematch")
        self.send(type="rematch")
        self.send(type="say", text="my turn to start")
        self.send(type="move", row=0, col=0)
        self.answer("Row", "say good luck!")
        self.exchange("2,2", (3, 3))
        self.exchange("1,2", (3, 2))
        self.tmux("send-keys", "Down", "Left")
        self.wait_for("[*]")
        return self.tmux("capture-pane", "-p", "-e", "-N")


def styled_cells(capture: str) -> Iterator[tuple[int, int, str, set[int]]]:
    """Each cell's row, column and character, with the terminal's attribute codes that are on."""
    codes: set[int] = set()
    for row, line in enumerate(capture.splitlines()):
        col = 0
        for escape, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                yield row, col, character, codes
                col += 1
                continue
            for code in (int(part or 0) for part in escape.split(";")):
                codes = set() if code == 0 else {on for on in codes if not on // 10 == code // 10 == 3} | {code}


def shapes(row: int, col: int, character: str, codes: set[int]) -> Iterator[str]:
    x, y = MARGIN + col * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
    ink = next((COLOURS[code] for code in codes if code in COLOURS), INK)
    if 7 in codes:
        yield f'<rect x="{x}" y="{y}" width="{CELL_WIDTH + 0.5}" height="{CELL_HEIGHT + 0.5}" fill="{ink}"/>'
        ink = PAPER
    if character in ARMS:
        path = "".join(f"M{x + CELL_WIDTH / 2} {y + CELL_HEIGHT / 2}{STROKES[arm]}" for arm in ARMS[character])
        yield f'<path d="{path}" stroke="#6b7385"/>'
    elif character != " ":
        style = (' font-weight="bold"' if 1 in codes else "") + (' opacity=".6"' if 2 in codes else "")
        yield f'<text x="{x}" y="{y + CELL_HEIGHT - 5}" fill="{ink}"{style}>{html.escape(character)}</text>'


def svg(capture: str) -> str:
    width, height = COLUMNS * CELL_WIDTH + 2 * MARGIN, ROWS * CELL_HEIGHT + 2 * MARGIN
    body = "".join(shape for cell in styled_cells(capture) for shape in shapes(*cell))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="15" '
            f'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
            f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>{body}</svg>\n')


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(BIN / "ttt-server"), "--host", "127.0.0.1", "--port", "0", "--db", f"{folder}/ttt.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                stage = Stage(folder, int(server.stdout.readline().rsplit(":", 1)[1]))
                try:
                    (ROOT / "docs/client.svg").write_text(svg(stage.perform()), encoding="utf-8")
                finally:
                    stage.tmux("kill-server")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
