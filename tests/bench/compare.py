#!/usr/bin/env python3
"""Compares ttt's CPU a move with a bare relay's and two game servers', in interleaved runs. Prints JSON."""
import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path

BIN = Path(os.environ.get("TTT_BIN", "build/bin")).resolve()


def install_peers():
    """In the build folder, at the locked versions, and without running any package's scripts."""
    if not shutil.which("npm"):
        sys.exit("The peers need Node.js 18 or later, and npm. Install them, or pass --no-peers.")
    folder = shutil.copytree(Path(__file__).parent / "peers", BIN.parent / "peers", dirs_exist_ok=True)
    subprocess.run(["npm", "ci", "--ignore-scripts", "--loglevel=error"], cwd=folder, stdout=sys.stderr, check=True)
    return folder


def measure(name, command):
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(f"{name} failed:\n{run.stderr}")
    return json.loads(run.stdout)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, 100), metavar="N", default=3)
    parser.add_argument("--seconds", type=int, choices=range(1, 601), metavar="N", default=10)
    parser.add_argument("--no-peers", action="store_true", help="leave out Colyseus and boardgame.io, which need npm")
    parser.add_argument("--against", metavar="SERVER", help="also measure this other build of ttt-server")
    options = parser.parse_args()

    seconds = str(options.seconds)
    load = BIN / "ttt-load"
    commands = {"floor": [BIN / "ttt-floor-driver", BIN / "ttt-floor-relay", "200", seconds],
                "ttt": [load, "matches", "--seconds", seconds],
                "ttt, single rounds": [load, "singles", "--seconds", seconds],
                "ttt, 2000 pairs": [load, "matches", "--seconds", seconds, "--pairs", "2000"]}
    if options.against:
        commands["ttt, other build"] = commands["ttt"] + ["--server", options.against]
    if not options.no_peers:
        driver = install_peers() / "run.mjs"
        commands |= {peer: ["node", driver, peer, "--seconds", seconds] for peer in ("colyseus", "boardgameio")}

    runs = {name: [] for name in commands}
    for number in range(1, options.runs + 1):
        for name, command in commands.items():
            runs[name].append(measure(name, command))
            print(f"run {number} of {options.runs}: {name}: {runs[name][-1]['server_cpu_us_per_move']} µs a move",
                  file=sys.stderr)

    def median(name, figure="server_cpu_us_per_move"):
        return statistics.median(run[figure] for run in runs[name])

    print(json.dumps({name: {"cpu_us_per_move": median(name), "times_ttt": round(median(name) / median("ttt"), 2),
                             "moves_per_s": median(name, "moves_per_s"), "runs": runs[name]} for name in runs}, indent=1))


if __name__ == "__main__":
    main()
