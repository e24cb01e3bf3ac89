"""A real client carries on through lost connections and restarts."""
import signal

import pytest

from server import wait_until
from stand_ins import Proxy
from wire import FIRST_WINS, Bot, pair, play


def seat(computer, address, bo, **options):
    """Ada's client as Player 1, against the bot."""
    ada = computer.open("online", address, "--name", "Ada", **options)
    ada.expect("Waiting for an opponent")
    bo.expect("state", "play", opponent="anyone")
    return ada


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_the_client_carries_on_at_the_same_question(server, computer, how):
    ada = seat(computer, server.address, Bot(server, "Bo"))
    ada.answer("Row", "2")
    ada.expect(r"Column \(1-3\) \[\d:\d\d left\]")
    server.restart(how)
    ada.expect("Reconnected")  # Bo's leaving may have repeated the question before that
    assert "Row" not in ada.answer("Column", "3")
    ada.expect("Ada played 2,3")


@pytest.mark.parametrize("lost", [b'"type":"move"', b'"ply":1,'], ids=["request", "reply"])
def test_a_move_in_flight_is_made_once(server, computer, lost):
    bo = Bot(server, "Bo")
    with Proxy(server) as proxy:
        ada = seat(computer, proxy.address, bo, terminal=False)
        proxy.cut_at = lost
        ada.answer("Row", "1 1")
        ada.expect("Reconnected")
        bo.pushed(ply=1)
        assert bo.move(2, 2)["ply"] == 2
        assert "taken" not in ada.answer("Row", "1 2")
        assert bo.pushed(ply=3)["last"] == [0, 1]


def test_a_resignation_in_flight_ends_no_later_match(server, computer):
    bo = Bot(server, "Bo")
    with Proxy(server) as proxy:
        ada = seat(computer, proxy.address, bo)
        proxy.cut_at, proxy.refusing = b'"type":"resign"', True
        ada.answer("Row", "resign")
        ada.answer("Resign the match", "yes")
        ada.expect("Reconnecting")
        bo.expect("state", "resign")
        elsewhere = Bot(server)
        elsewhere.expect("welcome", "hello", name="Ada", token=computer.identities()[0]["token"])
        later = pair(elsewhere, bo)["match"]
        proxy.refusing = False
        assert ada.finish() == 0
    assert bo.expect("state", "show", match=later)["match_result"] is None


def test_a_chat_line_in_flight_is_said_once(server, computer):
    bo = Bot(server, "Bo")
    with Proxy(server) as proxy:
        ada = seat(computer, proxy.address, bo)
        proxy.cut_at = b'"type":"ok"'
        ada.answer("Row", "say first")
        ada.expect("may not have been heard")
        ada.answer("Row", "say second")
        assert [bo.pushed("chat")["text"] for _ in range(2)] == ["first", "second"]


def test_a_silent_server_is_noticed(server, computer):
    with Proxy(server) as proxy:
        ada = seat(computer, proxy.address, Bot(server, "Bo"))
        ada.expect("Row")
        proxy.silence()
        ada.expect(r"Connection lost \(no answer")
        ada.answer("Row", "1 1")
        ada.expect("Ada played 1,1")


def test_a_match_that_ended_meanwhile_shows_its_result(server, computer):
    bo = Bot(server, "Bo")
    with Proxy(server) as proxy:
        ada = seat(computer, proxy.address, bo)
        ada.answer("Row", "1 1")
        bo.pushed(ply=1)
        bo.move(1, 1)
        proxy.refusing = True
        proxy.cut()
        assert not bo.pushed(ply=2)["players"][0]["connected"]
        bo.expect("state", "resign")
        proxy.refusing = False
        ada.expect("Bo resigned. Ada wins!")
        assert ada.finish() == 0


def test_the_opponent_is_seen_to_leave_and_come_back(server, computer):
    bo = Bot(server, "Bo")
    ada = seat(computer, server.address, bo)
    bo.close()
    ada.expect("Bo is disconnected, and has to come back. 2:00 left")
    bo = Bot(server, "Bo")
    ada.expect("Bo is back")


def test_quitting_says_what_will_happen_and_the_next_start_says_what_did(start_server, computer):
    server = start_server("--grace", "1")
    bo = Bot(server, "Bo")
    ada = seat(computer, server.address, bo)
    ada.answer("Row", "1 1")
    bo.pushed(ply=1)
    bo.move(1, 1)
    ada.answer("Row", "quit")
    ada.expect("within 1 second to resume it, or you lose it")
    assert bo.pushed(turn=None)["match_result"]["reason"] == "abandon"
    assert "Ada did not come back. Bo wins!" in computer.run(server.address).stdout


def test_a_waiting_client_offers_again_after_a_restart(server, computer):
    ada = computer.open("online", server.address, "--name", "Ada")
    ada.expect("Waiting for an opponent")
    server.restart()
    ada.expect("Waiting for an opponent")
    Bot(server, "Bo").expect("state", "play", opponent="anyone")


def test_the_player_can_leave_while_the_server_is_away(server, computer):
    ada = computer.open("computer", server.address, "--name", "Ada")
    ada.expect("Row")
    server.stop()
    ada.expect("Reconnecting")
    ada.type("quit")
    assert ada.finish() == 0


def test_quit_does_not_wait_for_a_silent_server(server, computer):
    with Proxy(server) as proxy:
        ada = computer.open(proxy.address, "--name", "Ada")
        ada.answer("Choose", "friend")
        ada.answer("Your friend's code", "")
        ada.answer("Rounds", "")
        ada.answer("Choose", "")
        ada.expect("Waiting for an opponent")
        proxy.silence()
        ada.type("quit")
        assert ada.finish() == 0 and b"Reconnecting" not in ada.output


def test_a_match_begun_elsewhere_is_offered_after_a_reconnection(server, computer):
    with Proxy(server) as proxy:
        ada = computer.open(proxy.address, "--name", "Ada")
        ada.expect("Choose")
        proxy.refusing = True
        proxy.cut()
        ada.expect("Reconnecting")
        elsewhere = Bot(server)
        elsewhere.expect("welcome", "hello", name="Ada", token=computer.identities()[0]["token"])
        elsewhere.expect("state", "play", opponent="computer")
        proxy.refusing = False
        ada.expect("unfinished match against Computer")


def test_a_token_is_not_sent_to_another_server_at_the_same_address(server, computer):
    ada = computer.open(server.address, "--name", "Ada")
    ada.expect("Choose")
    server.db = server.folder / "other.db"
    server.restart()
    assert ada.finish() == 1 and b"another server" in ada.output


def test_a_match_goes_on_from_between_rounds(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo, rounds=2)
    before = play(ada, bo, FIRST_WINS)
    assert server.stop() == 0 and bo.pushed("error")["code"] == "shutting_down"
    server.start()
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    assert bo.pushed()["result"] == before["result"]
    ada.expect("ok", "next")
    bo.expect("ok", "next")
    assert play(bo, ada, FIRST_WINS)["match_result"] == {"winner": None, "reason": "score"}


def test_the_server_keeps_watch_for_vanished_peers(server):
    bot = Bot(server)
    ends = [f"0100007F:{port:04X}" for port in (server.port, bot.socket.getsockname()[1])]

    def keepalive_timer_runs():
        with open("/proc/net/tcp") as table:
            return any(row[1:3] == ends and row[5].startswith("02:") for row in map(str.split, table))

    wait_until(keepalive_timer_runs)
