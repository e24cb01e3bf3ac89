#!/usr/bin/env python3
"""Makes the README's pictures from the real client, in tmux, among bots. Run it after a build."""
import html
import json
import os
import random
import re
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parents[1]
BIN = Path(os.environ.get("TTT_BIN", ROOT / "build/bin"))
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
PAPER, INK = "#1b1f27", "#d8dee9"
COLOURS = {31: "#f07178", 32: "#a3d977", 35: "#ff9cee", 36: "#6fdcf5"}

# Box characters are drawn as strokes from the cell's middle, so that they meet in any font.
ARMS = {"─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu",
        "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu",
        "═": "lr", "║": "ud", "╔": "rd", "╗": "ld", "╚": "ru", "╝": "lu",
        "├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud"}
STROKES = {"l": f"h{-CELL_WIDTH / 2}", "r": f"h{CELL_WIDTH / 2}", "u": f"v{-CELL_HEIGHT / 2}", "d": f"v{CELL_HEIGHT / 2}"}
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}  # the top and the height, in cells


class Bot:
    def __init__(self, port: int, name: str) -> None:
        self.name, self.random = name, random.Random(name)
        self.state: Any = {}
        self.socket = socket.create_connection(("127.0.0.1", port), 10)
        self.lines = self.socket.makefile("rb")
        self.ask(type="use", features=["variants", "tournaments"])
        self.ask(type="hello", name=name, token="only for these pictures")

    def ask(self, **request: object) -> Any:
        self.socket.sendall(json.dumps({**request, "id": 1}).encode() + b"\n")
        for message in map(json.loads, self.lines):
            self.state = message if message["type"] == "state" else self.state
            if "id" in message:
                return message

    def look(self) -> Any:
        self.ask(type="ping")
        return self.state

    def move_if_due(self) -> None:
        state = self.look()
        if any(player["name"] == self.name and player["symbol"] == state["turn"] for player in state.get("players", [])):
            free = [[row, col] for row, marks in enumerate(state["board"]) for col, mark in enumerate(marks) if mark == "*"]
            row, col = self.random.choice(state.get("legal", free))
            self.ask(type="move", row=row, col=col)


class Screen:
    def __init__(self, folder: str, *arguments: str) -> None:
        self.socket = f"{folder}/{arguments[0]}"
        self.env = {**os.environ, "XDG_DATA_HOME": folder, "LC_ALL": "C.UTF-8", "NO_COLOR": ""}
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS),
                  str(BIN / "ttt-client"), *arguments)

    def tmux(self, *arguments: str) -> str:
        return subprocess.check_output(["tmux", "-u", "-S", self.socket, *arguments], env=self.env, encoding="utf-8")

    def wait_for(self, text: str) -> None:
        for _ in range(200):
            if text in self.tmux("capture-pane", "-p"):
                return
            time.sleep(0.05)
        raise SystemExit(f"the client never showed {text!r}")

    def save(self, name: str) -> None:
        time.sleep(1.5)  # a projector draws once a second
        (ROOT / "docs" / name).write_text(svg(self.tmux("capture-pane", "-p", "-e", "-N")), encoding="utf-8")

    def close(self) -> None:
        self.tmux("kill-server")


def picture_ultimate(folder: str, port: int) -> None:
    with closing(Screen(folder, "online", f"localhost:{port}", "--name", "Ada", "--variant", "ultimate")) as ada:
        ada.wait_for("Waiting for an opponent")
        bo = Bot(port, "Bo")
        bo.ask(type="play", opponent="anyone", variant="ultimate")
        for _ in range(16):
            ada.wait_for("Your turn")
            state = bo.look()
            row, col = bo.random.choice(state["legal"])
            ada.tmux("send-keys", "-l", f"{row + 1},{col + 1}\r")
            ada.wait_for("Waiting for Bo")
            bo.move_if_due()
        bo.ask(type="say", text="didn't see that coming")
        ada.save("client.svg")


def picture_home_and_result(folder: str, port: int) -> None:
    hal = Bot(port, "Hal")
    hal.ask(type="play", opponent="anyone")
    with closing(Screen(folder, f"localhost:{port}", "--name", "Ada")) as ada:
        ada.wait_for("Hal is waiting")
        ada.save("home.svg")
        ada.tmux("send-keys", "p")
        ada.wait_for("2:00 a move")
        ada.tmux("send-keys", "Enter")
        for (row, col), answer in (((0, 1), "22"), ((2, 1), "11"), ((2, 2), "31"), ((0, 2), "21")):
            ada.wait_for("Waiting for Hal")
            hal.ask(type="move", row=row, col=col)
            ada.wait_for("Your turn")
            ada.tmux("send-keys", answer, "Enter")
        ada.wait_for("It turned")
        ada.save("result.svg")


def picture_projector(folder: str, port: int) -> None:
    bots = [Bot(port, name) for name in ("Cy", "Di", "Ed", "Flo", "Gus", "Hana", "Ines", "Jo")]
    code = bots[0].ask(type="tournament_create", title="Friday club", format="swiss", pause_seconds=0)["tournament"]
    for bot in bots:
        bot.ask(type="tournament_join", tournament=code)
    bots[0].ask(type="tournament_start", tournament=code)
    with closing(Screen(folder, "tournament", f"localhost:{port}", "--code", code, "--follow")) as projector:
        for _ in range(100):
            if bots[0].ask(type="tournament", tournament=code)["stage"] < 3:
                for bot in bots:
                    bot.move_if_due()
        for bot in bots * 2:
            bot.move_if_due()
        projector.save("projector.svg")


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
        yield f'<path d="{path}" stroke="{ink if character in "═║╔╗╚╝" else "#6b7385"}"/>'
    elif character in BLOCKS:
        top, height = (CELL_HEIGHT * share for share in BLOCKS[character])
        yield f'<rect x="{x}" y="{y + top}" width="{CELL_WIDTH + 0.5}" height="{height + 0.5}" fill="{ink}"/>'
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
        command = [str(BIN / "ttt-server"), "--host", "127.0.0.1", "--port", "0", "--rate", "0", "--db", f"{folder}/ttt.db"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                assert server.stdout
                port = int(server.stdout.readline().rsplit(":", 1)[1])
                picture_home_and_result(folder, port)
                picture_ultimate(folder, port)
                picture_projector(folder, port)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
