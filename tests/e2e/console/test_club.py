"""A club's evening with the real programs: tournaments, challenges, the projector and the host's commands."""
import csv
import io
import json
import re
import signal

import pytest

from server import run_server, wait_until
from wire import FIRST_WINS, TOKEN, Bot, pair, play, tournament_of


def rows_of(run):
    assert run.returncode == 0, run.stderr
    return list(csv.DictReader(io.StringIO(run.stdout)))


def test_an_organiser_runs_a_tournament_from_the_menu_through_a_crash(server, new_computer):
    host = new_computer().open(server.address, "--name", "Host")
    for question, answer in [("Choose", "tournament"), ("organise", "organise"), ("Title", "Friday"), ("Choose", "robin"),
                             ("Rounds", ""), ("Choose", ""), ("play too", "")]:
        host.answer(question, answer)
    code = host.expect(r"code \w{6}")[-6:]
    ada, bo = new_computer().open(server.address, "--name", "Ada"), Bot(server, "Bo")
    ada.answer("Choose", "friend")
    ada.answer("friend's code", code.lower())
    ada.expect("1 entrant")
    bo.expect("tournament", "tournament_join", tournament=code)
    ada.expect("2 entrants")
    for line in ("computer", "easy", "", ""):
        ada.type(line)
    ada.expect("Row")
    host.type("start")
    ada.expect("Friday, stage 1 of 1: you play Bo.\n\a")
    server.restart()
    ada.expect("Reconnected")
    Bot(server, "Bo").expect("state", "resign")
    ada.expect("It has ended. Ada wins!\nLast: Ada 1-0 Bo. Your rank is 1 of 2.")
    host.expect("Ada wins!")
    host.type("judge 1")
    host.answer("Choose", "tie")
    ada.expect("Ada and Bo share first place!")
    ada.type("")
    ada.expect("resume")


def test_a_pairing_interrupts_a_question_and_a_watched_match(server, new_pane):
    host, others = Bot(server, "Host"), [Bot(server, name) for name in ("Cy", "Di")]
    code = tournament_of(host)
    others[0].expect("waiting", "play", opponent="anyone")
    others[1].expect("state", "play", opponent="anyone")
    panes = [new_pane().start(server.address, "--name", name) for name in ("Ada", "Bo")]
    for pane, key in zip(panes, "sp"):
        pane.see("Hello")
        pane.type(code)
        pane.see("You are in")
        pane.press(key)
    panes[1].see("Cy +is playing")
    panes[1].press("End", "Up", "Up", "Enter")
    panes[0].write("fhalf a na")
    panes[0].see("Which player.*half a na")
    panes[1].see("stop watching")
    host.expect("tournament", "tournament_start", tournament=code)
    panes[0].see("stage 1 of 2: you play Bo")
    wait_until(lambda: "half a na" not in panes[0].screen())
    panes[1].see("stage 1 of 2: you play Ada")


def test_the_projector_shows_live_boards_through_a_crash_and_ends_on_the_winners(server, new_pane):
    bots = [Bot(server, name) for name in ("Ada", "Bo", "Cy", "Di")]
    code = tournament_of(bots[0], *bots, format="knockout", pause_seconds=0)
    pane = new_pane((140, 40)).start("tournament", server.address, "--code", code, "--follow")
    pane.see("4 entrants so far")
    bots[0].expect("tournament", "tournament_start", tournament=code)
    (first, fourth), (second, third) = (one["players"] for one in bots[0].ask("pairings", tournament=code)["pairings"])
    pane.see("Final", rf"[XO] {first} +. [XO] {second}")
    server.restart()
    top, _, *losers = (Bot(server, name) for name in (first, second, third, fourth))
    top.move(1, 1)
    pane.see(r"\(([XO]|[ ▀▄█]+)\)")
    for loser in losers:
        loser.expect("state", "resign")
    pane.see("the final")
    run_server("announce", "--db", server.db, "Last round")
    pane.see("announces: Last round")
    wait_until(lambda: top.ask("resign")["type"] == "state")
    pane.see(rf"\*  {second} wins!  \*", f"Second: {first}")


def test_standings_pairings_history_and_ratings_go_to_a_spreadsheet(server, computer):
    ada, bo, cy = (Bot(server, name) for name in ("Ada", "Bo", "Cy"))
    code = tournament_of(ada, ada, bo, cy, stages=1, title='=1+1, "quoted"')
    ada.expect("tournament", "tournament_start", tournament=code)
    follower = computer.open("tournament", server.address, "--code", code, "--follow", "--json", terminal=False)
    follower.expect('"running"')
    match = play(ada, bo, FIRST_WINS)["match"]
    assert follower.finish() == 0 and json.loads(follower.output.splitlines()[-1])["status"] == "ended"

    def report(*arguments):
        return computer.run(arguments[0], server.address, *arguments[1:])

    standings = rows_of(report("tournament", "--code", code, "--csv"))
    assert {row["name"]: row["points"] for row in standings} == {"Ada": "1", "Bo": "0", "Cy": "1"}
    pairings = rows_of(report("tournament", "--code", code, "--pairings", "--csv"))
    assert [(row["player1"], row["player2"], row["match"]) for row in pairings] == [("Ada", "Bo", match), ("Cy", "", "")]
    assert match in report("tournament", "--code", code, "--pairings").stdout
    assert len(json.loads(report("tournament", "--code", code, "--json").stdout)["standings"]) == 3
    assert [row["result"] for row in rows_of(report("history", "--player", "Bo", "--csv"))] == ["lost"]
    assert [row["name"] for row in rows_of(report("leaderboard", "--csv"))] == ["Ada", "Bo"]
    assert report("tournament", "--code", "NONONO").returncode == 1
    assert "Season 2" in run_server("new-season", "--db", server.db, "Spring").stdout
    assert "season 2: Spring" in report("leaderboard").stdout and rows_of(report("leaderboard", "--csv")) == []
    assert len(rows_of(report("leaderboard", "--season", "1", "--csv"))) == 2
    assert run_server("check", "--db", server.db).returncode == 0


def test_a_challenge_from_the_lobby_is_declined_and_then_accepted(server, new_computer):
    bo = new_computer().open(server.address, "--name", "Bo")
    bo.answer("Choose", "history")
    ada = new_computer().open(server.address, "--name", "Ada")
    for answer, outcome in [("decline", "Bo has declined"), ("accept", "Row")]:
        ada.answer("Choose", "lobby")
        assert re.search(r"1  Bo +free", ada.answer("to challenge", "1"))
        ada.answer("Rounds", "")
        ada.answer("Choose", "")
        bo.expect("Ada challenges you: 1 round on 3x3")
        bo.type(answer)
        ada.expect(outcome)


def test_the_host_silences_a_player_and_text_stays_text(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    assert run_server("silence", "--db", server.db, "ada").returncode == 0
    run_server("announce", "--db", server.db, "Quiet, please")
    ada.pushed("announcement")
    ada.expect("not_allowed", "say", text="hello")
    server.restart()
    ada = Bot(server, "Ada")
    ada.expect("not_allowed", "say", text="hello")
    run_server("unsilence", "--db", server.db, "Ada")
    run_server("announce", "--db", server.db, "Go on")
    assert ada.pushed("announcement")["text"] == "Go on"
    ada.expect("ok", "say", text="hello")
    ada.expect("bad_request", "tournament_create", title="\x1b[2J", format="swiss")
    for command in ("announce", "new-season"):
        assert "no control characters" in run_server(command, "--db", server.db, "\x1b[2J").stderr
    assert "no player named" in run_server("silence", "--db", server.db, "Nobody").stderr


def test_sighup_reloads_the_invite_phrase_and_keeps_it_if_the_file_is_bad(start_server, tmp_path):
    settings = tmp_path / "server.conf"
    settings.write_text("invite = red fox\n")
    server = start_server("--config", settings)
    for content, logged in [("\ufeffinvite = blue hen\r\n", "read the settings again"), ("invite\n", "kept the old")]:
        settings.write_text(content, encoding="utf-8")
        server.process.send_signal(signal.SIGHUP)
        wait_until(lambda: logged in server.log)
        Bot(server).expect("invite_required", "hello", name="Ada", token=TOKEN, invite="red fox")
        Bot(server).expect("welcome", "hello", name=logged, token=TOKEN, invite="blue hen")


@pytest.mark.parametrize("content, cause", [
    ("invte = blue hen", "no setting 'invte'"), ("invite = blue hen\nrate = fast", "--rate"),
    ("no-invite = true\nbogus = 1", "no setting 'bogus'"), ("invite = red fox\nno-invite = true", "can't go together"),
    ("invite = blue hen\ntls-cert = cert.pem", "go together"), ("port = 1\nrate = postgresql://u:secret@h/db", "isn't shown")])
def test_sighup_refuses_a_file_that_would_stop_the_next_start(start_server, tmp_path, content, cause):
    settings = tmp_path / "server.conf"
    settings.write_text("invite = red fox\n")
    server = start_server("--config", settings)
    settings.write_text(content)
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "kept the old" in server.log)
    assert cause in server.log and "read the settings again" not in server.log and "secret" not in server.log
    Bot(server).expect("invite_required", "hello", name="Ada", token=TOKEN, invite="blue hen")
    Bot(server).expect("welcome", "hello", name="Ada", token=TOKEN, invite="red fox")


def test_a_flag_still_outranks_the_file_after_sighup(start_server, tmp_path):
    settings = tmp_path / "server.conf"
    settings.write_text("grace = long\n")
    server = start_server("--config", settings, "--grace", "5", "--invite", "red fox")
    settings.write_text("grace = long\ninvite = blue hen\n")
    server.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "read the settings again" in server.log)
    Bot(server).expect("invite_required", "hello", name="Ada", token=TOKEN, invite="blue hen")
    Bot(server).expect("welcome", "hello", name="Ada", token=TOKEN, invite="red fox")


def test_a_command_for_one_match_plays_the_pairing_that_it_has_freed_the_player_for(server, computer):
    host, bo = Bot(server, "Host"), Bot(server, "Bo")
    code = tournament_of(host, host)
    computer.run(server.address, "--name", "Ada", keys=f"friend\n{code}\n")
    bo.expect("waiting", "play", opponent="anyone")
    ada = computer.open("online", server.address, "--name", "Ada")
    bo.pushed()
    host.expect("tournament", "tournament_start", tournament=code)
    ada.expect("Your tournament match against Host is due")
    bo.expect("state", "resign")
    ada.expect("you play Host")


def test_a_pairing_that_the_end_cut_off_is_listed_as_not_counted(server, computer):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    code = tournament_of(ada, ada, bo, stages=1)
    ada.expect("tournament", "tournament_start", tournament=code)
    ada.pushed()
    ada.expect("tournament", "tournament_stop", tournament=code)
    assert "not counted" in computer.run("tournament", server.address, "--code", code, "--pairings").stdout


def test_a_challenge_leaves_the_screen_with_its_connection(server, pane):
    pane.start(server.address, "--name", "Ada")
    pane.see("Hello, Ada")
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="friend", to="Ada")
    pane.see("Bo challenges you")
    server.restart()
    wait_until(lambda: "Bo challenges you" not in pane.screen())
