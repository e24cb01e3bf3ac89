#!/usr/bin/env python3
"""Times the work that could grow faster than a tournament does. Run it on a quiet machine.

From the project's root, after a build:

    tests/bench/large_tournaments.py export PAIRINGS      an ended tournament as CSV, while someone asks for the stats
    tests/bench/large_tournaments.py leavers PLAYERS N    a stage's beginning, while N players leave each second
    tests/bench/large_tournaments.py consoles PLAYERS     two people's moves, while real consoles wait in a tournament
"""
import json
import resource
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[1] / "e2e/support"))
from console import environment  # noqa: E402
from responsiveness import summary, time_two_people  # noqa: E402
from server import BIN, UNLIMITED, Server, wait_until  # noqa: E402
from wire import Bot, pair, tournament_of  # noqa: E402

LONGEST_SECONDS = 120


def time_export(server, folder, pairings):
    host = Bot(server, "Host")
    code = tournament_of(host, *(Bot(server, f"Bot {number}") for number in range(64)))
    for kind in ("tournament_start", "tournament_stop"):
        host.expect("tournament", kind, tournament=code)
    server.stop()
    with closing(sqlite3.connect(server.db)) as db, db:
        db.execute("DELETE FROM pairings")
        db.executemany("INSERT INTO pairings VALUES (1, ?, 1, ?, ?, NULL, 2, 0, 1, 0, NULL)",
                       ((number, number % 64, (number + 1) % 64) for number in range(pairings)))
    server.start()
    bystander, waits, start = Bot(server), [], time.monotonic()
    with open(folder / "pairings.csv", "w+") as file:
        command = [BIN / "ttt-client", "tournament", server.address, "--code", code, "--pairings", "--csv"]
        with subprocess.Popen(command, stdout=file) as client:
            while client.poll() is None and time.monotonic() < start + LONGEST_SECONDS:
                asked = time.monotonic()
                bystander.expect("stats", "stats")
                waits.append(time.monotonic() - asked)
                time.sleep(0.002)
            client.kill()
        seconds = time.monotonic() - start
        file.seek(0)
        assert len(file.readlines()) == pairings + 1, f"it didn't end in {LONGEST_SECONDS} s"
    return {"seconds": round(seconds, 2), "stats": summary(waits)}


def time_leavers(server, _folder, players, each_second):
    host, bots = Bot(server, "Host"), [Bot(server, f"Bot {number}") for number in range(players)]
    code, start = tournament_of(host, *bots), time.monotonic()
    stage = host.expect("tournament", "tournament_start", tournament=code)["stage"]
    while stage == 0:
        if players - len(bots) < (time.monotonic() - start) * each_second:
            bots.pop().expect("tournament", "tournament_leave", tournament=code)
        stage = host.ask("tournament", tournament=code, limit=1)["stage"]
        time.sleep(0.005)
    return {"seconds": round(time.monotonic() - start, 2), "leavers": players - len(bots)}


def time_consoles(server, folder, players):
    host, ada, bo, waits = Bot(server, "Host"), Bot(server, "Ada"), Bot(server, "Bo"), []
    code, consoles = tournament_of(host), []
    try:
        for number in range(players - 1):
            consoles.append(subprocess.Popen([BIN / "ttt-client", server.address, "--name", f"Player {number}"], text=True,
                                             stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                             env=environment(folder / str(number))))
            print("friend", code, sep="\n", file=consoles[-1].stdin, flush=True)
        wait_until(lambda: host.ask("tournament", tournament=code)["entrant_count"] == players - 1)
        for change in range(max(players // 10, 2)):  # each is news for every console
            host.expect("tournament", "tournament_leave" if change % 2 else "tournament_join", tournament=code)
            pair(ada, bo, early_tie=False)
            waits += time_two_people(ada, bo, time.monotonic() + LONGEST_SECONDS, pause=0.02)
    finally:
        for console in consoles:
            console.kill()
            console.wait()
    return {"two_people": summary(waits)}


def main():
    measure = {"export": time_export, "leavers": time_leavers, "consoles": time_consoles}[sys.argv[1]]
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    with tempfile.TemporaryDirectory(dir=".") as folder:  # a real disk, which /tmp may not be
        server = Server(Path(folder), *UNLIMITED)
        try:
            print(json.dumps(measure(server, Path(folder).resolve(), *map(int, sys.argv[2:]))))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
