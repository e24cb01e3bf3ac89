"""The client encrypts every connection, and tells secrets only to the key that it knows."""
import json
import re
import shutil
import subprocess

import pytest

from programs import FIRST
from server import can_unshare
from stand_ins import Listener, Proxy, another_key, greeting_of, opened
from wire import Bot

FINGERPRINT = r"SHA256:[A-Za-z0-9+/]{43}"
needs_network = pytest.mark.skipif(not can_unshare("--net"), reason="needs a network namespace of its own")


@pytest.fixture
def remote(start_server, computer):
    """A server that `computer` reaches at 192.0.2.1 and 192.0.2.2, even after a restart."""
    setup = ("PATH=$PATH:/sbin:/usr/sbin; ip link set lo up && ip address add 192.0.2.1/32 dev lo && "
             "ip address add 192.0.2.2/32 dev lo && echo && exec cat")
    with subprocess.Popen(["unshare", "--map-root-user", "--net", "sh", "-c", setup], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as keeper:
        keeper.stdout.readline()
        computer.wrapper = ["nsenter", "--target", str(keeper.pid), "--user", "--net", "--preserve-credentials"]
        yield lambda *flags: start_server(*flags, host=None, wrapper=computer.wrapper)


def replace(server, computer, db=None):
    """With another database, or else with the same one and a new key."""
    server.stop()
    if db:
        server.db = db
    else:
        server.query("UPDATE server SET tls_key = ''")
    server.start(computer.wrapper)


def follow_advice(computer, refusal):
    return computer.run(*refusal.stderr.partition("run: ttt-client ")[2].split())


@pytest.mark.parametrize("command", [["stats"], ["--name", "Ada"], ["bot", "--level", "easy", "a=cat"]])
def test_a_refused_upgrade_is_the_end(computer, command):
    heard = []

    def serve(connection):
        connection.sendall(greeting_of("old"))
        for line in connection.makefile():
            heard.append(json.loads(line)["type"])
            connection.sendall(b'{"type":"error","code":"bad_request","message":"Unknown type.","id":1}\n')

    with Listener(serve) as old:
        result = computer.run(*command, "--invite", "red fox", TTT_SERVER=old.address)
    assert result.returncode == 1 and "older than this client" in result.stderr and heard == ["start_tls"]


def test_the_client_says_once_that_a_server_is_older(computer):
    def serve(connection):
        connection.sendall(greeting_of("old", revision=None))
        connection = opened(connection)
        hello = json.loads(connection.makefile().readline())
        connection.sendall(json.dumps({"type": "welcome", "name": "Ada", "id": hello["id"]}).encode() + b"\n")
        connection.recv(1)

    with Listener(serve) as listener:
        shown = computer.run(listener.address, "--name", "Ada").stdout
    assert "playing as Ada" in shown and shown.count("older than this client") == 1


def test_nothing_is_taken_from_plain_text_but_the_greeting(computer):
    forged = b'{"type":"announcement","text":"forged"}\n'

    def serve(connection):
        connection.sendall(forged + greeting_of("stand-in") + forged)
        connection = opened(connection, after_ok=forged + b'{"type":"welcome","name":"forged","id":2}\n{"ty')
        hello = json.loads(connection.makefile().readline())
        connection.sendall(json.dumps({"type": "welcome", "name": "Ada", "id": hello["id"]}).encode() + b"\n")
        connection.recv(1)

    with Listener(serve) as listener:
        shown = computer.run(listener.address, "--name", "Ada").stdout
    assert "playing as Ada" in shown and "forged" not in shown


def test_another_key_hears_nothing_though_it_has_the_servers_id(server, computer):
    computer.run(server.address, "--name", "Ada")
    real = Bot(server).start_tls()
    assert computer.identities()[0]["key"] == real
    with Proxy(server) as relay:
        relay.key = another_key()
        for command in (["--name", "Ada"], ["--name", "New"], ["stats"], ["bot", "--name", "Ada", "--online", "a=cat"]):
            result = computer.run(*command, "--invite", "red fox", TTT_SERVER=relay.address)
            assert result.returncode == 1 and real in result.stderr and len(set(re.findall(FINGERPRINT, result.stderr))) == 2
    assert {json.loads(line)["type"] for line in relay.heard.splitlines()} == {"use"}
    assert not (computer.home / "ttt/server_keys").exists()


def test_another_key_hears_nothing_after_a_reconnection(server, computer):
    with Proxy(server) as relay:
        ada = computer.open(relay.address, "--name", "Ada")
        ada.expect("Choose")
        relay.key, relay.heard = another_key(), b""
        relay.cut()
        assert ada.finish() == 1 and len(set(re.findall(FINGERPRINT, ada.output.decode()))) == 2
    assert relay.heard == b""


@needs_network
def test_a_known_key_needs_no_question_at_a_new_address(remote, computer):
    port = remote().port
    computer.run(f"192.0.2.1:{port}", "--name", "Ada")
    assert "playing as Ada" in computer.run(f"192.0.2.2:{port}").stdout


@needs_network
def test_an_identity_of_the_first_format_gets_its_key_where_it_was_approved(remote, computer):
    server = remote()
    computer.run(f"192.0.2.1:{server.port}", "--name", "Ada")
    key = computer.identities()[0]["key"]
    computer.forget_keys()
    shutil.rmtree(computer.home / "ttt/server_keys")
    assert "not approved" in computer.run("computer", f"192.0.2.2:{server.port}", "--name", "Ada").stderr
    assert "key" not in computer.identities()[0]
    assert "playing as Ada" in computer.run(f"192.0.2.1:{server.port}").stdout and computer.identities()[0]["key"] == key


@needs_network
@pytest.mark.on_files
def test_a_server_at_a_known_address_cannot_pass_for_a_new_one(remote, computer):
    server = remote()
    both = f"192.0.2.1:{server.port},192.0.2.2:{server.port}"
    assert computer.run("stats", both).returncode == 0
    replace(server, computer, server.folder / "other.db")
    for address in both.split(","):
        refusal = computer.run(address, "--name", "Ada")
        assert refusal.returncode == 1 and "has changed" in refusal.stderr and computer.identities() == []
    assert computer.run("trust", address, "--key", "SHA256:mistyped").returncode == 1
    assert computer.run("stats", address).returncode == 1
    assert follow_advice(computer, refusal).returncode == 0
    assert "playing as Ada" in computer.run(address, "--name", "Ada").stdout


@needs_network
@pytest.mark.parametrize("host", ["192.0.2.1", "127.0.0.1"])
def test_trusting_a_new_key_keeps_every_identity(remote, computer, tmp_path, host):
    server, other = remote(), remote()
    (tmp_path / "robo.py").write_text(FIRST)
    bot = ["bot", "--level", "easy", f"{host}:{server.port}", tmp_path / "robo.py", "--move-ms", "30000"]
    for one in (server, other):
        computer.run(f"{host}:{one.port}", "--name", "Ada")
    assert computer.run(*bot).returncode == 0
    tokens = {identity["token"] for identity in computer.identities()}
    replace(server, computer)
    assert follow_advice(computer, computer.run(*bot)).returncode == 0
    assert all("playing as Ada" in computer.run(f"{host}:{one.port}").stdout for one in (server, other))
    assert computer.run(*bot).returncode == 0 and {identity["token"] for identity in computer.identities()} == tokens


@needs_network
@pytest.mark.on_files
def test_trusting_a_server_gives_it_no_token_of_one_whose_id_it_claims(remote, computer):
    server, twin = remote(), remote()
    computer.run(f"192.0.2.1:{server.port}", "--name", "Ada")
    (saved,) = computer.identities()
    server.stop()
    twin.stop()
    shutil.copy(server.db, twin.db)
    server.start(computer.wrapper)
    replace(twin, computer)
    assert follow_advice(computer, computer.run(f"192.0.2.2:{twin.port}")).returncode == 0
    assert "Ada is taken" in computer.run(f"192.0.2.2:{twin.port}").stdout
    assert "playing as Bo" in computer.run(f"192.0.2.2:{twin.port}", "--name", "Bo").stdout
    assert saved in computer.identities() and "playing as Ada" in computer.run(f"192.0.2.1:{server.port}").stdout
