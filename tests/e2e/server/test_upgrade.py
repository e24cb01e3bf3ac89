"""What an older server stored, in either database."""
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from server import new_postgres, on_postgres, run_server, shared_cluster, wait_until
from wire import FIRST_WINS, Bot, pair, play

RELEASED = Path(__file__).parents[2] / "released"
each_dump = pytest.mark.parametrize("dump", sorted(RELEASED.glob("postgres-*.sql")), ids=lambda file: file.stem)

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


def from_dump(dump, sql=""):
    uri = new_postgres()
    on_postgres(uri, f"SET ROLE ttt; {dump.read_text()}; RESET search_path; {sql}")
    return uri


def older_postgres(_folder, sql=""):
    return from_dump(RELEASED / "postgres-1.sql", sql)


def number_from(db, sql):
    if isinstance(db, str):
        return int(on_postgres(db, sql))
    with closing(sqlite3.connect(db)) as file:
        return file.execute(sql).fetchone()[0]


def ranking(bot, **board):
    players = bot.expect("leaderboard", "leaderboard", **board)["players"]
    return [(row["rank"], row["name"], round(row["rating"]), row["matches"]) for row in players]


@pytest.mark.parametrize("older", [older_file, older_postgres])
@pytest.mark.parametrize("is_assisted", [False, True])
def test_earlier_games_count_in_the_progress(start_server, tmp_path, older, is_assisted):
    """Zoë's one game is turned from a loss to the computer into a win."""
    server = start_server(db=older(tmp_path, f"""
        UPDATE matches SET player1_symbol = 'O', assisted = {is_assisted} WHERE level = 'easy' AND reason IS NOT NULL;
        UPDATE players SET token_hash = NULL WHERE id = 6;"""))
    zoe = Bot(server, "Zoë")
    wait_until(lambda: not zoe.expect("progress", "progress")["searching"])
    board, = zoe.expect("progress", "progress")["boards"]
    assert board["levels_beaten"] == ([] if is_assisted else ["easy"]) and len(board["mistakes"]) == 1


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


@each_dump
@pytest.mark.parametrize("published", [None, "ALL TABLES", "TABLE fence"])
def test_each_released_dump_is_upgraded(start_server, dump, published):
    uri = from_dump(dump, f"RESET ROLE; CREATE PUBLICATION changes FOR {published}" if published else "")
    server = start_server(db=uri)
    assert Bot(server, "Zoë").pushed()["ply"] == 2
    cy, di = Bot(server, "Cy"), Bot(server, "Di")
    pair(cy, di)
    play(cy, di, FIRST_WINS)
    assert [name for _, name, _, _ in ranking(cy)] == ["Cy", "Ada", "Bo", "Di"]
    assert run_server("check", "--db", uri).returncode == 0


@each_dump
def test_a_standby_foresees_every_view_that_would_stop_the_upgrade(start_server, dump):
    """Each column has a view. Once those that it names are dropped, the upgrade must work."""
    uri = from_dump(dump)
    on_postgres(uri, on_postgres(uri, "SELECT format('CREATE VIEW of_%1$s_%2$s AS SELECT %2$I FROM %1$I;', table_name,"
                                      " column_name) FROM information_schema.columns WHERE table_schema = 'public'"))
    if dump.stem == "postgres-1":
        views = [f"of_ratings_{column}" for column in ("season", "size", "variant", "win")]
        assert failure_beside_a_leader(uri).endswith("drop them first: view " + ", view ".join(views) + "\n")
        on_postgres(uri, "DROP VIEW " + ", ".join(views))
    assert Bot(start_server(db=uri), "Zoë").pushed()["ply"] == 2


def failure_beside_a_leader(uri):
    """That leader holds the lease, and is in the middle of writing to every table."""
    tables = on_postgres(uri, "SELECT string_agg(tablename, ', ') FROM pg_tables WHERE schemaname = 'public'")
    leading = f"SELECT pg_advisory_xact_lock_shared('lease'::regclass::int, 0); LOCK {tables} IN ROW EXCLUSIVE MODE"
    with shared_cluster().transaction(leading, uri.rpartition("/")[2]):
        result = run_server("--host", "127.0.0.1", "--port", "0", "--db", uri)
    assert (result.returncode, result.stdout) == (1, "") and "can't be upgraded" in result.stderr
    assert number_from(uri, "SELECT epoch FROM lease") == 0
    return result.stderr


def test_a_standby_foresees_what_else_would_stop_the_upgrade(tmp_path):
    uri = older_postgres(tmp_path, """
        CREATE TABLE prizes (season bigint, variant text, size bigint, win bigint,
                             CONSTRAINT board FOREIGN KEY (season, variant, size, win) REFERENCES leaderboards);
        CREATE INDEX harmless ON ratings (size);
        ALTER TABLE ratings ADD CONSTRAINT harmless_too CHECK (size > 2)""")
    assert failure_beside_a_leader(uri).endswith("drop them first: constraint board on table prizes\n")
    on_postgres(uri, "ALTER TABLE ttt_schema OWNER TO admin; GRANT ALL ON ttt_schema TO ttt")
    assert "belong to the role admin" in failure_beside_a_leader(uri)


# Three tournaments in which Ada has beaten Bo, and Zoë has had a bye.
TOURNAMENTS = """
INSERT INTO tournaments
SELECT id, code, 'T', 4, format, NULL, 30, 'match', 60, 10, FALSE, TRUE, 1, 'classic', 3, 3, TRUE, 120, 0, 0, FALSE,
       (SELECT openings FROM matches WHERE id = 1), status, 1, 3, (SELECT ended_at + 600 FROM matches WHERE id = 1)
FROM (SELECT 1 AS id, 'ENDED2' AS code, 'swiss' AS format, 'ended' AS status UNION ALL SELECT 2, 'SWISS2', 'swiss', 'running'
      UNION ALL SELECT 3, 'ARENA2', 'arena', 'running') AS three;
INSERT INTO entrants SELECT tournaments.id, players.id - 4, players.id, 'playing', players.id - 3, 0
                     FROM tournaments, players WHERE players.id BETWEEN 4 AND 6;
INSERT INTO pairings SELECT id, 0, 1, 0, 1, (SELECT public_id FROM matches WHERE id = 1), 2, 0, FALSE, FALSE, NULL
                     FROM tournaments;
INSERT INTO pairings SELECT id, 1, 1, 2, NULL, NULL, 2, 0, FALSE, FALSE, NULL FROM tournaments;
"""


@pytest.mark.parametrize("older", [older_file, older_postgres])
def test_an_ended_swiss_keeps_its_standings_and_an_arena_its_time(start_server, tmp_path, older):
    bot = Bot(start_server(db=older(tmp_path, TOURNAMENTS)))

    def table(code):
        return [(row["rank"], row["name"], row["buchholz"]) for row in bot.ask("tournament", tournament=code)["standings"]]

    assert table("ENDED2") == [(1, "Ada", 0), (1, "Zoë", 0), (3, "Bo", 1)]
    assert table("SWISS2") == [(1, "Zoë", 1), (2, "Ada", 0), (3, "Bo", 1)]
    arena = bot.expect("tournament", "tournament", tournament="ARENA2")
    assert (arena["held"], arena["ms_left"]) == (True, 600_000)


@pytest.mark.parametrize("older", [older_file, older_postgres])
def test_only_a_match_in_play_loses_its_rating_for_an_opening(start_server, tmp_path, older):
    end_of_opening = "x'ff'" if older is older_file else "'\\xff'::bytea"
    first_move = "CAST(substr({}, 1, 1) || " + end_of_opening + (" AS BLOB)" if older is older_file else " AS bytea)")
    db = older(tmp_path, f"""
        UPDATE matches SET openings = (SELECT {first_move.format("moves")} FROM rounds WHERE match_id = 1) WHERE id = 1;
        UPDATE matches SET openings = (SELECT {first_move.format("moves")} FROM live_matches WHERE match_id = 9) WHERE id = 9""")
    ada = Bot(start_server(db=db), "Ada")
    state, oldest = ada.pushed(), ada.expect("history", "history", name="Ada")["matches"][-1]
    assert (state["rated"], state["practice"]) == (False, True)
    assert oldest["rated"] and "practice" not in oldest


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
