"""Programs that play, well and badly, and ways to look at an arena of them."""
import csv
import io
import zipfile
from pathlib import Path

EXAMPLES = Path(__file__).parents[3] / "protocol/examples"
PATIENT = ("--move-ms", "30000")  # so that a busy machine makes no fault


def python_bot(each_turn="", move='*turn["legal"][0]'):
    """It never flushes."""
    return ("import json, os, subprocess, sys, time\n"
            f"for line in sys.stdin:\n    turn = json.loads(line)\n    {each_turn}\n    print({move})\n")


FIRST = python_bot()
LAST = python_bot(move='*turn["legal"][-1]')
SHELL = 'while read -r line; do\n  cell=${line#*[[}\n  cell=${cell%%]*}\n  echo "${cell/,/ }"\ndone\n'

# As most course solutions do, it counts the marks to see whose turn it is.
PERFECT = """import functools, json, sys
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
@functools.cache
def best(board):
    if any(board[a] == board[b] == board[c] != "*" for a, b, c in LINES):
        return -1 - board.count("*"), None
    mark = "X" if board.count("X") == board.count("O") else "O"
    return max(((-best(board[:i] + mark + board[i + 1:])[0], i) for i in range(9) if board[i] == "*"), default=(0, None))
for line in sys.stdin:
    print(*divmod(best("".join(json.loads(line)["board"]))[1], 3))
"""

# It keeps its own record of the game, so it fails if it is told too little, or is used for a second game.
CODINGAME = """import sys
taken = set()
while True:
    last = tuple(map(int, input().split()))
    legal = [tuple(map(int, input().split())) for _ in range(int(input()))]
    assert last not in taken and not taken & set(legal) and (last != (-1, -1) or not taken)
    taken |= {last, legal[-1]}
    for move in legal:
        print(*move, file=sys.stderr)
    print(*legal[-1], "good luck")
"""

# Plays the first empty point, logs all that it hears, and has the habits that the protocol allows.
GOMOCUP = r"""
import sys
taken = set()
def move():
    x, y = next((x, y) for y in range(size) for x in range(size) if (x, y) not in taken)
    taken.add((x, y))
    print(f"MESSAGE thinking of 3,3\r\nDEBUG 4,4\r\n{x},{y}", end="\r\n")
for line in sys.stdin.buffer:
    assert line.endswith(b"\r\n")
    print("heard", line.decode().strip(), file=sys.stderr)
    word, *rest = line.decode().replace(",", " ").split()
    if word == "START":
        size = int(rest[0])
        print("ok")
    elif word == "TURN":
        taken.add((int(rest[0]), int(rest[1])))
    elif word.isdigit():
        taken.add((int(word), int(rest[0])))
    if word in ("BEGIN", "TURN", "DONE"):
        move()
while True:
    pass
"""


def hand_in(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def as_on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


def rows_of(file):
    with open(file, newline="", encoding="utf-8-sig") as lines:
        return list(csv.DictReader(lines))


def standings(out):
    return {row["name"]: row for row in rows_of(out / "standings.csv")}


def processes_of(home):
    """Every live process that was started on that computer, whoever its parent is now. A sandbox keeps only HOME."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if f"HOME={home}\0".encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            pass
    return found
