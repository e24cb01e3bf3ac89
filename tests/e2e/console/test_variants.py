"""Each variant from end to end: over the wire, through a crash, and in both views."""
import random
import re

import pytest

from server import wait_until
from wire import TOKEN, Bot, pair

VARIANTS = ["ultimate", "misere", "vanishing", "exact"]


def knowing_variants(server, name):
    bot = Bot(server)
    bot.expect("ok", "use", features=["variants"])
    bot.expect("welcome", "hello", name=name, token=TOKEN)
    return bot


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_outlives_a_crash_and_is_rated_and_replayed_by_itself(server, computer, variant):
    choose = random.Random(1).choice
    players = [knowing_variants(server, name) for name in ("Ada", "Bo")]
    board = {"variant": variant, **({"size": 7} if variant == "exact" else {})}
    state = pair(*players, clock_ms=600_000, **board)
    while state["turn"]:
        if state["ply"] == 3:
            server.restart()
            players = [knowing_variants(server, name) for name in ("Ada", "Bo")]
            assert players[1].pushed()["legal"] == state["legal"]
        state = players[state["ply"] % 2].move(*choose(state["legal"]))
    assert state["legal"] == []
    replay = players[0].expect("replay", "replay", match=state["match"])
    assert (len(replay["rounds"][0]["moves"]), replay["rounds"][0]["result"]) == (state["ply"], state["result"])
    assert len(players[0].ask("leaderboard", **board)["players"]) == 2
    assert players[0].ask("leaderboard", size=state["size"], win=state["win"])["players"] == []
    assert Bot(server).ask("history", name="Ada")["matches"][0]["variant"] == variant
    assert variant in computer.run("history", server.address, "--player", "Ada").stdout
    assert "move " in computer.run("replay", server.address, "--match", state["match"]).stdout


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_computer_answers_and_hints_in_a_variant(server, variant):
    ada = knowing_variants(server, "Ada")
    ada.expect("state", "play", opponent="computer", level="hard", variant=variant)
    hint = ada.expect("hint", "hint")
    ada.move(hint["row"], hint["col"])
    ada.pushed(ply=2)
    assert ada.expect("state", "undo")["ply"] == 0


def test_impossible_settings_name_what_is_allowed(server, computer):
    ada = knowing_variants(server, "Ada")
    assert "size 9" in ada.expect("bad_request", "play", opponent="computer", variant="ultimate", size=3)["message"]
    assert "vanishing, exact or majority" in ada.expect("bad_request", "play", opponent="computer", variant="3d")["message"]
    refused = computer.run("computer", server.address, "--variant", "exact", "--size", "5")
    assert refused.returncode == 2 and "7 to 20" in refused.stderr


def test_plain_mode_tells_the_rule_once_and_shows_where_to_play(server, computer):
    keys = "two\nBo\n\nultimate\n1 2\n1 4\n5 5\n1 3\n1 7\n1 1\nhelp\n"
    shown = computer.run(server.address, "--name", "Ada", keys=keys).stdout
    assert shown.count("Ultimate: 3 in a line win a small board") == 2
    assert "  1  .  [XO]  .  |  *  *  *  |  .  .  .".replace("[XO]", re.search(r"Ada \(([XO])\)", shown)[1]) in shown
    assert ": the top middle board." in shown and "Play in the top left board." in shown
    assert "and won the top left board" in shown and re.search(r">X<|\| O \|", shown)


def test_plain_mode_shows_the_mark_that_will_vanish(server, computer):
    keys = "two\nBo\n\nv\n1 1\n2 1\n1 2\n2 2\n3 3\n3 2\n1 3\nmoves\n"
    shown = computer.run(server.address, "--name", "Ada", keys=keys).stdout
    assert re.search(r"1 ~[xo]", shown) and "1,1 will vanish" in shown and "7. 1,3" in shown


def test_ultimate_fits_the_screen_and_leads_the_cursor(server, pane):
    pane.start("computer", server.address, "--name", "Ada", "--variant", "ultimate", "--opening", "b1 d1 c1 g1",
               variables="NO_COLOR=1")
    screen = pane.see(r"2 ║ \* \[\*\] \* ║", "Ultimate: 3 in a line", "Your turn, Ada .X.: the top left board", "Arrows aim")
    assert screen.count("╔") == 1 and screen.count("O next") == 1
    pane.press("Up", "Left")
    pane.see(r"1 ║\[\*\]")
    wait_until(lambda: pane.screen().count("O next") == 8)
    pane.press("Enter")
    pane.see(r"(?s)▀▄ ▄▀.*Computer \(medium\) played")
    pane.see(r"║.*\[\*\].*║", "Your turn")
