"""--proxy-port takes each connection's address from its PROXY header."""
import json
import socket
import ssl
import subprocess

import pytest

from proxy_headers import SECURED, SIGNATURE, version_1, version_2
from server import PATIENCE


@pytest.fixture
def connect():
    sockets = []

    def open_with(address, start):
        sockets.append(socket.create_connection(("127.0.0.1", int(address.split(":")[1])), PATIENCE))
        sockets[-1].sendall(start)
        return sockets[-1]

    yield open_with
    for one in sockets:
        one.close()


def first_message(connection):
    return json.loads(connection.makefile("rb").readline())


def test_limits_follow_the_address_in_either_version(start_server, connect):
    server = start_server("--proxy-port", "0", "--max-per-address", "1")
    for header, answer in ((version_1("192.0.2.1"), None), (version_2("192.0.2.2"), None),
                           (version_2("192.0.2.1"), "server_full"), (version_2("::ffff:192.0.2.2"), "server_full"),
                           (version_1("2001:db8::1"), None), (version_2("2001:db8::2", SECURED), "server_full"),
                           (b"PROXY UNKNOWN\r\n", None), (SIGNATURE + b"\x20\0\0\0", "server_full")):
        assert first_message(connect(server.proxy, header)).get("code") == answer, header


def test_a_request_may_come_with_the_header(start_server, connect):
    server = start_server("--proxy-port", "0")
    for header in (version_1("192.0.2.1"), version_2("192.0.2.1")):
        lines = connect(server.proxy, header + b'{"type":"ping"}\n').makefile("rb")
        assert [json.loads(lines.readline())["type"] for _ in range(2)] == ["greeting", "pong"]


def test_a_missing_bad_or_misplaced_header_is_named(start_server, connect):
    server = start_server("--proxy-port", "0")
    starts = (b"", b"PROXY TCP4 1", b'{"type":"ping"}\n', b"PROXY TCP4 a b 1 2\r\n", b"PROXY " + b"x" * 200,
              SIGNATURE + b"\x21\x11\xff\xff")
    for connection in [connect(server.proxy, start) for start in starts]:
        assert "PROXY header" in first_message(connection)["message"]
    for header in (version_1("192.0.2.1"), version_2("192.0.2.1")):
        assert b"takes no PROXY header" in connect(server.address, header).makefile("rb").read()


def test_tls_follows_the_header_unless_the_proxy_has_secured_the_connection(start_server, connect, tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subprocess.run(["openssl", "req", "-x509", "-newkey", "ed25519", "-noenc", "-subj", "/CN=ttt", "-addext",
                    "subjectAltName=DNS:localhost", "-keyout", key, "-out", cert], check=True, capture_output=True)
    server = start_server("--proxy-port", "0", "--tls-cert", cert, "--tls-key", key)
    tls = ssl.create_default_context(cafile=cert)
    with tls.wrap_socket(connect(server.proxy, version_1("192.0.2.1")), server_hostname="localhost") as secured:
        assert first_message(secured)["type"] == "greeting"
    assert first_message(connect(server.proxy, version_2("192.0.2.1") + b"\n"))["code"] == "tls_required"
    assert first_message(connect(server.proxy, version_2("192.0.2.1", b"\x04\0\x01x" + SECURED)))["type"] == "greeting"
