"""Each limit at its edge. Those that need a fake clock are in the unit tests."""
import socket
import time
from pathlib import Path

import pytest

from server import UNLIMITED, wait_until
from wire import FIRST_WINS, Bot, kind_of, pair, play


def is_admitted(server, **options):
    return kind_of(Bot(server, **options).greeting) == "greeting"


def test_a_line_may_have_4096_bytes(server):
    bot = Bot(server)
    bot.socket.sendall(b'{"type":"ping"}'.ljust(4096) + b"\n" + b'{"type":"ping"}'.ljust(4097))
    assert [kind_of(reply) for reply in bot.read_to_end()] == ["pong", "too_large"]


def test_the_last_error_arrives_although_input_is_unread(server):
    bot = Bot(server)
    bot.socket.sendall(b"x" * 1_000_000)
    assert [kind_of(reply) for reply in bot.read_to_end()] == ["too_large"]


def test_requests_come_in_bursts_of_twice_the_rate(start_server):
    bot = Bot(start_server("--rate", "2"))
    began = time.monotonic()
    bot.socket.sendall(b"".join(b'{"type":"ping","id":%d}\n' % number for number in range(100)))
    replies = [bot.read() for _ in range(100)]
    kinds = [kind_of(reply) for reply in replies]
    assert [reply["id"] for reply in replies] == list(range(100))
    assert kinds[:4] == ["pong"] * 4 and kinds.count("pong") <= 4 + 2 * (time.monotonic() - began)
    assert 0 < replies[kinds.index("rate_limited")]["retry_ms"] <= 500
    wait_until(lambda: kind_of(bot.ask("ping")) == "pong")


def test_connections_in_all(start_server):
    server = start_server("--max-connections", "2")
    first, second = Bot(server), Bot(server, source="127.0.0.2")
    third = Bot(server, source="127.0.0.3")
    assert [kind_of(bot.greeting) for bot in (first, second, third)] == ["greeting", "greeting", "server_full"]
    assert third.read_to_end() == []
    first.close()
    wait_until(lambda: is_admitted(server))


def test_an_address_has_256_connections_and_a_flood_does_not_flood_the_log(server):
    bots = [Bot(server) for _ in range(256 + 200)]
    assert [kind_of(bot.greeting) for bot in bots] == ["greeting"] * 256 + ["server_full"] * 200
    assert is_admitted(server, source="127.0.0.2")
    server.stop()
    assert 0 < server.log.count("too many connections") < 30


def test_a_client_that_does_not_read_is_dropped_and_delays_nobody(start_server):
    server = start_server(*UNLIMITED)
    ada, bo, deaf = Bot(server, "Ada"), Bot(server, "Bo"), Bot(server)
    pair(ada, bo)
    with pytest.raises(ConnectionError):
        for _ in range(2000):
            deaf.socket.sendall(b"?\n" * 5000)
            ada.expect("pong", "ping")
    assert play(ada, bo, FIRST_WINS)["match_result"]
    wait_until(lambda: "doesn't read" in server.log)


def test_the_descriptor_limit_is_raised(start_server):
    server = start_server(wrapper=["prlimit", "--nofile=40:400"])
    bots = [Bot(server) for _ in range(100)]
    assert {kind_of(bot.greeting) for bot in bots} == {"greeting"}


def test_running_out_of_descriptors_is_survived(start_server):
    server = start_server("--max-connections", "0", wrapper=["prlimit", "--nofile=40"])
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")

    def play_and_count():
        pair(ada, bo)
        play(ada, bo, FIRST_WINS)
        for player in (ada, bo):  # which waits for the search for their mistakes
            player.ask("puzzle", **{"from": "mine"})
        return ada.ask("stats")["games"]

    # UBSan needs descriptors of its own the first time that it checks a type, so it must meet them all now.
    is_sanitized = "libubsan" in Path(f"/proc/{server.process.pid}/maps").read_text()
    if is_sanitized:
        Bot(server).close()
    games_before = play_and_count() if is_sanitized else 0
    crowd = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(60)]
    wait_until(lambda: "cannot accept" in server.log)
    assert play_and_count() == games_before + 1
    for connection in crowd:
        connection.close()
    assert is_admitted(server)


def test_an_http_request_gets_an_error_and_its_body_is_not_obeyed(server):
    bot = Bot(server)
    bot.socket.sendall(b'POST / HTTP/1.1\r\nHost: x\r\n\r\n{"type":"ping"}\n')
    assert [kind_of(reply) for reply in bot.read_to_end()] == ["bad_request"]
