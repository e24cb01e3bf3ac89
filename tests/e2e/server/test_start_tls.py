"""start_tls, the server's own key, and how the Python examples keep it."""
import json
import re
import select
import signal
import socket
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import pytest

from console import Console, environment
from programs import EXAMPLES, FIRST, PATIENT, hand_in
from server import PATIENCE, UNLIMITED, can_unshare, new_postgres, run_server, wait_until
from stand_ins import Listener
from proxy_headers import SECURED, version_1, version_2
from certificate import Certificate
from wire import FIRST_WINS, TOKEN, Bot, free_cells, kind_of, pair, play, trusting_anyone

PASSWORD = "correct horse"
PHRASE = "open sesame"


def key_of(server):
    return wait_until(lambda: re.findall(r"key is (SHA256:[\w+/]{43})\n", server.log))[-1]


def upgraded(server, name=None, **options):
    bot = Bot(server, **options)
    assert bot.start_tls() == key_of(server)
    if name:
        bot.expect("welcome", "hello", name=name, token=TOKEN)
    return bot


class Relay(Listener):
    """Keeps all that it hears, and passes it on as `rewrite` gives it."""

    def __init__(self, server, rewrite=lambda data: data):
        self.server, self.rewrite, self.heard = server, rewrite, b""
        super().__init__(self._relay)
        self.port = self.socket.getsockname()[1]

    def _relay(self, near):
        with socket.create_connection(("127.0.0.1", self.server.port)) as far:
            while (ready := select.select([near, far], [], [], PATIENCE)[0]) and (data := ready[0].recv(65536)):
                self.heard += data
                (far if ready[0] is near else near).sendall(self.rewrite(data))


def test_a_relay_reads_nothing_of_a_player_who_has_upgraded(server):
    with Relay(server) as relay:
        ada = Bot(relay)
        ada.start_tls()
        ada.send("hello", name="Ada", token=TOKEN, password=PASSWORD)
        assert kind_of(ada.read()) == "welcome"  # and no second greeting
        pair(ada, bo := Bot(server, "Bo"))
        play(ada, bo, FIRST_WINS)
        assert not any(secret.encode() in relay.heard for secret in (TOKEN, PASSWORD, "welcome", "board"))
        server.stop()
        assert kind_of(ada.read_to_end()[-1]) == "shutting_down"
    assert PASSWORD not in server.log


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_long_requests_and_a_backlog_of_replies_come_through_whole(start_server, version):
    bot, context = Bot(start_server(*UNLIMITED)), trusting_anyone()
    context.maximum_version = version
    bot.expect("ok", "start_tls")
    bot.shake_hands(context)
    bot.socket.sendall(b"".join(json.dumps({"type": "ping", "id": count, "pad": "x" * count}).encode() + b"\n"
                                for count in range(0, 4000, 10)))
    assert [bot.read()["id"] for _ in range(400)] == list(range(0, 4000, 10))
    assert not bot.socket.session.has_ticket
    bot.send("ping", pad="x" * 5000)
    assert [kind_of(message) for message in bot.read_to_end()] == ["too_large"]


def test_a_player_who_never_reads_is_dropped(start_server):
    server = start_server(*UNLIMITED)
    bot = upgraded(server)
    with pytest.raises(OSError):
        for _ in range(2000):
            bot.socket.sendall(b'{"type":"nonsense"}\n' * 1000)
    wait_until(lambda: "doesn't read its messages" in server.log)


@pytest.mark.parametrize("added", [json.dumps({"type": "hello", "name": "Eve", "token": TOKEN}) + "\n", '{"type":"hel'])
def test_what_is_sent_along_with_start_tls_is_dropped(server, added):
    bot = Bot(server)
    bot.socket.sendall(b'{"type":"start_tls"}\n' + added.encode())
    assert bot.read() == {"type": "ok"}
    bot.shake_hands()
    bot.send("ping")
    assert bot.read() == {"type": "pong"}
    bot.expect("not_signed_in", "resign")


def test_plain_text_in_place_of_the_handshake_is_never_answered(server):
    bot = Bot(server)
    bot.expect("ok", "start_tls")
    bot.send("hello", name="Ada", password=PASSWORD)
    assert b"type" not in bot.lines.read()
    wait_until(lambda: "handshake failed" in server.log)
    assert PASSWORD not in server.log and "signed in" not in server.log


def test_a_record_that_was_changed_ends_the_connection(server):
    with Relay(server) as relay:
        bot = Bot(relay)
        bot.start_tls()
        bot.expect("pong", "ping")
        relay.rewrite = lambda data: data[:-1] + bytes([data[-1] ^ 1])
        with pytest.raises(OSError):
            bot.ask("ping")
    wait_until(lambda: "TLS failed" in server.log)


def test_a_handshake_that_never_comes_is_given_up(server):
    bot = Bot(server)
    bot.expect("ok", "start_tls")
    assert bot.lines.read() == b""


def test_it_begins_only_once_and_before_hello_and_admit(start_server, tmp_path):
    server = start_server("--invite", PHRASE)
    signed_in, admitted = Bot(server), Bot(server)
    signed_in.expect("welcome", "hello", name="Ada", token=TOKEN, invite=PHRASE)
    admitted.expect("ok", "admit", invite=PHRASE)
    certificate = Certificate(tmp_path, "host")
    for bot in (signed_in, admitted, upgraded(server), Bot(start_server(*certificate.flags), tls=certificate.trust)):
        bot.expect("not_allowed", "start_tls")
        bot.expect("pong", "ping")


def test_what_is_pushed_during_the_handshake_comes_after_it(server):
    ada, bo, watcher, other = Bot(server, "Ada"), Bot(server, "Bo"), Bot(server), Bot(server)
    match = pair(ada, bo)["match"]
    for bot in (watcher, other):
        bot.expect("state", "watch", match=match)
    watcher.expect("ok", "start_tls")
    play(ada, bo, FIRST_WINS[:2])
    other.pushed(ply=2)
    watcher.shake_hands()
    assert [watcher.read()["ply"] for _ in range(2)] == [1, 2]


def test_a_goodbye_during_the_handshake_is_not_in_the_clear(server):
    bot = Bot(server)
    bot.expect("ok", "start_tls")
    server.stop()
    assert bot.lines.read() == b""


@pytest.mark.parametrize("has_certificate, header", [(False, version_1("192.0.2.1")), (False, version_2("192.0.2.1", SECURED)),
                                                     (True, version_2("192.0.2.1", SECURED))])
def test_it_works_behind_a_proxy_header(start_server, tmp_path, has_certificate, header):
    server = start_server("--proxy-port", "0", *(Certificate(tmp_path, "host").flags if has_certificate else ()))
    upgraded(server, proxy_header=header).expect("welcome", "hello", name="Ada", password=PASSWORD)


def test_a_password_is_refused_where_others_could_read_it(start_server):
    server = start_server("--proxy-port", "0")
    ada, bo = (Bot(server, proxy_header=version_1("192.0.2.1")) for _ in range(2))
    refusals = [ada.expect("tls_required", "hello", name="Ada", token=TOKEN, password=PASSWORD)]
    ada.start_tls()
    ada.expect("welcome", "hello", name="Ada", password=PASSWORD)
    bo.expect("welcome", "hello", name="Bo", token=TOKEN)
    refusals.append(bo.expect("tls_required", "password", password=PASSWORD))
    for line in ('{"type":"password","password":"%s"', '{"type":"password","password":["%s"]}',
                 '{"type":"password","password":"%s\\q"}', '{"type":"password","password":"%s' + "x" * 200 + '"}'):
        bo.socket.sendall((line % PASSWORD).encode() + b"\n")
        refusals.append(bo.pushed("error"))
    bo.expect("pong", "ping")
    Bot(server).expect("name_taken", "hello", name="Bo", password=PASSWORD)
    server.stop()
    assert PASSWORD not in str(refusals) + server.log


@pytest.mark.parametrize("header", [None, version_1("127.0.0.9"), version_1("::1"), version_2("::ffff:127.0.0.1"),
                                    version_2("192.0.2.1", SECURED)])
def test_a_password_needs_no_tls_from_loopback_or_a_secured_proxy(start_server, header):
    Bot(start_server("--proxy-port", "0"), proxy_header=header).expect("welcome", "hello", name="Ada", password=PASSWORD)


@pytest.mark.parametrize("first, second", [("sqlite", "postgres"), ("postgres", "sqlite")])
def test_the_key_outlasts_a_crash_and_is_in_a_backup(start_server, tmp_path, first, second):
    databases = {"sqlite": tmp_path / "ttt.db", "postgres": new_postgres()}
    server = start_server(db=databases[first])
    key = Bot(server).start_tls()
    server.restart(signal.SIGKILL)
    assert Bot(server).start_tls() == key == key_of(server) != key_of(start_server())
    assert run_server("backup", "--db", server.db, tmp_path / "copy.db").returncode == 0
    assert run_server("restore", "--db", databases[second], tmp_path / "copy.db").returncode == 0
    assert Bot(start_server(db=databases[second])).start_tls() == key
    assert "PRIVATE" not in server.log


def with_a_letter_changed(pem, line):
    lines = pem.splitlines(keepends=True)
    lines[line] = lines[line][:4] + "AB"[lines[line][4] == "A"] + lines[line][5:]
    return "".join(lines)


@pytest.mark.parametrize("damage", [lambda pem: "nonsense", lambda pem: pem[:pem.index("-----BEGIN CERT")],
                                    lambda pem: pem[pem.index("-----BEGIN CERT"):], lambda pem: with_a_letter_changed(pem, 2),
                                    lambda pem: with_a_letter_changed(pem, -3)])
def test_a_damaged_key_is_never_replaced_unasked(start_server, tmp_path, damage):
    server = start_server(db=tmp_path / "ttt.db")
    key = key_of(server)
    server.stop()
    with closing(sqlite3.connect(server.db, isolation_level=None)) as db:
        damaged = damage(server.query("SELECT tls_key FROM server")[0])
        db.execute("UPDATE server SET tls_key = ?", [damaged])
        result = run_server("--host", "127.0.0.1", "--port", "0", "--db", server.db)
        assert (result.returncode, result.stdout) == (1, "") and "key in the database is damaged" in result.stderr
        assert server.query("SELECT tls_key FROM server") == [damaged]
        result = run_server("check", "--db", server.db)
        assert result.returncode == 1 and "key in the database is damaged" in result.stdout
        db.execute("UPDATE server SET tls_key = ''")
        assert run_server("check", "--db", server.db).returncode == 0
    server.start()
    assert Bot(server).start_tls() != key


@pytest.fixture(params=["bot.py", "try_bot.py"])
def example(request, computer, tmp_path):
    """Starts one of the two examples as Robo."""
    command = [sys.executable, EXAMPLES / request.param]
    if request.param == "try_bot.py":
        command += ["online", hand_in(tmp_path / "work", {"first.py": FIRST}) / "first.py", *PATIENT]

    def start(address, *options):
        computer.consoles.append(Console([*computer.wrapper, *command, address, "--name", "Robo", *options],
                                         environment(computer.home), terminal=False))
        return computer.consoles[-1]

    return start


def saved_tokens(computer):
    return {text for file in computer.home.glob("ttt/bots/*") if re.fullmatch("[0-9a-f]{32}", text := file.read_text())}


def test_an_example_upgrades_whatever_is_put_in_the_plain_text(start_server, example, computer):
    def rewrite(data):
        if b'"greeting"' in data:
            data = b'{"type":"greeting","protocol":1,"server":"other"}\n' + data.partition(b"\n")[2]
        return data + b'{"type":"error","code":"banned","message":"Forged."}\n' if b'"ok"' in data else data

    with Relay(start_server("--invite", PHRASE), rewrite) as relay:
        assert example(relay.address, "--invite", PHRASE, "--variant", "misere").finish() == 0
    [token] = saved_tokens(computer)
    assert not any(secret.encode() in relay.heard for secret in (token, PHRASE, "Robo"))


def test_an_example_stops_if_the_upgrade_is_refused(server, example):
    with Relay(server, lambda data: data.replace(b"start_tls", b"start_ttt")) as relay:
        robo = example(relay.address, "--invite", PHRASE)
        assert robo.finish() == 1 and b"refused to encrypt" in robo.output
    assert b"hello" not in relay.heard


def test_an_example_is_told_of_a_port_that_speaks_only_tls(start_server, example, tmp_path):
    robo = example(start_server(*Certificate(tmp_path, "host").flags).address)
    assert robo.finish() == 1 and re.search(b"--tls|tls://", robo.output)


def test_on_loopback_each_key_gets_a_token_of_its_own(start_server, example, computer):
    first, second = start_server(), start_server()
    with Relay(first) as relay:
        assert example(relay.address).finish() == 0
        [token] = saved_tokens(computer)
        for relay.server in (second, first, second):
            assert example(relay.address).finish() == 0
    assert len(saved_tokens(computer)) == 2
    Bot(first).expect("welcome", "hello", name="Robo", token=token)
    Bot(second).expect("name_taken", "hello", name="Robo", token=token)


def test_a_token_from_before_keys_gets_one_on_first_use(server, example, computer):
    assert example(server.address).finish() == 0
    [key_file] = computer.home.glob("ttt/bots/*.key")
    key_file.unlink()
    assert example(server.address).finish() == 0
    assert key_file.read_text() == key_of(server) and len(saved_tokens(computer)) == 1


def test_an_example_never_reconnects_to_another_key(start_server, example):
    first, second = start_server(), start_server()
    with Relay(first) as relay:
        robo = example(relay.address, "--anyone")
        robo.expect("Waiting")
        relay.server = second
        first.stop()
        assert robo.finish() == 1 and b"posing as it" in robo.output
    assert "signed in" not in second.log


@pytest.fixture
def elsewhere(computer):
    """Puts the computer where 192.0.2.1 is an address of its own, and gives what a server there needs."""
    if not can_unshare("--net"):
        pytest.skip("needs a network namespace of its own")
    setup = "PATH=$PATH:/sbin:/usr/sbin; ip link set lo up && ip address add 192.0.2.1/32 dev lo && echo && exec cat"
    with subprocess.Popen(["unshare", "--map-root-user", "--net", "sh", "-c", setup], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        computer.wrapper = ["nsenter", "--target", str(holder.pid), "--user", "--net", "--preserve-credentials"]
        yield {"host": None, "wrapper": computer.wrapper}


def test_a_password_is_refused_from_another_address(start_server, elsewhere, computer, tmp_path):
    server = start_server(db=tmp_path / "ttt.db", **elsewhere)
    script = ("import socket, sys; link = socket.create_connection(sys.argv[1:3]); link.sendall(sys.argv[3].encode());"
              "lines = link.makefile(); next(lines); print(next(lines))")
    hello = json.dumps({"type": "hello", "name": "Ada", "password": PASSWORD}) + "\n"
    for host, wanted in [("192.0.2.1", "tls_required"), ("127.0.0.1", "welcome")]:
        command = [*computer.wrapper, sys.executable, "-c", script, host, str(server.port), hello]
        assert kind_of(json.loads(subprocess.check_output(command, timeout=PATIENCE))) == wanted


def test_an_example_refuses_a_changed_key_until_it_is_accepted(start_server, elsewhere, example, tmp_path):
    server = start_server(db=tmp_path / "old.db", **elsewhere)
    address, old_key = f"192.0.2.1:{server.port}", key_of(server)
    assert example(address).finish() == 0
    server.stop()
    server.db = tmp_path / "new.db"
    server.start(elsewhere["wrapper"])
    wait_until(lambda: key_of(server) != old_key)
    for options in [(), ("--name", "Other"), ("--accept-key", old_key)]:
        robo = example(address, *options)
        assert robo.finish() == 1 and all(word.encode() in robo.output for word in (old_key, key_of(server), "--accept-key"))
    assert server.query("SELECT count(*) FROM players WHERE name IN ('Robo', 'Other')") == ["0"]
    assert [example(address, *options).finish() for options in (("--accept-key", key_of(server)), ())] == [0, 0]


def test_an_example_plays_on_when_it_is_renamed(server, example):
    robo = example(server.address, "--anyone")
    robo.expect("Waiting")
    ada = Bot(server, "Ada")
    ada.expect("state", "play", opponent="anyone")
    board = ada.pushed(ply=1)["board"]
    assert run_server("rename", "--db", server.db, "Robo", "Marvin").returncode == 0
    robo.expect("renamed.*Marvin")
    ada.move(*free_cells(board)[0])
    ada.pushed(ply=3)
    ada.expect("state", "resign")
    assert robo.finish() == 0
    again = example(server.address)
    assert again.finish() == 0 and b"Marvin" in again.output
