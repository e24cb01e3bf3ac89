"""Kills, full disks and files that aren't the server's to touch."""
import os
import random
import signal
import sqlite3
from contextlib import closing

import pytest

from load import Crowd
from server import PATIENCE, UNLIMITED, can_unshare, run_server, wait_until
from wire import Bot

KILLS = int(os.environ.get("TTT_KILLS", "20"))


def test_no_seen_move_is_lost_to_kills_under_load(start_server):
    server, crowd, moments = start_server(*UNLIMITED), Crowd(), random.Random(1)
    for kill in range(KILLS):
        goal = sum(crowd.progress()) + moments.randrange(1, 600)
        crowd.start(server)
        wait_until(lambda: sum(crowd.progress()) >= goal)
        server.stop(signal.SIGKILL)
        crowd.join()
        server.start()
        games = crowd.check(server)
    # A match that a kill had left stuck would now keep its players from getting anywhere.
    before = crowd.progress()
    crowd.start(server)
    wait_until(lambda: all(now > then + 30 for now, then in zip(crowd.progress(), before)))
    server.stop()
    crowd.join()
    print(f"{KILLS} kills, {games} games, {sum(before)} states seen")


def play_until_storage_fails(server, cause):
    crowd = Crowd()
    crowd.start(server)
    assert server.process.wait(PATIENCE) == 1
    crowd.join()
    assert sum(crowd.progress()) > 0
    assert server.log.splitlines()[-1] == f"ttt-server: cannot use the database {server.db}: {cause}"
    return crowd


@pytest.mark.on_files
def test_a_write_error_stops_the_server_and_a_restart_recovers(start_server):
    server = start_server(*UNLIMITED, wrapper=["prlimit", "--fsize=1000000"])
    crowd = play_until_storage_fails(server, "disk I/O error (File too large)")
    server.start()
    crowd.check(server)


@pytest.mark.on_files
def test_a_failed_checkpoint_stops_the_server_although_the_log_still_takes_commits(start_server):
    server = start_server(*UNLIMITED)
    server.stop()
    with closing(sqlite3.connect(server.db)) as db:
        db.execute("CREATE TABLE padding AS SELECT zeroblob(40000000)")  # so that new pages lie past the limit
    server.start(wrapper=["prlimit", "--fsize=30000000"])
    crowd = play_until_storage_fails(server, "disk I/O error (File too large)")
    assert os.path.getsize(f"{server.db}-wal") < 20000000
    server.start()
    crowd.check(server)


@pytest.mark.skipif(not can_unshare("--mount"), reason="needs a mount namespace of its own")
def test_a_full_disk_stops_the_server_and_a_restart_recovers(start_server, tmp_path):
    server = start_server(*UNLIMITED)
    server.stop()
    small = tmp_path / "small"
    small.mkdir()
    server.db = small / "full.db"
    script = f'mount -t tmpfs -o size=1m tmpfs "{small}" && "$@"; status=$?; cp "{small}"/* "{tmp_path}"; exit $status'
    server.start(wrapper=["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"])
    crowd = play_until_storage_fails(server, "database or disk is full")
    server.db = tmp_path / "full.db"
    server.start()
    crowd.check(server)


def contents_beside(file):
    """The log's index is listed but not read, since a running server's own readers write to it."""
    return {path: path.name.endswith("-shm") or path.read_bytes() for path in file.parent.glob(file.name + "*")}


def refusal_of(file):
    before = contents_beside(file)
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", file)
    assert contents_beside(file) == before
    assert result.returncode == 1 and str(file) in result.stderr
    return result.stderr


@pytest.mark.on_files
def test_a_second_server_on_the_same_file_is_refused(server):
    assert "in use by another ttt-server" in refusal_of(server.db)
    Bot(server, "Ada")


@pytest.mark.parametrize("name", ["ttt.db", "link.db"])
def test_the_log_of_a_database_that_was_moved_away_is_not_erased(start_server, tmp_path, name):
    (tmp_path / "link.db").symlink_to("ttt.db")
    server = start_server(db=tmp_path / name)
    Bot(server, "Ada")
    server.stop(signal.SIGKILL)
    (tmp_path / "ttt.db").rename(tmp_path / "moved.db")
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", server.db)
    assert result.returncode == 1 and "ttt.db-wal holds its last moves" in result.stderr
    assert not (tmp_path / "ttt.db").exists()
    (tmp_path / "moved.db").rename(tmp_path / "ttt.db")
    server.start()
    assert "Ada" in run_server("players", "--db", server.db).stdout


def test_a_file_that_is_not_ours_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("milk\n")
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.executescript("PRAGMA journal_mode = WAL; CREATE TABLE players (name)")
    assert "not a ttt database" in refusal_of(tmp_path / "notes.txt")
    assert "not a ttt database" in refusal_of(tmp_path / "other.db")


@pytest.mark.on_files
def test_a_newer_database_is_refused(server):
    server.stop()
    with closing(sqlite3.connect(server.db)) as db:
        db.execute("PRAGMA user_version = 999")
    assert "newer version" in refusal_of(server.db)
