#!/usr/bin/env python3
"""Has a crowd play the computer through ttt-ssh, each with OpenSSH on a full screen. Run it on a quiet machine.

From the project's root, after a build: tests/bench/ssh.py [VISITORS [SECONDS]]
"""
import heapq
import json
import os
import random
import re
import selectors
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from gateway import Gateway, make_key  # noqa: E402
from server import PATIENCE, Server  # noqa: E402

SECONDS_BETWEEN_KEYS = 0.5


def proportional_kib(process):
    return int(re.search(r"^Pss: +(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text(), re.MULTILINE)[1])


def keys_of(chance):
    """A move is four or five keys, each of which changes the screen. A few are on cells that are taken."""
    while True:
        yield from f"{chance.choice('abcdefghijklmno')}{chance.randint(1, 15)}\r"


def time_keys(consoles, seconds):
    """Each key's wait runs from when it was due until the first bytes that answer it."""
    chance, selector, waits, typed_at = random.Random(1), selectors.DefaultSelector(), [], {}
    keys = [keys_of(chance) for _ in consoles]
    for number, console in enumerate(consoles):
        selector.register(console.screen, selectors.EVENT_READ, number)
    end = time.monotonic() + seconds
    due = sorted((time.monotonic() + 1 + chance.random(), number) for number in range(len(consoles)))
    while due or typed_at:
        ready = selector.select(due[0][0] - time.monotonic() if due else PATIENCE)
        assert ready or due, "a key was never answered"
        for key, _ in ready:
            os.read(key.fd, 65536)
            if key.data in typed_at:
                waits.append(time.monotonic() - typed_at.pop(key.data))
                if (later := time.monotonic() + SECONDS_BETWEEN_KEYS * (0.5 + chance.random())) < end:
                    heapq.heappush(due, (later, key.data))
        while due and due[0][0] <= time.monotonic():
            at, number = heapq.heappop(due)
            typed_at[number] = at
            os.write(consoles[number].keys, next(keys[number]).encode())
    return sorted(waits)


def main():
    visitors, seconds = (int(number) for number in [*sys.argv[1:], *["200", "30"][len(sys.argv) - 1:]])
    with tempfile.TemporaryDirectory(dir=".") as name:  # a real disk, which /tmp may not be
        folder = Path(name).resolve()
        (folder / "ssh").mkdir()
        server = Server(folder, "--proxy-port", "0")
        gateway = Gateway(folder / "ssh", "--server", server.proxy, "--proxy-protocol", "--max-per-address", str(visitors))
        try:
            for number in range(visitors):
                command = f"computer --level easy --size 15 --rounds 99 --name visitor{number}"
                console = gateway.open(command, terminal=True, key=make_key(folder / f"key{number}"), options=["-t"])
                console.expect("Enter to skip")
                console.type("")
                console.expect("Computer")
            waits = time_keys(gateway.consoles, seconds)
            assert len(processes := gateway.children) == 2 * visitors
            memory = sum(map(proportional_kib, [gateway.process.pid, *processes]))
            print(json.dumps({"mib_each": round(memory / visitors / 1024, 2), "keys": len(waits),
                              "median_ms": round(1000 * waits[len(waits) // 2], 1),
                              "p99_ms": round(1000 * waits[len(waits) * 99 // 100], 1)}))
        finally:
            gateway.close()
            server.stop()


if __name__ == "__main__":
    main()
