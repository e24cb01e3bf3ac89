"""Bans, and the invite phrase."""
import fcntl
import shutil
import subprocess
import sys
from pathlib import Path

from console import environment
from server import PATIENCE, run_server, wait_until
from wire import FIRST_WINS, TOKEN, Bot, pair, play

ROOT = Path(__file__).parents[3]


def order(server, command, name):
    result = run_server(command, name, "--db", server.db)
    assert result.returncode == 0, result.stderr
    return result.stdout


def names(entries):
    return [entry["name"] for entry in entries]


def test_a_ban_puts_a_player_out_and_hides_them_until_it_is_lifted(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    bo.expect("state", "play", opponent="guest", name="Cy")
    for cell in FIRST_WINS:
        bo.move(*cell)
    pair(bo, ada, rounds=3)
    play(bo, ada, FIRST_WINS)

    assert order(server, "ban", "BO") == "Bo is banned.\n"
    assert bo.read_to_end()[-1]["code"] == "banned"
    while not (result := ada.pushed()["match_result"]):
        pass
    assert result["reason"] == "abandon"
    Bot(server).expect("banned", "hello", name="bo", token=TOKEN)
    Bot(server).expect("name_taken", "hello", name="bo", token="x" * 16)
    stats = ada.expect("stats", "stats")
    assert (names(stats["players"]), stats["player_count"], stats["games"]) == (["Ada"], 1, 2)
    assert [(one["rank"], one["name"]) for one in ada.expect("leaderboard", "leaderboard")["players"]] == [(1, "Ada")]
    assert names(ada.expect("history", "history", name="Ada")["matches"][0]["players"]) == ["(banned)", "Ada"]
    for request in ("stats", "history", "profile"):
        ada.expect("not_found", request, name="Bo")

    assert order(server, "unban", "bo") == "Bo may play again.\n"
    bo = Bot(server, "Bo")
    assert names(bo.expect("stats", "stats")["players"]) == ["Bo", "Ada", "Cy (guest of Bo)"]
    assert names(bo.expect("leaderboard", "leaderboard")["players"]) == ["Ada", "Bo"]


def test_a_ban_ends_an_offer_and_a_client(server, computer):
    console = computer.open("online", server.address, "--name", "Bo")
    console.expect("Waiting for an opponent")
    order(server, "ban", "Bo")
    assert console.finish() == 1 and b"banned" in console.output and b"Reconnect" not in console.output
    assert Bot(server).expect("lobby", "lobby")["offers"] == []
    wait_until(lambda: "put Bo out" in server.log)
    again = computer.run("computer", server.address, "--name", "Bo")
    assert again.returncode == 1 and "banned" in again.stderr and len(computer.identities()) == 1


def test_a_ban_given_to_a_stopped_server_frees_the_opponent(start_server):
    server = start_server("--grace", "0")
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    play(ada, bo, FIRST_WINS[:2])
    server.stop()
    order(server, "ban", "Bo")
    server.start()
    ada = Bot(server, "Ada")
    assert ada.expect("state", "show", match=match)["match_result"]["reason"] == "abandon"


def test_a_name_can_be_banned_before_anyone_takes_it(server):
    assert "nobody has used" in order(server, "ban", "RUDE")
    Bot(server).expect("banned", "hello", name="rude", token=TOKEN)
    result = run_server("unban", "Polite", "--db", server.db)
    assert result.returncode == 1 and "Polite is not banned" in result.stderr
    order(server, "unban", "rude")
    assert Bot(server, "Rude").welcome["name"] == "Rude"


def test_a_ban_leaves_an_older_servers_file_alone_while_that_runs(tmp_path):
    file = Path(shutil.copy(ROOT / "tests/released/server-3.db", tmp_path))
    with open(file) as in_use:
        fcntl.flock(in_use, fcntl.LOCK_EX)
        result = run_server("ban", "Ada", "--db", file)
    assert result.returncode == 1 and "older version" in result.stderr
    assert file.read_bytes() == (ROOT / "tests/released/server-3.db").read_bytes()
    assert run_server("ban", "Ada", "--db", file).stdout == "Ada is banned.\n"


def test_only_new_names_need_the_invite(start_server):
    server = start_server("--invite", "Red Fox")
    ada = Bot(server)
    ada.expect("bad_name", "hello", name="", token=TOKEN)
    ada.expect("invite_required", "hello", name="Ada", token=TOKEN)
    ada.expect("invite_required", "hello", name="Ada", token=TOKEN, invite="red")
    ada.expect("ok", "admit", invite="red fox")
    ada.expect("not_found", "stats", name="Ada")
    ada.expect("welcome", "hello", name="Ada", token=TOKEN, invite=" red  fox ")
    Bot(server).expect("welcome", "hello", name="Ada", token=TOKEN, invite="outdated")
    order(server, "reset-token", "Ada")
    Bot(server).expect("name_taken", "hello", name="Ada", token="x" * 16, invite="red fox")
    assert "fox" not in server.log.lower()


def test_guessing_the_invite_is_slowed(start_server):
    guesser = Bot(start_server("--invite", "red fox"))
    codes = (guesser.ask("hello", name="Eve", token=TOKEN, invite=str(guess))["code"] for guess in range(100))
    assert "rate_limited" in codes
    guesser.expect("welcome", "hello", name="Eve", token=TOKEN, invite="red fox")


def test_a_blank_invite_is_refused():
    result = run_server("backup", "unused", "--invite", " ")
    assert result.returncode == 2 and "--invite" in result.stderr


def test_the_client_asks_for_the_invite_once(start_server, computer):
    server = start_server("--invite", "red fox")
    scripted = computer.run("computer", server.address, "--name", "Ada")
    assert scripted.returncode == 1 and "--invite" in scripted.stderr and computer.identities() == []
    output = computer.run(server.address, keys="Ada\nblue fox\nred fox\nswitch\nBo\n").stdout
    assert output.count("Invite phrase") == 2 and "isn't the invite phrase" in output and "playing as Bo" in output
    assert "playing as Bo" in computer.run(server.address).stdout


def test_scripts_and_bots_give_the_invite_as_a_flag(start_server, computer):
    server = start_server("--invite", "red fox")
    bot = subprocess.run([sys.executable, ROOT / "protocol/examples/bot.py", "127.0.0.1", "--port", str(server.port),
                          "--name", "Robo", "--invite", "red fox"],
                         env=environment(computer.home), capture_output=True, text=True, timeout=PATIENCE)
    watcher = computer.run("watch", server.address, "--match", bot.stdout.split()[1], "--invite", "red fox", "--json")
    assert (bot.returncode, watcher.returncode) == (0, 0) and '"Robo"' in watcher.stdout
