#!/usr/bin/env python3
"""Runs a large Swiss of bots, and times its stages and two other people's moves. Run it on a quiet machine.

From the project's root, after a build: tests/bench/swiss.py [BOTS [STAGES]]
"""
import json
import multiprocessing
import random
import resource
import selectors
import sys
import tempfile
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from responsiveness import summary, time_two_people  # noqa: E402
from server import PATIENCE, UNLIMITED, Server  # noqa: E402
from wire import Bot, free_cells, pair  # noqa: E402


class Entrant:
    """Moves at random, and at once. It follows the tournament, as a waiting console does."""

    def __init__(self, server, name, code):
        self.name, self.random, self.unread = name, random.Random(name), b""
        self.bot = Bot(server, name)
        for kind in ("tournament_join", "follow"):
            self.bot.expect("tournament", kind, tournament=code)

    def take_states(self):
        *lines, self.unread = (self.unread + self.bot.socket.recv(65536)).split(b"\n")
        for state in (json.loads(line) for line in lines if line.startswith(b'{"type":"state"')):
            if any(player["name"] == self.name and player["symbol"] == state["turn"] for player in state["players"]):
                row, col = self.random.choice(free_cells(state["board"]))
                self.bot.send("move", row=row, col=col)
            yield state


def play_stages(entrants, stages):
    """Gives, for each stage, the seconds from the end of the one before until its first and last matches begin."""
    selector = selectors.DefaultSelector()
    for entrant in entrants:
        selector.register(entrant.bot.socket, selectors.EVENT_READ, entrant)
    began, ended, start = {}, {}, time.monotonic()
    each = len(entrants) // 2
    while len(ended) < each * stages:
        assert (ready := selector.select(PATIENCE)), "the tournament has stopped"
        for key, _ in ready:
            for state in key.data.take_states():
                (ended if state["match_result"] else began).setdefault(state["match"], time.monotonic())
    began, ended = sorted(began.values()), [start] + sorted(ended.values())
    return [(began[each * stage] - ended[each * stage], began[each * (stage + 1) - 1] - ended[each * stage])
            for stage in range(stages)]


def time_bystanders(server, is_over, results):
    ada, bo, waits = Bot(server, "Ada"), Bot(server, "Bo"), []
    while not is_over.is_set():
        pair(ada, bo, early_tie=False)
        waits += time_two_people(ada, bo, time.monotonic() + PATIENCE, pause=0.005)
    results.put(summary(waits))


def main():
    bots, stages = (int(number) for number in [*sys.argv[1:], *["1024", "11"][len(sys.argv) - 1:]])
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    multiprocessing.set_start_method("fork")
    with tempfile.TemporaryDirectory(dir=".") as folder:  # a real disk, which /tmp may not be
        server = Server(Path(folder), *UNLIMITED)
        is_over, results = multiprocessing.Event(), multiprocessing.Queue()
        try:
            host = Bot(server, "Host")
            code = host.expect("tournament", "tournament_create", title="Bots", format="swiss", stages=stages,
                               pause_seconds=0)["tournament"]
            entrants = [Entrant(server, f"Bot {number}", code) for number in range(bots)]
            multiprocessing.Process(target=time_bystanders, args=(server, is_over, results), daemon=True).start()
            host.expect("tournament", "tournament_start", tournament=code)
            times = play_stages(entrants, stages)
            is_over.set()
            assert host.ask("tournament", tournament=code)["status"] == "ended"
            print(json.dumps({"seconds_to_first_match": [round(first, 2) for first, _ in times],
                              "seconds_to_last_match": [round(last, 2) for _, last in times],
                              "two_people": results.get(timeout=PATIENCE)}))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
