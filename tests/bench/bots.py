#!/usr/bin/env python3
"""Times an arena and a grading of trivial Python bots on 3x3. Run it on a quiet machine.

From the project's root, after a build: tests/bench/bots.py arena|swiss|grade BOTS
"""
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from programs import EXAMPLES, PATIENT, hand_in, rows_of  # noqa: E402
from server import BIN  # noqa: E402


def run(*arguments):
    """Gives the seconds on the wall, and those of CPU that the client's own process took."""
    start = time.monotonic()
    with subprocess.Popen([BIN / "ttt-client", *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as client:
        os.waitid(os.P_PID, client.pid, os.WEXITED | os.WNOWAIT)
        ticks = sum(map(int, Path(f"/proc/{client.pid}/stat").read_text().split()[13:15]))
    assert client.returncode == 0
    return round(time.monotonic() - start, 2), ticks / os.sysconf("SC_CLK_TCK")


def main():
    kind, bots = sys.argv[1], int(sys.argv[2])
    source = (EXAMPLES / "any_move.py").read_text()
    with tempfile.TemporaryDirectory(dir=".") as name:  # a real disk, which /tmp may not be
        folder = hand_in(Path(name) / "class", {f"bot {number}.py": source for number in range(bots)})
        command = {"arena": ["arena"], "swiss": ["arena", "--format", "swiss", "--stages", "7"], "grade": ["grade"]}[kind]
        seconds, cpu = run(*command, "--out", f"{name}/out", *PATIENT, folder)
        rows = rows_of(f"{name}/out/{'grades' if kind == 'grade' else 'games'}.csv")
    assert rows and not any(row["note"] for row in rows)
    moves = 4520 * len(rows) if kind == "grade" else sum(len(row["moves"].split()) for row in rows)
    print(json.dumps({"rows": len(rows), "moves": moves, "seconds": seconds, "own_cpu_ms_a_move": round(1000 * cpu / moves, 3)}))


if __name__ == "__main__":
    main()
