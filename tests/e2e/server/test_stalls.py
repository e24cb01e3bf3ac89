"""The server's own delays cost players no time."""
import signal

from server import wait_until
from wire import FIRST_WINS, Bot, pair, play

CLOCK = 3


def outlast_a_clock(start_server):
    """Waits until a clock of the same length, started later, has run out on a server that is well."""
    other = start_server()
    one, two = Bot(other, "One"), Bot(other, "Two")
    pair(one, two, move_seconds=CLOCK)
    one.pushed(turn=None)


def test_a_locked_database_runs_no_clock_down(start_server):
    server = start_server()
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo, move_seconds=CLOCK)
    play(ada, bo, FIRST_WINS[:2])
    with server.locked_out():
        ada.send("move", row=0, col=1)
        outlast_a_clock(start_server)
    assert bo.pushed(ply=3)["ms_left"] == CLOCK * 1000
    assert bo.move(1, 1)["match_result"] is None


def test_moves_and_returns_made_while_the_process_is_stopped_count(start_server):
    server = start_server("--grace", str(CLOCK))
    pairs = [(Bot(server, f"First {n}"), Bot(server, f"Second {n}")) for n in range(5)]
    for first, second in pairs:
        pair(first, second, move_seconds=CLOCK)
        play(first, second, FIRST_WINS[:2])
    stayer, leaver = pairs[0]
    leaver.close()
    wait_until(lambda: "grace_ms_left" in stayer.pushed())
    server.process.send_signal(signal.SIGSTOP)
    try:
        for first, _ in pairs:
            first.send("move", row=0, col=1)
        outlast_a_clock(start_server)
    finally:
        server.process.send_signal(signal.SIGCONT)
    assert Bot(server, "Second 0").welcome["match"]
    assert [first.pushed(ply=3)["match_result"] for first, _ in pairs] == [None] * 5
