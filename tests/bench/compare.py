#!/usr/bin/env python3
"""Compares ttt's CPU a move with a bare relay's and two game servers', in interleaved runs. Prints JSON."""
import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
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


def make_certificate(folder):
    pem = Path(folder) / "bench.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-noenc", "-subj",
                    "/CN=ttt", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", pem, "-out", pem],
                   capture_output=True, check=True)
    return pem


def commands_by_case(options, pem):
    seconds, people = str(options.seconds), str(options.people)
    relay = [BIN / "ttt-floor-driver", BIN / "ttt-floor-relay"]
    load = BIN / "ttt-load"
    cases = {"bots": {"relay": [*relay, "200", seconds],
                      "ttt": [load, "matches", "--seconds", seconds],
                      "ttt, single rounds": [load, "singles", "--seconds", seconds],
                      "ttt, 2000 pairs": [load, "matches", "--seconds", seconds, "--pairs", "2000"]},
             "people": {"relay": [*relay, people, seconds, pem],
                        "ttt": [load, "paced", "--tls", "--seconds", seconds, "--pairs", people]}}
    for commands in cases.values() if options.against else ():
        commands["ttt, other build"] = commands["ttt"] + ["--server", options.against]
    if not options.no_peers:
        driver = ["node", install_peers() / "run.mjs", "--seconds", seconds]
        cases["bots"] |= {peer: [*driver, peer] for peer in ("colyseus", "boardgameio")}
        cases["people"]["colyseus"] = ["env", f"NODE_EXTRA_CA_CERTS={pem}", *driver, "colyseus", "--games", people,
                                       "--people", pem]
    return cases


def compare(case, commands, count):
    runs = {name: [] for name in commands}
    for number in range(1, count + 1):
        for name, command in commands.items():
            runs[name].append(measure(name, command))
            print(f"{case}, run {number} of {count}: {name}: {runs[name][-1]['server_cpu_us_per_move']} µs a move",
                  file=sys.stderr)

    def median(name, figure="server_cpu_us_per_move"):
        return statistics.median(run[figure] for run in runs[name])

    return {name: {"cpu_us_per_move": median(name),
                   "times_relay": round(median(name) / median("relay"), 2) if median("relay") else None,
                   "moves_per_s": median(name, "moves_per_s"), "runs": runs[name]} for name in runs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, 100), metavar="N", default=3)
    parser.add_argument("--seconds", type=int, choices=range(1, 601), metavar="N", default=10)
    parser.add_argument("--people", type=int, choices=range(1, 9001), metavar="PAIRS", default=2000,
                        help="the matches of people, who encrypt and make a move a second")
    parser.add_argument("--no-peers", action="store_true", help="leave out Colyseus and boardgame.io, which need npm")
    parser.add_argument("--against", metavar="SERVER", help="also measure this other build of ttt-server")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cases = commands_by_case(options, make_certificate(folder))
        print(json.dumps({case: compare(case, commands, options.runs) for case, commands in cases.items()}, indent=1))


if __name__ == "__main__":
    main()
