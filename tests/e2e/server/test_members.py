"""The host looks after members, and the server keeps its secrets."""
import csv
import re
import signal
import time

from server import ON_POSTGRES, new_database, run_server, wait_until
from wire import FIRST_WINS, TOKEN, Bot, kind_of, pair, play

OTHER = "another token, just as long"


def host(server, *arguments, status=0):
    result = run_server(*arguments, "--db", server.db)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def members(server):
    return {row["name"]: row for row in csv.DictReader(host(server, "players", "--csv").splitlines())}


def hello(server, name, **fields):
    reply = Bot(server).ask("hello", name=name, **(fields or {"token": TOKEN}))
    return reply.get("name", kind_of(reply))


def a_game(server, one, two):
    one, two = Bot(server, one), Bot(server, two)
    match = pair(one, two)["match"]
    play(one, two, FIRST_WINS)
    return one, two, match


def test_the_list_of_members(server):
    a_game(server, "Zoë", "Bo")
    host(server, "silence", "Bo")
    host(server, "ban", "Cy")
    rows = members(server)
    assert [(name, row["games"], row["status"]) for name, row in rows.items()] == [
        ("Bo", "1", "silenced"), ("Cy", "0", "banned"), ("Zoë", "1", "active")]
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ", rows["Bo"]["last_seen"]) and rows["Cy"]["last_seen"] == ""
    assert "Zoë" in host(server, "players")


def test_a_rename_in_mid_match(server):
    ada, bo, _ = a_game(server, "Ada", "Bo")
    match = pair(ada, bo)["match"]
    assert "is taken" in host(server, "rename", "Ada", "bo", status=1)
    host(server, "rename", "Ada", "Eve")
    ada.pushed("error", code="renamed")
    eve = Bot(server, "Ada")
    assert (eve.welcome["name"], eve.welcome["match"], eve.pushed()["players"][0]["name"]) == ("Eve", match, "Eve")
    eve.expect("state", "resign")
    assert len(bo.ask("history", name="Eve")["matches"]) == 2 and hello(server, "Ada", token=OTHER) == "name_taken"
    host(server, "check")


def test_a_deleted_name_is_in_no_answer_or_backup(server, tmp_path):
    ada, bo, first = a_game(server, "Adalberta", "Bo")
    ada.expect("state", "play", opponent="guest", name="Kim")
    ada.expect("state", "resign")
    code = ada.expect("tournament", "tournament_create", title="Cup", format="swiss")["tournament"]
    for player in (ada, bo):
        player.expect("tournament", "tournament_join", tournament=code)
    ada.expect("tournament", "tournament_start", tournament=code)
    host(server, "delete", "adalberta")
    ada.pushed("error", code="token_reset")
    answers = [bo.ask(kind, name="Bo", match=first, tournament=code)
               for kind in ("history", "profile", "show", "replay", "tournament", "pairings", "tournaments", "leaderboard")]
    assert "dalberta" not in str(answers + [bo.ask("stats"), bo.ask("online")]) and "(deleted)" in str(answers[0])
    assert hello(server, "Adalberta") == "name_taken" and list(members(server)) == ["Bo"]
    host(server, "backup", tmp_path / "later.db")
    assert not re.search(b"(?i)dalberta|kim \\(", (tmp_path / "later.db").read_bytes())
    host(server, "check")
    assert hello(server, "Adalberta", token=OTHER) == "Adalberta"


def test_a_password_is_neither_stored_nor_logged_and_a_reset_ends_it(server, tmp_path):
    assert hello(server, "Ada", password="blue whale") == "Ada"
    assert [hello(server, "Ada", password=word) for word in ("grey whale", "blue whale", "short")] == [
        "name_taken", "Ada", "bad_request"]
    host(server, "backup", tmp_path / "copy.db")
    assert b"whale" not in (tmp_path / "copy.db").read_bytes() and "whale" not in server.log
    assert server.query("SELECT password_hash FROM players WHERE name = 'Ada'")[0].startswith("argon2id:2:19456:")
    code = host(server, "reset-token", "Ada").split()[-1].replace("-", "").lower()
    assert [hello(server, "Ada", **way) for way in ({"password": "blue whale"}, {"token": OTHER}, {"token": code})] == [
        "name_taken", "name_taken", "Ada"]


def test_a_restart_that_leaves_out_the_phrase_stays_closed(start_server):
    server = start_server("--invite", "red fox")
    for flags, reply, said in (((), "invite_required", "--no-invite opens"), (("--no-invite",), "stats", "anyone who reaches"),
                               ((), "stats", "anyone who reaches")):
        Bot(server).expect("pong", "ping")
        server.flags = flags
        server.restart(signal.SIGTERM)
        Bot(server).expect(reply, "stats")
        wait_until(lambda: said in server.log.rpartition("using ")[2])
    assert "red fox" not in server.log


def test_a_restore_over_the_database_lets_nobody_back_in(start_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    server = start_server()
    a_game(server, "Ada", "Bo")
    a_game(server, "Cy", "Dietlinde")
    host(server, "backup", "friday.db")
    ed, _, _ = a_game(server, "Ed", "Bo")
    ed.expect("ok", "password", password="blue whale")
    code = host(server, "reset-token", "Ada").split()[-1].replace("-", "").lower()
    for command in (("ban", "Bo"), ("rename", "Cy", "Cyril"), ("silence", "Cyril"), ("delete", "Dietlinde"), ("ban", "Troll")):
        host(server, *command)
    server.flags = ("--invite", "red fox")
    server.restart(signal.SIGTERM)
    Bot(server).expect("pong", "ping")
    own = server.query("SELECT id, tls_key FROM server")
    assert "ttt-server" in host(server, "restore", "--replace", "friday.db", status=1)
    server.stop()
    saved = host(server, "restore", "--replace", "friday.db").split()[-1].rstrip(".")
    server.flags = ()
    server.start()
    assert server.query("SELECT id, tls_key FROM server") == own
    assert "Checked 3 matches" in run_server("check", "--db", saved).stdout
    assert {name: (row["games"], row["status"]) for name, row in members(server).items()} == {
        "Ada": ("1", "active"), "Bo": ("1", "banned"), "Cyril": ("1", "silenced"), "Ed": ("0", "active"),
        "Troll": ("0", "banned")}
    assert [hello(server, name) for name in ("Ada", "Bo", "Cy", "Dietlinde", "Flo")] == [
        "name_taken", "banned", "Cyril", "name_taken", "invite_required"]
    assert (hello(server, "Ada", token=code), hello(server, "Ed", password="blue whale")) == ("Ada", "Ed")
    assert "Checked 2 matches" in host(server, "check")
    assert ON_POSTGRES or saved.startswith(str(server.folder))


def test_a_deletion_outlasts_a_restore_of_an_earlier_backup_and_then_of_a_later(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    host(server, "backup", "monday.db")
    assert hello(server, "Kiddo", token=None, password="blue whale") == "Kiddo"
    host(server, "backup", "friday.db")
    host(server, "delete", "Kiddo")
    server.stop()
    for backup in ("monday.db", "friday.db"):
        host(server, "restore", "--replace", backup)
    assert members(server) == {}
    server.start()


def test_another_servers_database_is_not_replaced(server, start_server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Bot(server, "Ada")
    host(server, "backup", "friday.db")
    fresh = start_server()
    fresh.stop()
    assert "without --replace" in host(fresh, "restore", "--replace", "friday.db", status=1) and members(fresh) == {}
    fresh.start()


def test_a_deletion_takes_the_present_name_and_leaves_no_former_one(server, tmp_path):
    old = Bot(server, "Quincy")
    code = old.expect("tournament", "tournament_create", title="Quincy's tournament", format="swiss")["tournament"]
    host(server, "rename", "Quincy", "Xerxes")
    token = host(server, "reset-token", "Xerxes").split()[-1].replace("-", "").lower()
    assert hello(server, "Quincy", token=token) == "Xerxes"
    assert "now called Xerxes" in host(server, "delete", "Quincy", status=1)
    host(server, "delete", "Xerxes")
    assert hello(server, "Quincy", token=token) == "name_taken"
    assert Bot(server).expect("tournament", "tournament", tournament=code)["title"] == "(deleted)'s tournament"
    host(server, "backup", tmp_path / "later.db")
    assert not re.search(b"(?i)quincy|xerxes", (tmp_path / "later.db").read_bytes())


def test_a_changed_password_sends_away_whoever_reads_by_another_token(server):
    ada, own, other = Bot(server, "Ada"), Bot(server), Bot(server)
    ada.expect("ok", "password", password="blue whale")
    assert hello(server, "Ada", token="the token of a lost laptop", password="blue whale") == "Ada"
    ada = Bot(server, "Ada")
    own.expect("ok", "admit", name="Ada", token=TOKEN)
    other.expect("ok", "admit", name="Ada", token="the token of a lost laptop")
    ada.expect("ok", "password", password="green whale")
    assert other.read()["code"] == "token_reset"
    own.expect("stats", "stats")


def test_a_restore_into_a_new_database_says_how_old_its_bans_are(server, tmp_path):
    days = {time.strftime("%Y-%m-%d", time.gmtime())}
    Bot(server, "Ada")
    days.add(time.strftime("%Y-%m-%d", time.gmtime()))
    host(server, "backup", tmp_path / "friday.db")
    said = run_server("restore", "--db", new_database(tmp_path / "new.db"), tmp_path / "friday.db").stdout
    assert re.search(r"bans and tokens date from (\S+)", said)[1] in days
