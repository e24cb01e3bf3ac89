#!/usr/bin/env python3
"""Times an arena of trivial Python bots on 3x3. Run it on a quiet machine.

From the project's root, after a build: tests/bench/arena.py [BOTS]
"""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
from programs import EXAMPLES, PATIENT, hand_in, rows_of  # noqa: E402
from server import BIN  # noqa: E402


def main():
    bots = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    source = (EXAMPLES / "any_move.py").read_text()
    with tempfile.TemporaryDirectory(dir=".") as name:  # a real disk, which /tmp may not be
        folder = hand_in(Path(name) / "class", {f"bot {number}.py": source for number in range(bots)})
        start = time.monotonic()
        subprocess.run([BIN / "ttt-client", "arena", "--out", f"{name}/out", *PATIENT, folder], check=True, capture_output=True)
        seconds = time.monotonic() - start
        games = rows_of(f"{name}/out/games.csv")
    assert len(games) == bots * (bots - 1) // 2 * 10 and not any(game["note"] for game in games)
    print(json.dumps({"rounds": len(games), "moves": sum(len(game["moves"].split()) for game in games),
                      "seconds": round(seconds, 2)}))


if __name__ == "__main__":
    main()
