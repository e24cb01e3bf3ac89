#!/usr/bin/env python3
"""Fails the leader and the database over and over, under bots that play matches and Swisses, and checks what they saw.

From the project's root, after a build: tests/e2e/support/failovers.py [COUNT [SEED]]. It runs in network namespaces of its own.
"""
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

sys.dont_write_bytecode = True
from load import Player  # noqa: E402
from nodes import Node  # noqa: E402
from postgres import Cluster  # noqa: E402
from server import run_server, wait_until  # noqa: E402
from wire import Bot  # noqa: E402

# Notes the epoch of each transaction that writes a move, at the moment when it commits.
AUDIT = """
CREATE TABLE audit (place bigserial, epoch bigint);
GRANT ALL ON audit, audit_place_seq TO ttt;
CREATE FUNCTION note_epoch() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit (epoch) SELECT objid FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory';
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER audited AFTER UPDATE ON live_matches INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_epoch()
"""
LATE_COMMITS = "SELECT count(*) FROM (SELECT epoch < max(epoch) OVER (ORDER BY place) AS late FROM audit) AS noted WHERE late"
PORTS = (5432, 5433)  # nothing else is in their namespace


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


class Site:
    """Two servers here, and in another namespace a primary and its synchronous replica. Each server has a link of its own."""

    def __init__(self, folder):
        self.far_side = subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE)
        wait_until(lambda: os.readlink(f"/proc/{self.far_side.pid}/ns/net") != os.readlink("/proc/self/ns/net"))
        self.there = ["nsenter", "--target", str(self.far_side.pid), "--net"]
        run("ip", "link", "set", "lo", "up")
        for link in (0, 1):
            run("ip", "link", "add", f"near{link}", "type", "veth", "peer", "name", f"far{link}", "netns", self.far_side.pid)
            for side, place, host in (("near", [], 1), ("far", self.there, 2)):
                run(*place, "ip", "address", "add", f"10.77.{link}.{host}/24", "dev", f"{side}{link}")
                run(*place, "ip", "link", "set", f"{side}{link}", "up")
        self.primary = self.new_cluster(PORTS[0])
        self.database = self.primary.new_database()
        self.add_replica()
        self.nodes = [Node(folder / f"log{link}", self.uri(link), "--grace", "15") for link in (0, 1)]
        self.sql(AUDIT)

    def new_cluster(self, port, **options):
        return Cluster("listen_addresses=*", f"port={port}", "wal_retrieve_retry_interval=100ms", wrapper=self.there, **options)

    def add_replica(self):
        self.replica = self.new_cluster(sum(PORTS) - int(self.primary.port), replica_of=self.primary)
        self.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        self.sql("SELECT pg_reload_conf()")
        wait_until(lambda: self.sql("SELECT sync_state FROM pg_stat_replication") == "sync")

    def uri(self, link):
        return self.primary.uri(self.database, ",".join(f"10.77.{link}.2:{port}" for port in PORTS))

    def sql(self, sql):
        return self.primary.sql(sql, self.database)

    def leader(self):
        return max(self.nodes, key=lambda node: node.is_leading and node.took_over_at)

    def settle(self):
        """Until one leads, and the other is back in touch with the database."""
        wait_until(lambda: sum(node.is_leading for node in self.nodes) == 1)
        wait_until(lambda: self.sql("SELECT count(DISTINCT client_addr) FROM pg_stat_activity"
                                    " WHERE usename = 'ttt' AND query_start > now() - interval '0.6 s'") == "2")

    def await_takeover(self, since):
        wait_until(lambda: self.leader().is_leading and self.leader().took_over_at > since)
        return self.leader().took_over_at - since

    # Each fault gives the seconds until a server led again; for the database's, from when that was back.

    def kill(self, how=signal.SIGKILL):
        old, since = self.leader(), time.monotonic()
        assert old.stop(how) == (0 if how == signal.SIGTERM else -how)
        seconds = self.await_takeover(since)
        old.start()
        return seconds

    def terminate(self):
        return self.kill(signal.SIGTERM)

    def freeze(self):
        old, since = self.leader(), time.monotonic()
        old.process.send_signal(signal.SIGSTOP)
        seconds = self.await_takeover(since)
        old.process.send_signal(signal.SIGCONT)
        return seconds

    def partition(self):
        link, since = self.nodes.index(self.leader()), time.monotonic()
        run(*self.there, "ip", "link", "set", f"far{link}", "down")
        seconds = self.await_takeover(since)
        run(*self.there, "ip", "link", "set", f"far{link}", "up")
        return seconds

    def restart_database(self, how=signal.SIGINT):
        self.primary.stop(how)
        since = time.monotonic()
        self.primary.start()
        return self.await_takeover(since)

    def crash_database(self):
        return self.restart_database(signal.SIGQUIT)

    def promote_replica(self):
        self.primary.close()
        self.primary, since = self.replica, time.monotonic()
        self.sql("ALTER SYSTEM RESET synchronous_standby_names")
        self.sql("SELECT pg_reload_conf(), pg_promote()")
        seconds = self.await_takeover(since)
        self.add_replica()
        return seconds

    def close(self):
        for node in self.nodes:
            node.stop(signal.SIGKILL)
        self.primary.close()
        self.replica.close()
        self.far_side.communicate()


class Regular(Player):
    """Comes back after every failover. Nobody resigns or dawdles here, so each round must be played out."""

    def __init__(self, name, opponent):
        super().__init__(name, opponent)
        self.rounds = {}  # by match and number: the most that has been seen of it

    def play_until(self, is_over, site):
        while not is_over.wait(0.02):
            with suppress(OSError), closing(Bot(site.leader())) as bot:
                bot.send("hello", name=self.name, token=f"the token of {self.name}")
                while not is_over.is_set():
                    self.react(bot, bot.read())

    def react(self, bot, message):
        if message["type"] == "state":
            self.compare(message)
            time.sleep(0.01)  # a pace that leaves the cores to the failover
        if self.opponent or not (message["type"] == "welcome" or message.get("match_result")):
            super().react(bot, message)

    def compare(self, state):
        assert (state["result"] or {}).get("reason") in (None, "line", "full", "dead"), state
        seen = self.rounds.get((state["match"], state["round"]), state)
        assert state["ply"] >= seen["ply"] and seen["result"] in (None, state["result"]), (seen, state)
        assert all(was in ("*", mark) for was, mark in zip("".join(seen["board"]), "".join(state["board"]))), (seen, state)
        self.rounds[state["match"], state["round"]] = state


def require_still_there(bot, seen):
    if bot.expect("state", "show", match=seen["match"])["match_result"]:  # else its players have compared it
        moves = bot.expect("replay", "replay", match=seen["match"], review=False)["rounds"][seen["round"] - 1]["moves"]
        marks = {(row, col) for row, line in enumerate(seen["board"]) for col, mark in enumerate(line) if mark != "*"}
        assert {(move["row"], move["col"]) for move in moves[:len(marks)]} == marks, (seen, moves)
    else:
        assert seen["match_result"] is None, seen


class Evening:
    def __init__(self, site):
        self.site, self.is_over, self.failures = site, threading.Event(), []
        self.entrants = [Regular(f"Entrant {number}", None) for number in range(8)]
        opponents = ["anyone"] * 6 + ["computer", "guest"]
        self.players = [Regular(f"Player {number}", opponent) for number, opponent in enumerate(opponents)]
        threading.excepthook = lambda failure: self.failures.append(failure.exc_value)
        self.tournaments = []
        self.begin_swiss()
        for player in self.entrants + self.players:
            threading.Thread(target=player.play_until, args=(self.is_over, site), daemon=True).start()

    def begin_swiss(self):
        """Signing in for an entrant puts their own connection out, and they come back by themselves."""
        with closing(Bot(self.site.leader(), "Host")) as host:
            code = host.expect("tournament", "tournament_create", title="Swiss", format="swiss", stages=4, rounds=9,
                               pause_seconds=0, move_seconds=5)["tournament"]
            for entrant in self.entrants:
                wait_until(lambda: self.enter(entrant, code))
            host.expect("tournament", "tournament_start", tournament=code)
        self.tournaments.append(code)

    def enter(self, entrant, code):
        with suppress(OSError), closing(Bot(self.site.leader())) as bot:
            bot.ask("hello", name=entrant.name, token=f"the token of {entrant.name}")
            return bot.ask("tournament_join", tournament=code)["type"] == "tournament"

    def is_swiss_over(self):
        return self.site.sql("SELECT bool_and(status = 'ended') FROM tournaments") == "t"

    def go_on(self, states):
        """Until every player has got further, and all of them together that far."""
        before = [player.states_seen for player in self.players]
        wait_until(lambda: self.failures or (
            min(gains := [player.states_seen - then for player, then in zip(self.players, before)]) > 2 and sum(gains) > states))
        assert not self.failures, self.failures
        if self.is_swiss_over():
            self.begin_swiss()

    def check(self):
        wait_until(lambda: self.failures or self.is_swiss_over())
        checked = run_server("check", "--db", self.site.uri(0))
        assert checked.returncode == 0, checked
        assert self.site.sql(LATE_COMMITS) == "0"
        assert self.site.sql("SELECT count(*) FROM rounds WHERE reason NOT IN ('line', 'full', 'dead')") == "0"
        assert self.site.sql("SELECT count(*) FROM pairings WHERE forfeit OR halves1 IS NULL") == "0"
        for table in ("pairings", "matches WHERE tournament IS NOT NULL"):  # eight players can always be paired four times
            assert self.site.sql(f"SELECT count(*) FROM {table}") == str(16 * len(self.tournaments))
        self.is_over.set()
        assert not self.failures, self.failures
        with closing(Bot(self.site.leader())) as bot:
            for player in self.entrants + self.players:
                for seen in list(player.rounds.values()):
                    require_still_there(bot, seen)


def main(count=200, seed=1):
    chance, times = random.Random(seed), {}
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        faults = [site.kill, site.freeze, site.partition, site.restart_database, site.crash_database, site.terminate,
                  site.promote_replica]
        plan = (faults * count)[:count]
        chance.shuffle(plan)
        try:
            evening = Evening(site)
            for fault in plan:
                evening.go_on(chance.randrange(100))
                times.setdefault(fault.__name__, []).append(fault())
                site.settle()
            evening.go_on(0)
            evening.check()
        except BaseException:
            print(*(node.log[-3000:] for node in site.nodes), sep="\n", file=sys.stderr)
            raise
        print(json.dumps({
            "faults": {name: {"count": len(all), "median_s": round(statistics.median(all), 2), "longest_s": round(max(all), 2)}
                       for name, all in sorted(times.items())},
            "swisses": len(evening.tournaments), "games": int(site.sql("SELECT count(*) FROM rounds")),
            "leaders_that_committed": int(site.sql("SELECT count(DISTINCT epoch) FROM audit"))}))


if __name__ == "__main__":
    if sys.argv[1:2] != ["--inside"]:
        os.execvp("unshare", ["unshare", "--map-root-user", "--net", sys.executable, __file__, "--inside", *sys.argv[1:]])
    main(*map(int, sys.argv[2:]))
