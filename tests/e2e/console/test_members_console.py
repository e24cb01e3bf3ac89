"""What the client makes of a closed server, and of the host's changes to a name."""
import json

import pytest

from console import Console, environment
from programs import PATIENT, python_bot
from server import BIN, run_server
from wire import FIRST_WINS, TOKEN, Bot, pair, play, tournament_of

INVITE = ("--invite", "red fox")


@pytest.fixture
def club(start_server):
    return start_server(*INVITE)


def member(server, name):
    bot = Bot(server)
    bot.expect("welcome", "hello", name=name, token=TOKEN, invite="red fox")
    return bot


def order(server, *command):
    assert run_server(*command, "--db", server.db).returncode == 0


def test_a_member_reads_without_ending_their_session_and_a_stranger_needs_the_phrase(club, new_computer):
    bo, cy = member(club, "Bo"), member(club, "Cy")
    match = pair(bo, cy)["match"]
    play(bo, cy, FIRST_WINS)
    home, stranger = new_computer(), new_computer()
    playing = home.open("computer", club.address, "--name", "Ada", *INVITE)
    playing.expect("Row")
    for command in (["stats"], ["history", "--player", "Bo"], ["player", "--player", "Bo"], ["leaderboard"], ["lobby"],
                    ["tournament"], ["replay", "--match", match], ["watch", "--match", match]):
        refused = stranger.run(*command, club.address)
        assert (refused.returncode, refused.stdout) == (1, "") and "--invite" in refused.stderr, command
        assert home.run(*command, club.address).returncode == stranger.run(*command, club.address, *INVITE).returncode == 0
    assert "isn't the invite phrase" in stranger.run("stats", club.address, "--invite", "blue").stderr
    playing.type("2 2")
    playing.expect("Ada played")
    asked = stranger.open("stats", club.address)
    asked.answer("Invite phrase", "blue")
    asked.answer("Invite phrase", "red fox")
    assert asked.finish() == 0 and b"Games played: 1" in asked.output and stranger.identities() == []


@pytest.mark.parametrize("is_member", [True, False])
def test_watching_goes_on_after_a_reconnection(club, computer, is_member):
    if is_member:
        computer.run(club.address, "--name", "Ada", *INVITE)
    match = pair(member(club, "Bo"), member(club, "Cy"))["match"]
    watcher = computer.open("watch", club.address, "--match", match)
    if not is_member:
        watcher.answer("Invite phrase", "red fox")
    watcher.expect("You are watching")
    club.restart()
    watcher.expect("Reconnected")
    players = {name: member(club, name) for name in ("Bo", "Cy")}
    state = players["Bo"].ask("show", match=match)
    mover = next(player["name"] for player in state["players"] if player["symbol"] == state["turn"])
    players[mover].move(0, 0)
    watcher.expect(f"{mover} played 1,1")
    players["Bo"].expect("state", "resign")
    assert watcher.finish() == 0 and b"disconnected" not in watcher.unread
    assert "disconnected" not in computer.run("watch", club.address, "--match", match, *INVITE).stdout


def test_a_projector_needs_only_the_code(club, pane):
    host = member(club, "Host")
    code = tournament_of(host, member(club, "Bo"), member(club, "Cy"))
    pane.start("tournament", club.address, "--code", code, "--follow").see("Friday", "Bo")
    club.restart()
    players = [member(club, name) for name in ("Bo", "Cy")]
    member(club, "Host").expect("tournament", "tournament_start", tournament=code)
    for player in players:
        player.pushed()
    pane.see(r"Tic-tac-toe +\S+$", r"X (Bo|Cy)", r"O (Bo|Cy)")


def test_a_rename_in_mid_match_is_followed(server, start_server, computer):
    elsewhere = start_server()
    computer.run(elsewhere.address, "--name", "Ada")
    ada = computer.open("online", server.address)
    ada.expect("Waiting for an opponent")
    bo = Bot(server, "Bo")
    bo.expect("state", "play", opponent="anyone")
    ada.expect("Row")
    order(server, "rename", "Ada", "Ida")
    ada.expect("renamed Ada to Ida")
    ada.answer("Row", "1 1")
    ada.expect("Ida played 1,1")
    bo.expect("state", "resign")
    assert ada.finish() == 0
    assert sorted(identity["name"] for identity in computer.identities()) == ["Ada", "Ida"]
    for flags in ((), ("--name", "Ada"), ("--name", "Ida")):
        shown = computer.run(server.address, *flags).stdout
        assert "playing as Ida" in shown and "renamed" not in shown
    assert json.loads(computer.run("player", server.address, "--json").stdout)["name"] == "Ida"
    assert "playing as Ada" in computer.run(elsewhere.address).stdout


def test_a_rename_in_ones_absence_is_followed(server, computer):
    computer.run(server.address, "--name", "Ada")
    order(server, "rename", "Ada", "Ida")
    assert "renamed Ada to Ida" in computer.run(server.address).stdout
    assert [identity["name"] for identity in computer.identities()] == ["Ida"]


def test_a_bot_follows_its_rename(server, computer, tmp_path):
    (tmp_path / "robo.py").write_text(python_bot())
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="anyone")
    command = [BIN / "ttt-client", "bot", server.address, tmp_path / "robo.py", "--online", *PATIENT]
    robo = Console(command, environment(computer.home), terminal=False)
    computer.consoles.append(robo)
    bo.pushed()
    order(server, "rename", "robo", "Tin")
    robo.expect("renamed robo to Tin")
    bo.move(2, 2)
    bo.pushed(ply=2)
    bo.expect("state", "resign")
    assert robo.finish() == 0 and [identity["name"] for identity in computer.identities()] == ["Tin"]
    again = computer.run("bot", server.address, tmp_path / "robo.py", "--level", "easy", *PATIENT)
    assert again.returncode == 0 and len(computer.identities()) == 1


def test_a_deleted_name_comes_back_only_by_choice(server, computer):
    ada = computer.open(server.address, "--name", "Ada")
    ada.expect("Choose")
    order(server, "delete", "Ada")
    assert ada.finish() == 1 and b"deleted this name" in ada.output and b"Reconnect" not in ada.output
    scripted = computer.run("computer", server.address, "--name", "Ada")
    assert scripted.returncode == 1 and "deleted the name Ada" in scripted.stderr
    assert "playing as" not in computer.run(server.address, keys="\n").stdout
    Bot(server).expect("not_found", "stats", name="Ada")
    assert "playing as Ada" in computer.run(server.address, keys="yes\n").stdout
    assert "afresh" not in computer.run(server.address).stdout
