#!/usr/bin/env python3
"""Measures how long players wait while the server is busy with others. Run it on a quiet machine.

From the project's root, after a build: tests/bench/responsiveness.py [SECONDS for each case]
"""
import json
import multiprocessing
import random
import resource
import selectors
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from server import UNLIMITED, Server  # noqa: E402
from wire import TIE, Bot, free_cells, pair, play  # noqa: E402


def summary(seconds):
    ordered = sorted(seconds)
    at = {"median": 0.5, "p99": 0.99, "max": 1}
    return {"count": len(ordered), **{f"{name}_ms": round(1000 * ordered[int(part * (len(ordered) - 1))], 1)
                                      for name, part in at.items()}}


def time_two_people(first, second, until, pause):
    """From sending a 3x3 move to the opponent's update."""
    waits = []
    while time.monotonic() < until:
        for ply, cell in enumerate(TIE):
            began = time.monotonic()
            state = play(*((first, second) if ply % 2 == 0 else (second, first)), [cell])
            waits.append(time.monotonic() - began)
            time.sleep(pause)
        if state["match_result"]:
            break
        for bot in (first, second):
            bot.expect("ok", "next")
        first, second = second, first
    return waits


def play_hard(server, name, size, until, waits):
    """Moves at once, next to the computer's last mark."""
    bot, choices = Bot(server, name), random.Random(name)
    while time.monotonic() < until:
        state = bot.expect("state", "play", opponent="computer", level="hard", size=size)
        while not state["result"] and time.monotonic() < until:
            row, col = state["last"] or (size // 2, size // 2)
            nearest = sorted(free_cells(state["board"]), key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))
            began = time.monotonic()
            state = bot.move(*choices.choice(nearest[:4]))
            if not state["result"]:
                state = bot.pushed()
                waits.append(time.monotonic() - began)


def crowd_of_hard_players(server, count, size, until, results):
    waits = []
    threads = [threading.Thread(target=play_hard, args=(server, f"P{n}", size, until, waits)) for n in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    results.put(summary(waits))


def crowd_of_watchers(server, match, seconds, results):
    watchers, selector = [Bot(server, f"W{n}") for n in range(1000)], selectors.DefaultSelector()
    for watcher in watchers:
        watcher.expect("state", "watch", match=match)
    for watcher in watchers[1:]:  # the first never reads
        selector.register(watcher.socket, selectors.EVENT_READ)
    results.put("ready")
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        for key, _ in selector.select(0.1):
            key.fileobj.recv(65536)


def measure(seconds, hard_players=0, size=15, watched=False):
    with tempfile.TemporaryDirectory(dir=".") as folder:  # a real disk, which /tmp may not be
        server = Server(Path(folder), *UNLIMITED)
        try:
            ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
            match = pair(ada, bo, rounds=99, early_tie=False)["match"]
            results, figures = multiprocessing.Queue(), {}
            if watched:
                multiprocessing.Process(target=crowd_of_watchers, args=(server, match, seconds, results)).start()
                results.get(timeout=60)
            until = time.monotonic() + seconds
            if hard_players:
                multiprocessing.Process(target=crowd_of_hard_players, args=(server, hard_players, size, until, results)).start()
            figures["two_people"] = summary(time_two_people(ada, bo, until, pause=seconds / 800))
            if hard_players:
                figures["computer"] = results.get(timeout=60)
            for child in multiprocessing.active_children():
                child.join()
            return figures
        finally:
            server.stop()


def main():
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 20
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    multiprocessing.set_start_method("fork")
    cases = {"1 player of hard on 15x15": {"hard_players": 1},
             "50 players of hard on 15x15": {"hard_players": 50},
             "50 players of hard on 4x4": {"hard_players": 50, "size": 4},
             "1000 watchers, one stalled": {"watched": True}}
    for title, case in cases.items():
        print(json.dumps({"case": title, **measure(seconds, **case)}), flush=True)


if __name__ == "__main__":
    main()
