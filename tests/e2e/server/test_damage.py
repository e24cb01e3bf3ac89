"""A damaged row harms only the request that needs it, and `check` finds it."""
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from server import run_server, wait_until
from wire import FIRST_WINS, Bot, pair, play

pytestmark = pytest.mark.on_files


def run_sql(server, sql):
    with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
        db.execute(sql)


def test_a_damaged_match_costs_one_request_and_is_named(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    play(ada, bo, FIRST_WINS)
    sound = run_server("check", "--db", server.db)
    assert (sound.returncode, sound.stdout) == (0, "Checked 1 match and 5 players: no damage, and the totals equal a recount.\n")
    run_sql(server, "UPDATE rounds SET moves = x'0000'")
    for kind in ("show", "watch", "replay"):
        ada.expect("unreadable", kind, match=match)
    assert ada.expect("history", "history", name="Ada")["matches"] == []
    wait_until(lambda: f"match {match} (row 1) is damaged" in server.log)
    damaged = run_server("check", "--db", server.db)
    assert damaged.returncode == 1 and match in damaged.stdout and "the totals equal a recount" in damaged.stdout


def test_damaged_matches_in_play_lock_nobody_out(server):
    Bot(server, "Cy").expect("state", "play", opponent="computer")
    pair(Bot(server, "Ada"), Bot(server, "Bo"))
    server.stop()
    run_sql(server, "UPDATE live_matches SET moves = x'ff'")
    server.start()
    for name in ("Ada", "Cy"):
        player = Bot(server, name)
        assert player.welcome["match"] is None
        player.expect("state", "play", opponent="computer")


def test_check_reads_an_older_file_without_changing_it(tmp_path):
    for released in (Path(__file__).parents[2] / "released").glob("server-*.db"):
        file = Path(shutil.copy(released, tmp_path))
        assert run_server("check", "--db", file).returncode == 0
        assert file.read_bytes() == released.read_bytes()
