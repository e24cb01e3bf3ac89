"""The full-screen view, in tmux."""
import os
import re
import signal
import termios
from pathlib import Path

import pytest

from server import wait_until
from wire import FIRST_WINS, Bot

MY_TURN = r"Row \(1-\d+\):"
HOME = "Hello, Ada"
LAST_MOVE = r"\([ ▀▄█]+\)"


def seat(pane, server, *options, variables="", **settings):
    """Ada in the pane as Player 1, against the bot that is returned."""
    pane.start("online", server.address, "--name", "Ada", *options, variables=variables).see("Waiting for an opponent")
    bo = Bot(server, "Bo")
    bo.expect("state", "play", opponent="anyone", **settings)
    pane.see(MY_TURN)
    return bo


def by_typing(pane, row, col):
    pane.type(str(row + 1))
    pane.see(rf"Row \(1-3\): {row + 1}\n +Column \(1-3\):")
    pane.type(str(col + 1))


def by_arrows(pane, row, col):
    pane.press("Up", "Up", "Left", "Left", *["Down"] * row, *["Right"] * col, "Enter")


def by_two_digits(pane, row, col):
    pane.type(f"{row + 1}{col + 1}")


def by_mouse(pane, row, col):
    lines = pane.screen().splitlines()
    x = next(line for line in lines if re.match(r" +1 +2 +3", line)).index(str(col + 1))
    pane.click(x, next(y for y, line in enumerate(lines) if re.match(rf" +{row + 1} .*│", line)))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("move", [by_typing, by_arrows, by_two_digits, by_mouse])
def test_a_whole_match_between_two_clients(server, new_pane, size, move):
    ada = new_pane(size).start("online", server.address, "--name", "Ada")
    ada.see("Waiting for an opponent")
    bo = new_pane(size).start("online", server.address, "--name", "Bo")
    for ply, (row, col) in enumerate(FIRST_WINS):
        mover = (ada, bo)[ply % 2]
        mover.see(MY_TURN)
        move(mover, row, col)
        mover.see(f"played {row + 1},{col + 1}" if ply < len(FIRST_WINS) - 1 else "You win")
    for pane, result in ((ada, "You win!"), (bo, "Ada wins")):  # the result stays after the screen has gone
        pane.see(r"  1  (\w)  \1  \1\n(.*\n)+" + result + r"\nAda 1662(.*\n)+\$")


def test_half_typed_input_outlasts_updates_a_resize_and_a_restart(server, pane):
    bo = seat(pane, server)
    pane.write("say hel")
    pane.see(MY_TURN + " say hel$")
    bo.expect("ok", "say", text="good luck")
    pane.see("<Bo> good luck")
    pane.resize(30, 8)
    pane.see("too small")
    pane.resize(120, 40)
    pane.see("┼─{21,}┼")
    server.stop()
    pane.see("RECONNECTING")
    server.start()
    bo = Bot(server, "Bo")
    pane.see(r"Ada on \S+$")
    pane.type("lo")
    assert bo.pushed("chat")["text"] == "hello"
    pane.see("<Ada> hello")
    pane.type("2 2")
    pane.see(LAST_MOVE)


def test_the_panel_the_clock_and_the_bell(server, pane):
    pane.tmux("set-hook", "-g", "alert-bell", "set -g @rang yes")
    bo = seat(pane, server)
    pane.type("2 2")
    bo.pushed()
    bo.expect("state", "move", row=0, col=0)
    bo.expect("state", "resign")
    pane.see(r"You win!(.*\n)+\$")
    bo.close()
    bo = seat(pane, server)
    wait_until(lambda: pane.show("@rang") == "yes")
    pane.see(r"▶ [XO] Ada 1662\? \(you\)")
    pane.see(r"Ada 1662.*\n.* 1:5\d")
    bo.close()
    pane.see(r"Bo 1338.*\n.* disconnected")


def test_fifteen_by_fifteen_fits_80_by_24(server, pane):
    seat(pane, server, "--size", "15", size=15)
    screen = pane.see(r"Ada \(you\)", r"Column \(a-o\):", "Ctrl-C quit")
    assert len(re.findall(r"^ [ 1]\d  [┌├└](..[┬┼┴]){13}..[┐┤┘]", screen, re.MULTILINE)) == 15
    assert "  ".join("abcdefghijklmno") in screen


def test_a_hint_and_help_by_their_short_forms(server, pane):
    pane.start("computer", server.address, "--name", "Ada").see(MY_TURN)
    pane.type("h")
    row = re.search(r"Try (\d),", pane.see(r"Try \d,\d\."))[1]
    pane.see(rf"  {row} .*\[\*\]")
    pane.write("?")
    pane.see("give up the whole match")
    pane.press("Enter")
    pane.see("┼")


def has_colour(pane):
    return bool(re.search(r"\x1b\[3[0-8]", pane.screen("-e")))


def test_no_color_and_a_locale_without_utf8_are_honoured(server, new_pane):
    usual, bare = new_pane(), new_pane()
    usual.start("computer", server.address, "--name", "Ada").see(MY_TURN)
    bare.start("computer", server.address, "--name", "Zoë", variables="NO_COLOR=1 LC_ALL=C")
    assert bare.see(r"Zo\?", r"\+-{7,}\+", MY_TURN, "Arrows aim").isascii()
    assert has_colour(usual) and not has_colour(bare)


@pytest.mark.parametrize("how", ["TERM=dumb", "TERM=no-such-terminal"])
def test_a_terminal_that_cannot_place_its_cursor_gets_plain_mode(server, pane, how):
    pane.start("computer", server.address, "--name", "Ada", variables=how)
    pane.see(r"  1  \*  \*  \*", MY_TURN)
    assert pane.show("alternate_on") == "0"


def test_names_in_any_script_are_typed_and_erased(server, pane):
    pane.start(server.address).see("Your name:")
    pane.write("李小龙e\u0301हि")
    pane.press("BSpace", "BSpace", "BSpace", "BSpace")
    pane.see("Your name: 李小$")
    pane.type("é")
    pane.see("Hello, 李小é")


@pytest.mark.parametrize("how", ["Ctrl-C", "SIGTERM", "an error", "Ctrl-Z"])
def test_the_terminal_is_left_as_it_was_found(server, pane, computer, how):
    def settings():
        tty = os.open(pane.show("pane_tty"), os.O_RDONLY | os.O_NOCTTY)
        flags = [pane.show(name) for name in ("alternate_on", "mouse_any_flag", "cursor_flag", "keypad_flag")]
        with open(tty, "rb") as opened:
            return termios.tcgetattr(opened), flags

    before = settings()
    pane.start("computer", server.address, "--name", "Ada").see(MY_TURN)
    assert settings() != before
    if how == "Ctrl-C":
        pane.press("C-c")
        pane.see("Your match is saved", r"Leave now\?")
        pane.type("no")
        pane.see(MY_TURN)
        pane.press("C-c")
        pane.see(r"Leave now\?")
        pane.press("C-c")
        pane.see(r"^Your match is saved.*\n\$")
    elif how == "SIGTERM":
        os.kill(pane.client_pid(), signal.SIGTERM)
        pane.see(r"^Your match is saved.*\n\$")
    elif how == "an error":
        Bot(server).expect("welcome", "hello", name="Ada", token=computer.identities()[0]["token"])
        pane.see(r"^ttt-client: this name has signed in somewhere else.*\n?.*\n\$")
    else:
        pane.write("2 ")
        pane.see(MY_TURN + " 2")
        pane.press("C-z")
        pane.see("Stopped")
    assert settings() == before
    if how == "Ctrl-Z":
        pane.type("fg")
        pane.see(MY_TURN + " 2")
        pane.press("Up")
        pane.see(r"  1 .*\[\*\]")
        pane.type("2")
        screen = pane.see(r"\(medium\) played", LAST_MOVE, MY_TURN)
        by_mouse(pane, *((0, 0) if re.search(r"  1 +\*", screen) else (2, 2)))
        wait_until(lambda: re.search(r"3\. (1,1|3,3)", pane.screen()))


def test_the_match_goes_on_behind_the_question_about_leaving(server, pane):
    bo = seat(pane, server)
    pane.write("2")
    pane.see(MY_TURN + " 2")
    pane.press("C-c")
    pane.see(r"you lose it|called off")
    bo.expect("ok", "say", text="don't go")
    pane.see(r"<Bo> don't go(.*\n)+ Leave now.*\]:$")
    pane.press("Escape")
    pane.see(MY_TURN + " 2\n Column")
    server.stop()
    pane.see("RECONNECTING")
    pane.press("C-c")
    pane.see("Quit\\s+again")
    pane.press("C-c")
    pane.see(r"^Your match goes on")


def test_escape_takes_back_a_choice_and_a_row(server, pane):
    pane.start(server.address, "--name", "Ada").see(HOME)
    pane.press("n")
    pane.see("New game.*─")
    pane.press("Escape")
    pane.see("Hello, Ada")
    pane.type("")
    pane.see(MY_TURN)
    pane.type("2")
    pane.see("Esc back")
    pane.press("Escape")
    pane.see(MY_TURN + "\n Column")


def test_a_click_that_quits_leaves_nothing_for_the_shell(server, pane):
    lines = pane.start(server.address, "--name", "Ada").see("Quit +q").splitlines()
    row = 1 + next(y for y, line in enumerate(lines) if "Quit" in line)
    is_sgr = pane.show("mouse_sgr_flag") == "1"
    for sgr_end, button in (("M", 32), ("m", 35)):
        pane.write(f"\x1b[<0;5;{row}{sgr_end}" if is_sgr else f"\x1b[M{chr(button)}%{chr(32 + row)}")
    wait_until(lambda: pane.show("alternate_on") == "0")
    pane.see(r"(?s)ttt-client.*\$")  # the shell's next prompt
    pane.type("echo clean")
    pane.see("^clean$")


def test_a_closed_terminal_ends_the_client(server, pane):
    bo = seat(pane, server)
    pane.close()
    assert not bo.pushed()["players"][0]["connected"]


def test_an_idle_client_sleeps(server, pane):
    pane.start(server.address, "--name", "Ada").see(HOME)
    process = Path(f"/proc/{pane.client_pid()}")
    wait_until(lambda: all(process.joinpath("stat").read_text().split()[2] == "S" for _ in range(200)))
