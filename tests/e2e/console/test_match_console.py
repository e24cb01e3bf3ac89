"""Clocks, draws, undo and typing, in tmux and in both views."""
import re
import shlex
from pathlib import Path

import pytest

from server import BIN, wait_until
from wire import FIRST_WINS, Bot, play

MY_TURN = r"Row \(1-\d+\).*:"
HOME = "Hello, Ada|Choose"
VIEWS = pytest.mark.parametrize("view", [(), ("--plain",)], ids=["screen", "plain"])


def meet(pane, server, *options, variables="", **settings):
    """Ada comes through the menu as Player 1, against the bot that is returned."""
    pane.start(server.address, "--name", "Ada", "--size", str(settings.get("size", 3)), *options, variables=variables)
    if "--plain" in options:
        pane.see("Choose")
        pane.type("online")
    else:
        pane.see(HOME)
        pane.press("n", "Down", "Right")
    pane.type("")
    pane.see("Waiting for an opponent")
    bo = Bot(server, "Bo")
    bo.expect("state", "play", opponent="anyone", **settings)
    pane.see(MY_TURN)
    return bo


def bring_back(pane, view):
    pane.see("resume +Go on|Bring back")
    pane.type("resume") if view else pane.press("b")


@VIEWS
def test_a_paste_is_text_and_resigning_asks(server, pane, view):
    bo = meet(pane, server, *view)
    pane.write("say ")
    pane.tmux("set-buffer", "hello\nresign\n\x1b")
    pane.tmux("paste-buffer", "-p")
    pane.press("Enter")
    assert bo.pushed("chat")["text"] == "hello resign"
    pane.type("resign")
    pane.see("Resign the match")
    pane.type("")
    pane.type("2 2")
    assert bo.pushed()["match_result"] is None


@VIEWS
@pytest.mark.parametrize("term", ["tmux-256color", "screen", "xterm"])
def test_the_keypad_and_the_editing_keys(server, pane, view, term):
    bo = meet(pane, server, *view, variables=f"TERM={term}")
    pane.write("xay god luck")
    pane.press("C-w", "Left", "Left", "o", "Home", "DC", "s", "End", "KP1", "KP5", "KP0", "KPEnter")
    assert bo.pushed("chat")["text"] == "good 150"


@VIEWS
def test_a_half_typed_line_outlasts_the_match_and_a_rematch_is_declined(server, pane, view):
    bo = meet(pane, server, *view)
    pane.type("2 2")
    bo.pushed()
    bo.expect("state", "move", row=0, col=0)
    pane.see("Bo played")
    pane.write("say g")
    pane.see("say g$")
    bo.expect("state", "resign")
    pane.see(r"You win!(.*\n)+.*say g$")
    pane.type("g")
    assert bo.pushed("chat")["text"] == "gg"
    bo.expect("waiting", "rematch")
    pane.see("Bo offers a rematch")
    pane.type("decline") if view else pane.press("d")
    assert bo.pushed("rematch_off")["name"] == "Ada"


def test_a_move_that_comes_after_the_end_chooses_nothing_from_the_menu(server, pane):
    meet(pane, server).expect("state", "resign")
    assert "Review" not in pane.see("Called off", "r +Rematch", r"\? keys")
    pane.type("2 2")
    pane.see("Called off", "The match is over")


@VIEWS
def test_both_clocks_and_a_draw(server, pane, view):
    bo = meet(pane, server, "--clock", "3+2", *view, clock_ms=180_000, increment_ms=2000)
    pane.see(r"[23]:\d\d(.|\n)*3:00")
    bo.expect("state", "draw")
    pane.see("Bo offers a draw")
    pane.type("draw")
    pane.see("[Bb]y agreement")


@VIEWS
def test_a_match_is_undone_set_aside_and_offered_back(server, pane, view):
    pane.start(server.address, "--name", "Ada", *view).see(HOME)
    pane.type("")
    pane.see(MY_TURN)
    pane.type("1 1")
    pane.see(r"\(medium\) played")
    pane.type("undo")
    pane.see("taken back")
    pane.press("Escape")
    bring_back(pane, view)
    pane.type("resign")
    pane.type("yes")
    pane.see(r"Computer \(medium\) wins")
    assert Bot(server).ask("history", name="Ada")["matches"][0]["assisted"]


@VIEWS
def test_one_of_several_matches_that_are_set_aside_is_chosen(server, pane, view):
    ada = Bot(server)
    ada.expect("welcome", "hello", name="Ada", password="a long password")
    for size in (4, 5):
        ada.expect("state", "play", opponent="computer", size=size, win=4)
        ada.expect("ok", "pause")
    ada.close()
    pane.start(server.address, "--name", "Ada", *view).see("assword")
    pane.type("a long password")
    bring_back(pane, view)
    pane.see(r"(?s)first.*5[x×]5.*4[x×]4")
    pane.type("2") if view else pane.press("2")
    pane.see(r"Row \(1-4\)")
    pane.press("Escape")
    bring_back(pane, view)
    pane.see(r"(?s)first((?!first|5[x×]5).)*4[x×]4((?!first).)*5[x×]5")


def test_a_restart_is_not_taken_for_a_refusal_of_a_draw(server, pane):
    bo = meet(pane, server)
    pane.type("draw")
    assert bo.pushed()["draw_offer"]
    pane.see("You have offered a draw")
    server.restart()
    assert "declined" not in pane.see("Bo is disconnected", MY_TURN)


def test_lettered_cells_are_played_and_listed(server, pane):
    bo = meet(pane, server, size=15)
    pane.type("j9")
    assert bo.pushed()["last"] == [8, 9]
    bo.expect("state", "move", row=0, col=0)
    pane.see("1. j9 +2. a1")
    pane.type("10")
    pane.see(r"Column \(a-o\)")
    pane.type("k")
    assert bo.pushed()["last"] == [9, 10]


def test_a_small_window_scrolls_a_large_board_and_cuts_no_menu_off(server, new_pane):
    pane = new_pane((50, 18)).start(server.address, "--name", "Ada", "--size", "15", "--clock", "3+2")
    pane.see("Quit +q", r"Gomoku against medium,(.|\n)+3\+2")
    pane.type("")
    assert not re.search(r"^ +15 ", pane.see(MY_TURN), re.MULTILINE)
    pane.press(*["Down"] * 7)
    pane.see(r"^ +15 .*\[┴\]")


def test_a_watcher_sees_the_ratings_and_follows_into_the_rematch(server, pane):
    cy, di = Bot(server, "Cy"), Bot(server, "Di")
    cy.expect("waiting", "play", opponent="anyone")
    match = di.expect("state", "play", opponent="anyone")["match"]
    cy.pushed(match=match)
    pane.start("watch", server.address, "--follow", "--match", match).see("Esc stop watching")
    pane.tmux("set-buffer", "say hello")
    pane.tmux("paste-buffer", "-p")
    pane.press("Enter")
    pane.see("Only the players")
    play(cy, di, FIRST_WINS)
    pane.see("Cy wins", r"Cy +1662")
    cy.expect("waiting", "rematch")
    di.expect("state", "rematch")
    pane.see("Waiting for Di")


def test_commands_are_no_names_and_a_mistake_is_asked_again(server, pane):
    pane.start(server.address, "--name", "Ada", "--plain").see("Choose")
    for word, question, mistake in [("switch", "Your name", "?"), ("friend", "code", "ZZZZZZ"), ("player", "Which", "Zed")]:
        pane.type(word)
        pane.see(question + ".*:$")
        pane.type(mistake)
        pane.see(r"(Anywhere|no such|Nobody)(.*\n)+.*" + question + ".*:$")
        pane.type("cancel")
        pane.see(r"Choose.*:\s*\Z")
    Bot(server).expect("not_found", "stats", name="cancel")


def client_state(pane):
    script = pane.client_pid()
    client = Path(f"/proc/{script}/task/{script}/children").read_text().strip()
    return Path(f"/proc/{client}/stat").read_text().split()[2]


@VIEWS
def test_fg_brings_back_a_client_that_a_script_started(server, pane, view):
    command = shlex.join([str(BIN / "ttt-client"), "computer", server.address, "--name", "Ada", *view])
    pane.type(shlex.join(["sh", "-c", command + "; true"]))
    pane.see(MY_TURN)
    for letter in "abcdef":
        pane.press("C-z")
        wait_until(lambda: pane.show("pane_current_command") == "bash" and client_state(pane) == "T")
        pane.type("fg")
        wait_until(lambda: client_state(pane) == "S")
        pane.write(letter)
        pane.see(MY_TURN + f" [a-f]*{letter}$")
