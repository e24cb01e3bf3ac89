"""One server on PostgreSQL: moving house, URIs, lost connections, and the cost of a batch."""
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest

from nodes import Node, Wire, free_port
from postgres import PASSWORD, Cluster
from server import BIN, ENVIRONMENT, new_postgres, on_postgres, run_server, shared_cluster, wait_until
from wire import FIRST_WINS, Bot, free_cells, pair, play

RELEASED = Path(__file__).parents[2] / "released"
MANUAL = (Path(__file__).parents[3] / "docs/standby.md").read_text()
READER = "FROM pg_stat_activity WHERE datname = current_database() AND query = 'ROLLBACK'"


def succeed(*arguments):
    result = run_server(*arguments)
    assert result.returncode == 0, result.stderr


def failure_of(*arguments):
    result = run_server(*arguments)
    assert result.returncode != 0 and not result.stdout
    return result.stderr


def contents(file):
    with closing(sqlite3.connect(file)) as db:
        tables = [name for name, in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        return {table: sorted(map(repr, db.execute(f"SELECT * FROM {table}"))) for table in tables}


def answers(server, match, code):
    bot = Bot(server)
    questions = [("stats", {}), ("leaderboard", {"season": 1}), ("history", {"name": "Zoë"}), ("summary", {"match": match}),
                 ("replay", {"match": match, "review": False}), ("tournament", {"tournament": code})]
    return [bot.greeting] + [bot.expect(kind, kind, **fields) for kind, fields in questions]


def beat_the_computer(bot):
    """`easy` never blocks, so taking the top row wins about every other game."""
    for _ in range(50):
        state = bot.expect("state", "play", opponent="computer", level="easy")
        while not state["match_result"]:
            state = bot.move(*free_cells(state["board"])[0])
            state = state if state["match_result"] else bot.pushed(match=state["match"], ply=state["ply"] + 1)
        if state["match_result"]["winner"] == "X":
            return
    pytest.fail("easy never lost")


def test_moving_house_and_back_changes_nothing(start_server, tmp_path):
    server = start_server(db=tmp_path / "first.db")
    zoe, bo, cy = Bot(server, "Zoë"), Bot(server, "Bo"), Bot(server, "Cy")
    match = pair(zoe, bo)["match"]
    play(zoe, bo, FIRST_WINS)
    for source in ("mine", "daily"):
        bo.expect("verdict", "solve", puzzle=bo.expect("puzzle", "puzzle", **{"from": source})["puzzle"], moves=[], give_up=True)
    beat_the_computer(zoe)
    pair(zoe, bo)
    play(zoe, bo, FIRST_WINS[:2])
    code = cy.expect("tournament", "tournament_create", title="It's \\N", format="swiss")["tournament"]
    for entrant in (cy, Bot(server, "Di")):
        entrant.expect("tournament", "tournament_join", tournament=code)
    cy.expect("tournament", "tournament_start", tournament=code)
    cy.pushed()
    for command in (["new-season", "Spring"], ["announce", "Hello"], ["ban", "Rude"], ["reset-token", "--code", "Di"],
                    ["rename", "Cy", "Cyril"]):
        succeed(*command, "--db", server.db)
    server.restart()
    before = answers(server, match, code)
    server.stop()

    uri = shared_cluster().uri("made_by_restore")
    succeed("backup", "--db", server.db, tmp_path / "out.db")
    succeed("restore", "--db", uri, tmp_path / "out.db")
    succeed("backup", "--db", uri, tmp_path / "back.db")
    succeed("restore", "--db", tmp_path / "new/third.db", tmp_path / "back.db")
    assert contents(tmp_path / "new/third.db") == contents(tmp_path / "out.db")
    assert [table for table, rows in contents(tmp_path / "out.db").items() if not rows] == []
    for server.db in (uri, tmp_path / "new/third.db"):
        server.start()
        assert answers(server, match, code) == before
        zoe, bo = Bot(server, "Zoë"), Bot(server, "Bo")
        assert play(zoe, bo, FIRST_WINS[2:])["match_result"]["reason"] == "score"
        zoe.expect("tournament", "tournament_create", title="The next", format="swiss")
        succeed("check", "--db", server.db)
        server.stop()


@pytest.mark.parametrize("released", sorted(RELEASED.glob("server-*.db")), ids=lambda file: file.stem)
def test_a_released_file_restores_and_is_left_as_it_was(start_server, tmp_path, released):
    (tmp_path / "in").mkdir()
    file, uri = Path(shutil.copy(released, tmp_path / "in")), new_postgres()
    succeed("restore", "--db", uri, file)
    assert file.read_bytes() == released.read_bytes() and list(file.parent.iterdir()) == [file]
    succeed("check", "--db", uri)
    assert Bot(start_server(db=uri), "Zoë").pushed()["ply"] == 2


def test_restore_never_overwrites(start_server, tmp_path):
    for db in (new_postgres(), tmp_path / "used.db"):
        server = start_server(db=db)
        Bot(server, "Only here")
        assert "never overwrites" in failure_of("restore", "--db", db, RELEASED / "server-3.db")
        server.stop()
        assert "never overwrites" in failure_of("restore", "--db", db, RELEASED / "server-3.db")
        succeed("silence", "--db", db, "Only here")
    (tmp_path / "empty.db").touch()
    succeed("restore", "--db", tmp_path / "empty.db", RELEASED / "server-3.db")


def test_a_restore_that_fails_or_is_killed_leaves_nothing(tmp_path):
    uri, whole = new_postgres(), (RELEASED / "server-3.db").read_bytes()
    (tmp_path / "cut.db").write_bytes(whole[:len(whole) // 2])
    (tmp_path / "notes.txt").write_text("not a database")
    for db in (uri, tmp_path / "new.db"):
        for file in ("cut.db", "notes.txt", "absent.db"):
            assert file in failure_of("restore", "--db", db, tmp_path / file)
    assert not list(tmp_path.glob("new.db*"))

    # It is held up at its last table, with most of the rows in.
    on_postgres(uri, "CREATE FUNCTION setval(text, bigint) RETURNS void LANGUAGE sql AS 'SELECT pg_sleep(600)'")
    on_postgres(uri, "ALTER DATABASE " + uri.rpartition("/")[2] + " SET client_connection_check_interval = 50")
    restore = subprocess.Popen([BIN / "ttt-server", "restore", "--db", uri, RELEASED / "server-3.db"],
                               env={**ENVIRONMENT, "TMPDIR": str(tmp_path)})
    wait_until(lambda: on_postgres(uri, "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'") == "1")
    restore.kill()
    restore.wait()
    assert on_postgres(uri, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == "0"
    on_postgres(uri, "DROP FUNCTION setval(text, bigint)")
    succeed("restore", "--db", uri, RELEASED / "server-3.db")


@pytest.mark.parametrize("arguments", [
    ["--db", "postgresql://ttt:s3cret@127.0.0.1:1/ttt", "check"],
    ["--db", "postgresql://127.0.0.1:1/ttt?password=s3cret", "ban", "Ada"],
    ["--db", "postgresql://ttt:a@s3cret@127.0.0.1:1/ttt"],
    ["--db", "postgresql://ttt:s3cret/s3cret@127.0.0.1:1/ttt"],
    ["--db", "postgresql://ttt:1/s3cret@127.0.0.1:1/ttt"],
    ["--db", "postgresql://ttt:s3cret%zz@127.0.0.1:1/ttt"],
    ["--db", "postgresql://127.0.0.1:1/ttt?password=a&s3cret"],
    ["--db", "postgresql://ttt:s3cret@[::1/ttt"],
    ["--db", "postgresql://127.0.0.1:1/ttt&password=s3cret"],
    ["--db", "postgresql://?host=127.0.0.1&password=s3cret@127.0.0.1"],
    ["--db", "postgresql://ttt:s3cret@127.0.0.1:1/ttt?sslmode=perhaps"],
    ["--db", "postgress://ttt:s3cret@127.0.0.1:1/ttt"],
    ["--db", "postgresql//ttt:s3cret@127.0.0.1:1/ttt"],
    ["--db", "ttt:s3cret@127.0.0.1:1/ttt"],
    ["--db", "host=127.0.0.1 port=1 password=s3cret"],
    ["postgresql://ttt:s3cret@127.0.0.1:1/ttt"],
    ["--database=postgresql://ttt:s3cret@127.0.0.1:1/ttt"],
    ["--db", "absent.db", "restore", "postgresql://ttt:s3cret@127.0.0.1:1/ttt"],
])
def test_no_error_shows_a_password(arguments):
    complaint = failure_of(*arguments)
    assert complaint.startswith("ttt-server: ") and complaint.count("\n") == 1 and "s3cret" not in complaint


def test_a_mistake_in_the_settings_stops_the_server_with_its_cause():
    uri = new_postgres()
    complaint = failure_of("--db", uri.replace(PASSWORD, "s3cret"))
    assert "password authentication failed" in complaint and "s3cret" not in complaint
    assert "does not exist" in failure_of("--db", uri + "typo")
    assert "no ttt-server has used it" in failure_of("ban", "Ada", "--db", uri)
    on_postgres(uri, "CREATE TABLE players (of_another_program text)")
    assert '"players" already exists' in failure_of("--db", uri)
    shared_cluster().sql("CREATE DATABASE latin OWNER ttt ENCODING LATIN1 LOCALE_PROVIDER libc TEMPLATE template0")
    assert "UTF8" in failure_of("--db", shared_cluster().uri("latin"))


@pytest.mark.parametrize("example", sorted(set(re.findall(r"postgresql://[^\s`]+", MANUAL))))
def test_the_manuals_uris_serve_from_each_of_their_hosts(tmp_path, monkeypatch, example):
    """A folder stands for each host, and the one that is up has a link to the cluster's socket, named for its port."""
    cluster = shared_cluster()
    user, hosts, options = re.fullmatch(r"(.*@)(.*)/ttt(.*)", example).groups()
    database = cluster.new_database()
    cluster.sql("CREATE SCHEMA games AUTHORIZATION ttt", database)
    monkeypatch.setitem(ENVIRONMENT, "PGPASSWORD", PASSWORD)
    with tempfile.TemporaryDirectory() as folder:  # short enough for a socket's path
        uri = user + ",".join(quote(f"{folder}/", safe="") + host for host in hosts.split(",")) + f"/{database}{options}"
        node = Node(tmp_path / "log", uri)
        try:
            for turn, (name, _, port) in enumerate((host.partition(":") for host in hosts.split(",")), 1):
                cluster.sql(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{database}'")
                link = Path(folder, name, f".s.PGSQL.{port or 5432}")
                link.parent.mkdir()
                link.symlink_to(cluster.folder / f".s.PGSQL.{cluster.port}")
                wait_until(lambda: "could not match" in node.log or node.said.count(f"listening on {node.address}") == turn)
                assert node.is_leading, node.log
                Bot(node, name).expect("stats", "stats")
                succeed("silence", "--db", uri, name)
                link.unlink()
        finally:
            assert node.stop(signal.SIGTERM) == 0
    schema = "games" if "games" in options else "public"
    assert cluster.sql(f"SELECT count(*) FROM {schema}.players WHERE silenced", database) == str(turn)


def test_a_password_may_hold_any_sign(start_server):
    cluster, password = shared_cluster(), "it's a \\ @/%?=&"
    cluster.sql(f"CREATE ROLE signs LOGIN IN ROLE ttt PASSWORD $${password}$$")
    Bot(start_server(db=new_postgres().replace(f"ttt:{PASSWORD}", "signs:" + quote(password, safe=""))), "Ada")


def test_a_proxy_with_an_idle_limit_costs_nobody_their_connection(start_server):
    cluster = shared_cluster()
    database = cluster.new_database()
    with closing(Wire(cluster, idle_limit=3)) as wire:
        server = start_server(db=cluster.uri(database, wire.hosts) + "?sslmode=disable")
        ada = Bot(server, "Ada")
        before = ada.expect("stats", "stats")
        wait_until(lambda: cluster.sql(f"SELECT count(*) {READER}", database) == "0")
        assert ada.expect("stats", "stats") | {"id": 0} == before | {"id": 0}
        assert "no longer leading" not in server.log
        server.stop()


def test_a_reader_that_cannot_be_replaced_costs_only_the_queries(start_server):
    server = start_server(db=new_postgres())
    limit = f"ALTER DATABASE {server.db.rpartition('/')[2]} CONNECTION LIMIT"
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    ada.expect("stats", "stats")
    assert on_postgres(server.db, f"{limit} 2; SELECT pg_terminate_backend(pid, 10000) {READER}") == "t"
    ada.expect("unreadable", "stats")
    wait_until(lambda: "too many connections" in server.log)
    pair(ada, bo)
    play(ada, bo, FIRST_WINS)
    on_postgres(server.db, f"{limit} 3")
    assert len(ada.expect("history", "history", name="Ada")["matches"]) == 1


def test_a_move_whose_wait_for_the_replica_is_cancelled_is_not_confirmed(start_server):
    with closing(Cluster("synchronous_standby_names=absent", "synchronous_commit=local", "client_min_messages=error")) as cluster:
        database = cluster.new_database()
        server = start_server(db=cluster.uri(database))
        ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
        pair(ada, bo)
        # Only moves wait for the replica, so the lease stays good.
        cluster.sql("CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql"
                    " AS 'BEGIN SET LOCAL synchronous_commit = on; RETURN NULL; END';"
                    "CREATE TRIGGER wait AFTER UPDATE ON live_matches EXECUTE FUNCTION wait()", database)
        ada.send("move", row=0, col=0)
        wait_until(lambda: cluster.sql("SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"))
        with pytest.raises(ConnectionError):
            ada.read()
        wait_until(lambda: "didn't reach the synchronous replica" in server.log)
        server.stop(signal.SIGTERM)


@pytest.mark.parametrize("published", ["before the first start", "before a restore", "while it serves"])
def test_all_tables_can_be_published(start_server, published):
    uri, publish = new_postgres(), "CREATE PUBLICATION everything FOR ALL TABLES"
    if published != "while it serves":
        on_postgres(uri, publish)
    if published == "before a restore":
        succeed("restore", "--db", uri, RELEASED / "server-3.db")
    server = start_server(db=uri)
    if published == "while it serves":
        on_postgres(uri, publish)
    cy, di = Bot(server, "Cy"), Bot(server, "Di")
    pair(cy, di)
    play(cy, di, FIRST_WINS)
    succeed("ban", "Di", "--db", uri)
    assert di.pushed("error")["code"] == "banned"
    assert server.query("SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'"
                        " AND (relreplident = 'f') = (oid IN (SELECT indrelid FROM pg_index WHERE indisprimary))") == []


def test_a_server_waits_for_a_database_that_is_not_there_yet(tmp_path):
    node = Node(tmp_path / "log", f"postgresql://ttt:s3cret@127.0.0.1:{free_port()}/ttt")
    wait_until(lambda: "Connection refused" in node.log)
    assert node.stop(signal.SIGTERM) == 0
    assert node.said == ["standing by"] and "s3cret" not in node.log


def test_a_server_waits_for_a_database_that_is_full(tmp_path):
    uri = new_postgres()
    on_postgres(uri, f"ALTER DATABASE {uri.rpartition('/')[2]} CONNECTION LIMIT 0")
    node = Node(tmp_path / "log", uri)
    wait_until(lambda: "too many connections" in node.log)
    on_postgres(uri, f"ALTER DATABASE {uri.rpartition('/')[2]} CONNECTION LIMIT 3")
    wait_until(lambda: node.is_leading)
    assert node.stop(signal.SIGTERM) == 0


def test_a_newer_schema_is_refused(start_server):
    server = start_server(db=new_postgres())
    server.stop()
    assert PASSWORD not in server.log
    on_postgres(server.db, "UPDATE ttt_schema SET version = 999")
    for command in ([], ["check"]):
        assert "newer version" in failure_of(*command, "--db", server.db)


def test_damage_costs_one_request_and_check_finds_it(start_server):
    server = start_server(db=new_postgres())
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    play(ada, bo, FIRST_WINS)
    on_postgres(server.db,
                r"UPDATE rounds SET moves = '\x0000'; DELETE FROM players WHERE name = 'Bo'; UPDATE server SET ties = 1")
    ada.expect("unreadable", "show", match=match)
    assert ada.expect("history", "history", name="Ada")["matches"] == []
    report = run_server("check", "--db", server.db).stdout
    assert match in report and "missing from players" in report and "differ from a recount" in report


def test_each_batch_of_a_rated_match_takes_one_round_trip(start_server):
    cluster = shared_cluster()
    with closing(Wire(cluster)) as wire:
        database = cluster.new_database()
        server = start_server(db=cluster.uri(database, wire.hosts) + "?sslmode=disable")
        ada, bo = Bot(server, "Ada"), Bot(server, "Bo")

        def play_until_searched(matches):
            pair(ada, bo)
            play(ada, bo, FIRST_WINS)
            wait_until(lambda: int(cluster.sql("SELECT count(*) FROM searched_rounds", database)) == 2 * matches)

        play_until_searched(1)  # the first finds out the season
        before = len(wire.statements())
        play_until_searched(2)
        trips = [statements for statements in wire.statements()[before:] if statements != 1]  # but the looks for orders
        assert len(trips) == 1 + len(FIRST_WINS) + 2  # the start, each move, and each player's mistakes
        server.stop()
