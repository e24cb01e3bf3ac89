"""Ratings that an older server stored, in either database."""
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from server import new_postgres, on_postgres, run_server, wait_until
from wire import FIRST_WINS, Bot, pair, play

RELEASED = Path(__file__).parents[1] / "released"

# Beside Ada's (4) and Bo's (5) on 3x3 in the first season. Eve (7) is banned.
MORE_RATINGS = """
INSERT INTO seasons VALUES (2, 'Spring', 1798200000);
INSERT INTO ratings VALUES (4, 1, 'classic', 4, 4, 1400, 90, 0.06, 1798174946, 11, FALSE),
                           (4, 2, 'classic', 3, 3, 1410, 90, 0.06, 1798200000, 12, FALSE),
                           (5, 2, 'classic', 3, 3, 1620, 90, 0.06, 1798200000, 13, FALSE),
                           (7, 2, 'classic', 3, 3, 1900, 90, 0.06, 1798200000, 14, TRUE),
                           (6, 2, 'misere', 3, 3, 1530, 90, 0.06, 1798200000, 15, FALSE);
INSERT INTO leaderboards VALUES (1, 'classic', 4, 4, 1), (2, 'classic', 3, 3, 2), (2, 'misere', 3, 3, 1);
"""


def older_file(folder, sql=""):
    file = Path(shutil.copy(RELEASED / "server-8.db", folder))
    with closing(sqlite3.connect(file)) as db:
        db.executescript(sql)
    return file


def older_postgres(_folder, sql=""):
    uri = new_postgres()
    dump = (RELEASED / "postgres-1.sql").read_text()
    on_postgres(uri, f"SET ROLE ttt; {dump}; RESET search_path; {sql}")
    return uri


def number_from(db, sql):
    if isinstance(db, str):
        return int(on_postgres(db, sql))
    with closing(sqlite3.connect(db)) as file:
        return file.execute(sql).fetchone()[0]


def ranking(bot, **board):
    players = bot.expect("leaderboard", "leaderboard", **board)["players"]
    return [(row["rank"], row["name"], round(row["rating"]), row["matches"]) for row in players]


@pytest.mark.parametrize("older", [older_file, older_postgres])
def test_each_rating_stays_on_its_own_leaderboard(start_server, tmp_path, older):
    server = start_server(db=older(tmp_path, MORE_RATINGS))
    bot = Bot(server)
    assert ranking(bot, season=1) == [(1, "Ada", 1565, 5), (2, "Bo", 1435, 5)]
    assert ranking(bot, season=1, size=4) == [(1, "Ada", 1400, 11)]
    assert ranking(bot) == [(1, "Bo", 1620, 13), (2, "Ada", 1410, 12)]
    assert ranking(bot, variant="misere") == [(1, "Zoë", 1530, 15)]
    assert ranking(bot, size=4) == []
    assert run_server("unban", "--db", server.db, "Eve").returncode == 0
    assert ranking(bot, offset=2) == [(3, "Ada", 1410, 12)]


@pytest.mark.parametrize("older", [older_file, older_postgres])
def test_new_players_join_an_older_leaderboard(start_server, tmp_path, older):
    server = start_server(db=older(tmp_path))
    cy, di = Bot(server, "Cy"), Bot(server, "Di")
    pair(cy, di)
    play(cy, di, FIRST_WINS)
    assert [name for _, name, _, _ in ranking(cy)] == ["Cy", "Ada", "Bo", "Di"]
    assert run_server("check", "--db", server.db).returncode == 0


@pytest.mark.parametrize("older", [older_file, older_postgres])
def test_a_hosts_view_and_a_lost_players_rating_are_kept(start_server, tmp_path, older):
    db = older(tmp_path, "CREATE VIEW ranking AS SELECT player, rating FROM ratings; DELETE FROM players WHERE name = 'Bo'")
    server = start_server(db=db)
    wait_until(lambda: "older servers now refuse the database" in server.log)
    assert number_from(db, "SELECT count(*) FROM ranking") == 2


def test_a_view_in_the_way_leaves_postgres_as_it_was(tmp_path):
    uri = older_postgres(tmp_path, "CREATE VIEW sizes AS SELECT size FROM ratings")
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", uri)
    assert result.returncode == 1 and "depend on it. It can't be upgraded" in result.stderr
    assert number_from(uri, "SELECT version FROM ttt_schema") == 1


def test_a_file_that_cannot_be_upgraded_is_left_as_it_was(tmp_path):
    file = older_file(tmp_path)
    offset = number_from(file, "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'ratings'")
    with open(file, "r+b") as opened:
        opened.seek(offset)
        opened.write(bytes(8))
    before = file.read_bytes()
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", file)
    assert result.returncode == 1 and "can't be upgraded" in result.stderr
    assert file.read_bytes() == before
