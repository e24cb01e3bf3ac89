"""Passwords at the console and through the gateway."""
import re
import shlex
import shutil
import time

import pytest

from console import Console, environment
from server import BIN, run_server, wait_until
from stand_ins import Proxy, another_key
from console import MENU
from wire import TOKEN, Bot

SECRET = "say zebra9"  # which would be chat at any other question
over_ssh = pytest.mark.skipif(not (BIN / "ttt-ssh").exists(), reason="built without libssh")


@pytest.fixture
def server(start_server):
    return start_server("--proxy-port", "0")


def member(server, name="ada", password=SECRET):
    bot = Bot(server, name)
    bot.expect("ok", "password", password=password)
    bot.close()


def is_stored(folder):
    return any(b"zebra9" in file.read_bytes() for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("terminal", ["xterm", "dumb"])
def test_a_password_is_set_unseen_and_takes_the_name_to_another_computer(server, new_computer, tmp_path, terminal):
    home, other = new_computer(), new_computer()
    command = [BIN / "ttt-client", server.address, "--name", "Ada", "--plain"]
    ada = Console(command, {**environment(home.home), "TERM": terminal}, True)
    home.consoles.append(ada)
    ada.answer("Choose", "password")
    ada.answer("New password", "quit")
    assert "6 to 128" in ada.answer("New password", SECRET)
    ada.answer("again", "zebra9 say")
    assert "not the same" in ada.answer("New password", SECRET)
    ada.answer("again", SECRET)
    assert "password is set" in ada.answer("Choose", "stats")
    ada.expect("stats\n")
    assert b"zebra9" not in ada.output

    shown = other.run(server.address, keys=f"Ada\nwrong one\n{SECRET}\n").stdout
    assert "isn't the right password" in shown and "playing as Ada" in shown and "zebra9" not in shown
    assert other.identities()[0]["token"] != home.identities()[0]["token"]
    assert "playing as Ada" in other.run(server.address).stdout and not is_stored(tmp_path)


def test_the_full_screen_hides_a_password_even_while_it_reconnects(server, pane):
    member(server)
    pane.start(server.address, "--name", "ada").see("Password or recovery code")
    pane.write(SECRET)
    server.stop()
    assert "zebra9" not in pane.see("RECONNECTING", "Ctrl-C")
    pane.press("Enter")
    server.start()
    assert "zebra9" not in pane.see("Hello, ada")
    pane.press("m", "Enter")
    pane.see("New password")
    pane.write(SECRET)
    pane.press("C-c")
    assert "zebra9" not in pane.see(r"^\$ ?$")


@over_ssh
def test_a_keyless_guest_on_a_terminal_comes_back_in_mid_match(gateway, new_pane, tmp_path):
    first, second = new_pane(), new_pane()
    first.type(shlex.join(gateway.ssh("computer", options=["-t"])))
    for question, answer in (("Your name", ""), ("Choose a password", SECRET), ("again", SECRET), (r"Row \(", "2 2")):
        assert "zebra9" not in first.see(question)
        first.type(answer)
    first.see("played")
    first.close()
    second.type(shlex.join(gateway.ssh()))
    for question, answer in (("Your name", ""), ("Password or", SECRET), ("unfinished match", "")):
        assert "zebra9" not in second.see(question)
        second.type(answer)
    second.see(r"Row \(")
    assert not is_stored(tmp_path)


@over_ssh
def test_without_a_terminal_a_person_is_warned_and_their_line_is_wiped(gateway, pane):
    pane.type("clear; " + shlex.join(gateway.ssh("computer --name Ada")))
    pane.see("ssh -t", "Choose a password")
    pane.write(SECRET)
    pane.see("zebra9")
    pane.press("Enter")
    pane.see("Row")
    assert "zebra9" not in pane.screen("-S", "-")
    script = gateway.run("computer --name Ada", keys=f"{SECRET}\nresign\n")
    assert script.returncode == 0 and "called off" in script.stdout and "zebra9" not in script.stdout
    assert "ssh -t" not in script.stdout and "\x1b" not in script.stdout
    wrong = gateway.run("computer --name Ada", keys=f"wrong one\n{SECRET}\n")
    assert wrong.returncode == 1 and "isn't the right password" in wrong.stderr


@over_ssh
def test_visits_by_password_push_out_no_token_and_a_code_goes_on_working(gateway, server):
    member(server)
    for _ in range(11):
        assert "playing as ada" in gateway.run(keys=f"\n{SECRET}\n").stdout
    Bot(server).expect("welcome", "hello", name="ada", token=TOKEN)
    code = run_server("reset-token", "--db", server.db, "ada").stdout.split()[-1]
    assert "isn't the right password" in gateway.run(keys=f"\n{SECRET}\n").stdout
    assert "password is set" in gateway.run(keys=f"\n{code}\npassword\nblue hen\n").stdout
    for secret in (code, "blue hen"):
        assert "playing as ada" in gateway.run(keys=f"\n{secret}\n").stdout


@over_ssh
def test_a_keyless_guest_who_comes_by_a_code_chooses_a_password_and_plays_on(gateway, server):
    Bot(server, "ada").expect("state", "play", opponent="computer")
    code = run_server("reset-token", "--db", server.db, "ada").stdout.split()[-1]
    ada = gateway.open("--", "--plain", terminal=True, options=["-t"])
    for question, answer in (("Your name", ""), ("recovery code, or", code), ("Choose a password", SECRET), ("again", SECRET)):
        ada.answer(question, answer)
    ada.expect("password is set")
    ada.expect("unfinished")
    assert Bot(server).expect("welcome", "hello", name="ada", password=SECRET)["match"]


@over_ssh
def test_a_keyless_guest_reconnects_with_the_latest_password_but_not_to_a_deleted_name(gateway, server):
    ada = gateway.open()
    for question, answer in (("Your name", ""), ("Choose a password", SECRET), (MENU, "password"), ("New password", "blue hen")):
        ada.answer(question, answer)
    ada.expect("password is set")
    server.flags = ("--proxy-port", server.proxy.rpartition(":")[2])
    server.restart()
    ada.expect("Reconnected")
    server.stop()
    assert run_server("delete", "--db", server.db, "ada").returncode == 0
    server.start()
    assert ada.finish() == 1 and b"deleted this name" in ada.output
    Bot(server).expect("not_found", "stats", name="ada")


@over_ssh
@pytest.mark.parametrize("password", ["", SECRET])
def test_a_guest_with_a_key_is_offered_a_password_once(gateway, key, password):
    first = gateway.open("--", "--plain", key=key, terminal=True, options=["-t"])
    first.answer("Your name", "")
    first.answer("Enter to skip", password)
    if password:
        first.answer("again", password)
    assert "zebra9" not in first.expect(MENU)
    assert "to skip" not in gateway.open("--", "--plain", key=key, terminal=True, options=["-t"]).expect(MENU)
    assert ("playing as ada" in gateway.run(keys=f"\n{SECRET}\n").stdout) == bool(password)


@over_ssh
def test_forty_keyless_guests_who_return_at_once_all_get_in(gateway, server):
    for number in range(40):
        member(server, f"pupil{number}", f"secret {number}")
    consoles = [gateway.open(user=f"pupil{number}") for number in range(40)]
    for console in consoles:
        console.expect("Your name")
    began = time.monotonic()
    for number, console in enumerate(consoles):
        console.type(f"\nsecret {number}")
    for number, console in enumerate(consoles):
        assert not re.search("Too many|isn't", console.expect(f"playing as pupil{number} "))
    assert time.monotonic() - began < 5


@over_ssh
def test_the_gateway_keeps_one_key_for_all_its_visitors(start_gateway, server, key):
    with Proxy(server) as relay:
        gateway = start_gateway(None, "--server", relay.address)
        gateway.run(keys="\n", key=key)
        wait_until(lambda: not gateway.children)
        relay.key, relay.heard = another_key(), b""
        for refused in (gateway.run(key=key), gateway.run(keys=f"\n{SECRET}\n", user="bo")):
            assert refused.returncode == 1 and refused.stderr.count("SHA256:") == 2 and "server_keys" in refused.stderr
        assert b"hello" not in relay.heard
        shutil.rmtree(gateway.state / "server_keys")
        assert "playing as ada" in gateway.run(key=key).stdout


@over_ssh
def test_a_guest_with_a_key_reads_on_a_closed_server(start_gateway, start_server, key):
    gateway = start_gateway(club := start_server("--proxy-port", "0", "--invite", "red fox"))
    assert "playing as ada" in gateway.run(keys="\nred fox\n", key=key).stdout
    assert "playing as bo" in gateway.run(keys=f"\nred fox\nRed Fox\n{SECRET}\n", user="bo").stdout
    assert "playing as bo" in gateway.run(keys=f"\n{SECRET}\n", user="bo").stdout
    assert "wrong token" not in club.log
    assert gateway.run("stats", key=key).returncode == 0
    stranger = gateway.run("stats", "--csv")
    assert (stranger.returncode, stranger.stdout) == (1, "") and "--invite" in stranger.stderr
