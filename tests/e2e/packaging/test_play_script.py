import fcntl
from pathlib import Path

from console import Console, environment
from server import BIN, wait_until

PLAY = Path(__file__).parents[3] / "scripts/play"


def is_locked(file):
    with open(file) as opened:
        try:
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def test_two_terminals_share_a_server_that_stops_with_the_last(computer):
    def play(name):
        env = {**environment(computer.home), "TTT_BIN": str(BIN)}
        computer.consoles.append(Console([PLAY, "online", "--plain", "--name", name], env, terminal=True))
        return computer.consoles[-1]

    ada = play("Ada")
    ada.expect("Waiting for an opponent")
    bo = play("Bo")
    ada.answer("Row", "quit")
    assert ada.finish() == 0
    bo.expect("Ada is disconnected")
    bo.type("resign")
    bo.answer("Resign the match", "yes")
    bo.expect("called off")
    assert bo.finish() == 0
    wait_until(lambda: not is_locked(computer.home / "ttt/play/server.lock"))
