"""The server, as a bot sees it."""
import os
import socket
import subprocess

import pytest

from server import BIN, run_server, wait_until
from wire import FIRST_WINS, TIE, TOKEN, Bot, kind_of, pair, play


def test_a_state_has_every_documented_field(server):
    ada = Bot(server, "Ada")
    match = ada.expect("state", "play", opponent="computer", level="easy", rounds=3)["match"]
    ada.move(0, 0)
    assert ada.pushed() == {
        "type": "state", "match": match, "opponent": "computer", "round": 1, "rounds": 3, "size": 3, "win": 3,
        "early_tie": True, "move_seconds": 0, "level": "easy", "ply": 2, "board": ["X**", "*O*", "***"],
        "last": [1, 1], "turn": "X", "ms_left": None, "result": None, "match_result": None,
        "players": [{"name": "Ada", "symbol": "X", "score": 0, "connected": True},
                    {"name": "Computer (easy)", "symbol": "O", "score": 0, "connected": True}]}


def test_many_matches_run_at_once_and_all_are_counted(server):
    pairs = [(Bot(server, f"A{n:02}"), Bot(server, f"B{n:02}")) for n in range(30)]  # a class behind one address
    for one, two in pairs:
        pair(one, two)
    for ply, cell in enumerate(FIRST_WINS):
        for bots in pairs:
            bots[ply % 2].move(*cell)
    stats = Bot(server).expect("stats", "stats", limit=3, offset=29)
    assert [stats[key] for key in ("games", "player1_wins", "player2_wins", "ties", "player_count")] == [30, 30, 0, 0, 60]
    assert [(p["name"], p["wins"], p["losses"]) for p in stats["players"]] == [("A29", 1, 0), ("B00", 0, 1), ("B01", 0, 1)]


def test_ties_come_early_unless_played_out(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    assert play(ada, bo, TIE[:8])["result"] == {"winner": None, "reason": "dead", "line": None}
    pair(ada, bo, early_tie=False)
    assert play(ada, bo, TIE)["result"]["reason"] == "full"


def test_stats_by_name(server):
    ada = Bot(server, "O'Brien")
    assert ada.expect("stats", "stats", name="o'brien")["players"] == [
        {"name": "O'Brien", "symbol": None, "wins": 0, "losses": 0, "ties": 0}]
    ada.expect("stats", "stats", name="Computer (hard)")
    ada.expect("not_found", "stats", name="' OR 1=1 --")
    ada.expect("not_found", "show", match="")


def test_pipelined_requests_are_answered_in_order_even_after_a_half_close(server):
    bot = Bot(server)
    bot.send("hello", name="Ada", token=TOKEN)
    bot.send("play", opponent="guest", name="Bo")
    for row, col in FIRST_WINS:
        bot.send("move", row=row, col=col)
    bot.socket.sendall(b'\r\n[]\n{"type":"stats","id":"last"}\r\n')
    bot.socket.shutdown(socket.SHUT_WR)
    replies = bot.read_to_end()
    assert [kind_of(reply) for reply in replies] == ["welcome", *["state"] * 6, "bad_request", "stats"]
    assert (replies[-1]["games"], replies[-1]["id"]) == (1, "last")


def test_junk_disturbs_nobody_and_no_token_is_logged(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    for junk in (b"\xff\xfe", b"\0", b'{"type":"move","row":1e999,"col":0}', b"[" * 4000, b'"\x1b[2J"'):
        ada.socket.sendall(junk + b"\n")
        assert kind_of(ada.read()) == "bad_request"
    Bot(server).expect("name_taken", "hello", name="Ada", token="a wrong token, and secret")
    assert play(ada, bo, FIRST_WINS)["ply"] == 5
    server.stop()
    assert "Ada signed in" in server.log
    assert not any(text in server.log for text in (TOKEN, "and secret", "\x1b"))


def test_the_default_database_is_made_on_first_start(tmp_path):
    command = [BIN / "ttt-server", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env={**os.environ, "XDG_DATA_HOME": str(tmp_path)}) as process:
        line = process.stdout.readline()
        process.terminate()
    assert line.startswith(b"listening on 127.0.0.1:") and process.returncode == 0
    assert (tmp_path / "ttt/server.db").stat().st_mode & 0o777 == 0o600


def test_the_host_is_told_the_command_to_play_with(server):
    wait_until(lambda: f"ttt-client {server.address}" in server.log)


@pytest.mark.parametrize("flags", [["--port", "65536"], ["--rate", "-1"], ["--grace", "1.5"], ["--nope"], ["--db", ""],
                                   ["backup", ""],
                                   ["--tls-cert", "c.pem"], ["reset-token"]])
def test_wrong_usage_is_status_2(flags):
    result = run_server(*flags)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


def test_a_port_in_use_is_named(server, tmp_path):
    result = run_server("--host", "127.0.0.1", "--port", str(server.port), "--db", tmp_path / "other.db")
    assert result.returncode == 1 and f"port {server.port}: Address already in use" in result.stderr
