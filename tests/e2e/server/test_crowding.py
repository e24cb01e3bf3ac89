"""Cheap requests don't crowd out play, or fill the database."""
import json
import socket

from server import UNLIMITED
from wire import Bot, pair


def test_a_client_that_leaves_is_noticed_while_its_request_waits_but_one_that_only_stops_sending_is_answered(start_server):
    server = start_server(*UNLIMITED)
    thinkers = [Bot(server, f"Thinker {number}") for number in range(12)]
    ada, bo, cy = (Bot(server, name) for name in ("Ada", "Bo", "Cy"))
    matches = [bot.expect("state", "play", opponent="computer", size=15)["match"] for bot in (ada, bo)]
    cy.expect("state", "watch", match=matches[0])
    for thinker in thinkers:  # their moves go before the two hints
        thinker.expect("state", "play", opponent="computer", size=15, level="hard")
    for thinker in thinkers:
        thinker.send("move", row=7, col=7)
    for thinker in thinkers:
        thinker.pushed(ply=1)
    ada.send("hint")
    ada.close()
    bo.send("hint")
    bo.socket.shutdown(socket.SHUT_WR)
    assert not cy.pushed()["players"][0]["connected"]
    line = bo.lines.readline()
    assert json.loads(line)["type"] == "hint"
    assert all(thinker.pushed(ply=2) for thinker in thinkers)


def test_the_watch_command_makes_no_player(server, computer):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    watcher = computer.open("watch", server.address, "--match", match, terminal=False)
    watcher.expect("Ada")
    ada.expect("ok", "say", text="hello")
    ada.expect("state", "resign")
    assert watcher.finish() == 0 and b"hello" not in watcher.output
    assert server.query("SELECT name FROM players WHERE token_hash IS NOT NULL ORDER BY id") == ["Ada", "Bo"]
