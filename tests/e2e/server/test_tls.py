import contextlib
import json
import signal
import socket
import ssl

import pytest

from certificate import Certificate
from server import PATIENCE, can_unshare, run_server, wait_until
from wire import FIRST_WINS, TOKEN, Bot, kind_of, pair, play


@pytest.fixture
def certificate(tmp_path):
    return Certificate(tmp_path, "first")


@pytest.fixture
def secure(start_server, certificate):
    return start_server(*certificate.flags)


def test_a_match_is_played_over_tls(secure, certificate, computer):
    ada, bo = Bot(secure, "Ada", certificate.trust), Bot(secure, "Bo", certificate.trust)
    pair(ada, bo)
    play(ada, bo, FIRST_WINS)
    address = f"tls://localhost:{secure.port}"
    assert "Games played: 1" in computer.run("stats", address, "--ca", certificate.file).stdout
    assert "Games played: 1" in computer.run("stats", address, SSL_CERT_FILE=str(certificate.file)).stdout
    secure.stop()
    assert kind_of(ada.read_to_end()[-1]) == "shutting_down"


@pytest.mark.parametrize("version", [ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
@pytest.mark.parametrize("gives_notice", [True, False])
def test_a_client_that_has_stopped_sending_is_answered_over_tls(secure, certificate, version, gives_notice):
    certificate.trust.maximum_version = version
    incoming, outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
    tls = certificate.trust.wrap_bio(incoming, outgoing, server_hostname="localhost")
    with socket.create_connection(("127.0.0.1", secure.port), PATIENCE) as plain:
        while True:
            with contextlib.suppress(ssl.SSLWantReadError):
                tls.do_handshake()
                break
            plain.sendall(outgoing.read())
            incoming.write(plain.recv(65536))
        assert tls.version() == version.name.replace("_", ".")
        with contextlib.suppress(ssl.SSLWantReadError):  # any greeting, which must not be in the notice's way
            tls.read(65536)
        tls.write(json.dumps({"type": "hello", "name": "Ada", "token": TOKEN}).encode() + b"\n")
        if gives_notice:
            with pytest.raises(ssl.SSLWantReadError):
                tls.unwrap()
        plain.sendall(outgoing.read())
        plain.shutdown(socket.SHUT_WR)
        incoming.write(plain.makefile("rb").read())
    assert any(b'"welcome"' in tls.read(65536) for _ in range(2))


def test_the_client_checks_the_chain_and_the_host_name(secure, certificate, computer, tmp_path):
    other = Certificate(tmp_path, "other")
    for host, trust in [("localhost", []), ("localhost", ["--ca", other.file]), ("127.0.0.1", ["--ca", certificate.file])]:
        result = computer.run("stats", f"tls://{host}:{secure.port}", *trust)
        assert result.returncode == 1 and "can't be trusted" in result.stderr


def test_a_certificate_can_name_a_numeric_address(start_server, computer, tmp_path):
    numeric = Certificate(tmp_path, "numeric", "IP:127.0.0.1")
    server = start_server(*numeric.flags)
    assert computer.run("stats", f"tls://{server.address}", "--ca", numeric.file).returncode == 0
    assert "can't be trusted" in computer.run("stats", f"tls://localhost:{server.port}", "--ca", numeric.file).stderr


def test_the_client_trusts_an_issuer_or_the_servers_own_certificate_but_no_sibling(start_server, computer, tmp_path):
    issuer = Certificate(tmp_path, "issuer", None)
    own, sibling = (Certificate(tmp_path, name, issuer=issuer) for name in ("own", "sibling"))
    address = f"tls://localhost:{start_server(*own.flags).port}"
    assert [computer.run("stats", address, "--ca", trusted.file).returncode for trusted in (issuer, own, sibling)] == [0, 0, 1]


def test_a_common_name_is_no_host_name(start_server, computer, tmp_path):
    named = Certificate(tmp_path, "localhost", None)
    result = computer.run("stats", f"tls://localhost:{start_server(*named.flags).port}", "--ca", named.file)
    assert result.returncode == 1 and "hostname mismatch" in result.stderr


@pytest.mark.skipif(not can_unshare("--mount"), reason="needs a mount namespace of its own")
def test_a_host_name_may_end_with_a_dot(secure, certificate, computer, tmp_path):
    (tmp_path / "hosts").write_text("127.0.0.1 localhost.\n::1 localhost.\n")
    script = f'mount --bind "{tmp_path}/hosts" /etc/hosts && exec "$@"'
    computer.wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    assert computer.run("stats", f"tls://localhost.:{secure.port}", "--ca", certificate.file).returncode == 0


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_tls_1_2_is_the_oldest(secure, certificate):
    certificate.trust.maximum_version = ssl.TLSVersion.TLSv1_2
    Bot(secure, "Ada", certificate.trust)
    certificate.trust.set_ciphers("DEFAULT:@SECLEVEL=0")
    certificate.trust.minimum_version = certificate.trust.maximum_version = ssl.TLSVersion.TLSv1_1
    with pytest.raises(OSError):
        Bot(secure, tls=certificate.trust)
    wait_until(lambda: "unsupported protocol" in secure.log)


def test_a_plain_client_on_a_tls_port_is_told_so(secure, computer):
    result = computer.run("stats", secure.address)
    assert result.returncode == 1 and "speaks TLS" in result.stderr
    wait_until(lambda: "speaks TLS" in secure.log)


def test_a_tls_client_on_a_plain_port_is_told_so(server, computer):
    result = computer.run("stats", f"tls://{server.address}")
    assert result.returncode == 1 and "speaks plain text" in result.stderr
    wait_until(lambda: "speaks plain text" in server.log)


def test_a_full_server_says_so_over_tls(start_server, certificate):
    server = start_server(*certificate.flags, "--max-connections", "1")
    bots = [Bot(server, tls=certificate.trust) for _ in range(2)]
    assert [kind_of(bot.greeting) for bot in bots] == ["greeting", "server_full"]


def test_sighup_reloads_the_certificate_unless_it_is_bad(secure, certificate, tmp_path):
    ada = Bot(secure, "Ada", certificate.trust)
    certificate.file.write_text("half written")
    secure.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "keeping the old" in secure.log)
    Bot(secure, "Bo", certificate.trust)
    renewed = Certificate(tmp_path, "first")
    secure.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "reloaded" in secure.log)
    Bot(secure, "Cy", renewed.trust)
    ada.expect("pong", "ping")


def test_a_missing_or_mismatched_key_is_named(certificate, tmp_path):
    for key in (tmp_path / "missing.key", Certificate(tmp_path, "other").key):
        result = run_server("--host", "127.0.0.1", "--port", "0", "--db", tmp_path / "ttt.db",
                            "--tls-cert", certificate.file, "--tls-key", key)
        assert result.returncode == 1 and str(key) in result.stderr
