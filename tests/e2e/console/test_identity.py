"""Names, tokens and who gets them."""
import json
import re

import pytest

from server import can_unshare, run_server
from stand_ins import Listener, greeting_of, opened
from wire import FIRST_WINS, TOKEN, Bot, pair, play

GREETING = greeting_of("stand-in")


def test_a_name_is_asked_once_explained_when_refused_and_can_be_switched(server, computer):
    Bot(server, "Bo")
    first = computer.run(server.address, keys="(x)\nBo\n\nAda\n").stdout
    assert "only letters" in first and "Bo is taken" in first and "playing as Ada" in first
    assert [identity["name"] for identity in computer.identities()] == ["Ada"]
    second = computer.run(f"localhost:{server.port}", keys="switch\nCy\n").stdout
    assert second.index("playing as Ada") < second.index("Your name") < second.index("playing as Cy")
    assert "playing as Cy" in computer.run(server.address).stdout


def test_a_second_window_asks_for_another_name(server, computer):
    computer.open(server.address, "--name", "Ada").expect("playing as Ada")
    second = computer.open(server.address)
    assert "Ada is already playing in another window" in second.answer("Your name", "Bo")
    second.expect("playing as Bo")
    assert computer.run("computer", server.address, "--name", "Ada").returncode == 1


def test_the_token_is_saved_before_it_is_sent(computer):
    seen = []

    def serve(connection):
        connection.sendall(GREETING)
        with opened(connection) as encrypted:  # the client waits for as long as this is open
            seen.append((json.loads(encrypted.makefile().readline())["token"], computer.identities()))

    with Listener(serve) as listener:
        computer.run("computer", listener.address, "--name", "Ada")
    token, saved = seen[0]
    assert saved[0].pop("key").startswith("SHA256:")
    assert saved == [{"version": 2, "server": "stand-in", "name": "Ada", "token": token, "addresses": [listener.address]}]


def test_a_recovery_code_carries_a_name_and_the_replaced_client_does_not_retry(server, new_computer):
    old = new_computer().open(server.address, "--name", "Ada")
    old.answer("Choose", "more")
    old.answer("Choose", "recovery")
    code = re.search(r"(\w{4}-){4}\w{4}", old.expect("Keep it secret"))[0]
    other = new_computer()
    output = other.run(server.address, keys=f"Ada\n{'2' * 20}\n{code.lower().replace('-', '')}\n").stdout
    assert "isn't the right password or recovery code" in output and "playing as Ada" in output
    assert old.finish() == 1 and b"somewhere else" in old.output and b"Reconnect" not in old.output
    assert "playing as Ada" in other.run(server.address).stdout


def test_reset_token_keeps_a_name_for_whoever_has_its_code(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    play(ada, bo, FIRST_WINS)
    code = run_server("reset-token", "--db", server.db, "ada").stdout.split()[-1]
    new = Bot(server)
    new.expect("name_taken", "hello", name="Ada", token="a brand new token")
    new.expect("welcome", "hello", name="Ada", token=code.lower().replace("-", ""))
    assert new.ask("stats", name="Ada")["players"][0]["wins"] == 1
    assert run_server("reset-token", "--db", server.db, "Nobody").returncode == 1
    assert run_server("reset-token", "--db", server.folder / "typo.db", "Ada").returncode == 1
    assert not (server.folder / "typo.db").exists()


def test_reset_token_locks_a_lost_laptop_out_and_gives_the_owner_a_code(server, new_computer):
    lost = new_computer()
    thief = lost.open("computer", server.address, "--name", "Ada")
    thief.expect("Row")
    code = run_server("reset-token", "--code", "--db", server.db, "ada").stdout.split()[-1]
    assert thief.finish() == 1 and b"reset this name's token" in thief.output and b"Reconnect" not in thief.output
    again = lost.run("computer", server.address, "--name", "Ada")
    assert again.returncode == 1 and "reset" in again.stderr
    Bot(server).expect("name_taken", "hello", name="Ada", token="a stranger's token")
    assert "unfinished match" in new_computer().run(server.address, keys=f"Ada\n{code}\n").stdout
    assert code.lower().replace("-", "") not in server.log


def test_a_reset_name_cannot_be_taken_back_with_its_old_token(server):
    ada = Bot(server, "Ada")
    run_server("reset-token", "--db", server.db, "Ada")
    assert ada.read_to_end()[-1]["code"] == "token_reset"
    server.restart()
    Bot(server).expect("name_taken", "hello", name="Ada", token=TOKEN)


@pytest.mark.skipif(not can_unshare("--net"), reason="needs a network namespace of its own")
def test_a_token_without_a_key_goes_to_a_new_address_only_once_the_player_agrees(start_server, computer):
    setup = 'PATH=$PATH:/sbin:/usr/sbin; ip link set lo up && ip address add 192.0.2.1/32 dev lo && exec "$@"'
    server = start_server(host=None, wrapper=["unshare", "--map-root-user", "--net", "sh", "-c", setup, "sh"])
    computer.wrapper = ["nsenter", "--target", str(server.process.pid), "--user", "--net", "--preserve-credentials"]
    elsewhere = f"192.0.2.1:{server.port}"
    assert "playing as Ada" in computer.run(server.address, "--name", "Ada").stdout
    computer.forget_keys()
    assert "not approved" in computer.run("computer", elsewhere, "--name", "Ada").stderr
    assert "playing as" not in computer.run(elsewhere, keys="\n").stdout
    assert "playing as Ada" in computer.run(elsewhere, keys="yes\n").stdout
    assert "Trust" not in computer.run(elsewhere).stdout and "key" in computer.identities()[0]
    server.stop()
    assert server.log.count("Ada signed in") == 3


def test_every_folder_that_is_made_is_private(server, computer):
    computer.run(server.address, "--name", "Ada", XDG_DATA_HOME=str(computer.home / "new/share"))
    assert {path.stat().st_mode & 0o777 for path in computer.home.rglob("*") if path.is_dir()} == {0o700}


@pytest.mark.skipif(not can_unshare("--mount"), reason="needs a mount namespace of its own")
def test_a_known_player_can_play_from_a_read_only_folder_but_a_new_one_cannot(server, computer):
    computer.run(server.address, "--name", "Ada")
    script = f'mount --bind "{computer.home}" "{computer.home}" && mount -o remount,bind,ro "{computer.home}" && exec "$@"'
    computer.wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="anyone")
    ada = computer.open("online", server.address, "--name", "Ada")
    bo.pushed()
    bo.expect("state", "resign")
    assert ada.finish() == 0 and ada.output.count(b"Warning: ") == 1 and b"called off" in ada.output
    new = computer.run("computer", server.address, "--name", "Cy")
    assert new.returncode == 1 and "Read-only" in new.stderr
    bo.expect("not_found", "stats", name="Cy")


def test_a_hostile_server_reaches_the_terminal_only_as_text(computer):
    def serve(connection):
        connection.sendall(b"junk\n\xff\n[1]\n" + GREETING)
        connection = opened(connection)
        connection.sendall(b'junk\n\xff\n[1]\n{"type":"state","board":7}\n{"type":"news"}\n')
        hello = json.loads(connection.makefile().readline())
        reply = {"type": "welcome", "name": "\x1b[2J\u202eAda\x9b\x07", "id": hello["id"]}
        connection.sendall(json.dumps(reply).encode() + b"\n")
        connection.recv(1)

    with Listener(serve) as listener:
        result = computer.run(listener.address, "--name", "Ada")
    assert result.returncode == 0 and "playing as \ufffd[2J\ufffdAda\ufffd\ufffd on" in result.stdout


def test_an_endless_line_ends_the_client_with_a_message(computer):
    def serve(connection):
        for _ in range(1000):
            connection.sendall(b"x" * 65536)

    with Listener(serve) as listener:
        result = computer.run("stats", listener.address)
    assert result.returncode == 1 and "too long" in result.stderr
