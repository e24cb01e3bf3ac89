"""Lobby, spectators, rematch, chat, ratings and review, through the real programs."""
import json
import os
import re
import resource

import pytest

from server import UNLIMITED
from wire import FIRST_WINS, TIE, Bot, pair, play

CENTRE_WINS = [(1, 1), (0, 1), (0, 0), (2, 2), (2, 0), (0, 2), (1, 0)]


def test_people_with_different_settings_find_each_other(server, new_computer):
    ada = new_computer().open("online", server.address, "--name", "Ada", "--rounds", "3")
    ada.expect("Nobody else is waiting. Type computer")
    bo = new_computer().open("online", server.address, "--name", "Bo")
    bo.expect("Ada is waiting too, for 3 rounds")
    ada.expect("Bo is waiting too, for 1 round")
    bo.type("join")
    ada.expect("Round 1 of 3")
    bo.expect("Round 1 of 3")


def test_someone_waiting_alone_can_play_the_computer(server, computer):
    output = computer.run("online", server.address, "--name", "Ada", "--rounds", "2", keys="computer\n").stdout
    assert "against Computer (medium) (O)\nRound 1 of 2" in output


def test_joining_from_the_lobby_chat_ratings_and_a_rematch(server, computer):
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="anyone")
    ada = computer.open(server.address, "--name", "Ada")
    ada.answer("Choose", "lobby")
    assert re.search(r"1  Bo +1 round on 3x3, 2:00 a move", ada.answer("A number to join", "1"))
    ada.expect("Waiting for Bo")
    ada.type("say Good luck, Bo")
    assert bo.pushed("chat")["text"] == "Good luck, Bo"
    bo.expect("ok", "say", text="you too")
    ada.expect("<Bo> you too")
    ada.type("mute")
    ada.expect("Chat is hidden")
    bo.expect("ok", "say", text="unheard")
    bo.move(0, 0)
    ada.answer("Row", "2 2")
    bo.pushed(ply=2)
    bo.expect("state", "resign")
    ada.expect(r"Head to head: Bo 0, Ada 1, 0 ties.\nRatings: Bo 1338\? \(-162\), Ada 1662\? \(\+162\)")
    ada.expect("Play Bo again")
    bo.expect("waiting", "rematch")
    ada.expect("Bo offers a rematch")
    ada.answer("Choose", "r")
    assert bo.pushed(ply=0)["players"][0]["name"] == "Ada"
    assert b"unheard" not in ada.output
    server.stop()
    assert (server.is_on_postgres or b"Good luck" not in server.db.read_bytes()) and "Good luck" not in server.log


def test_typing_goes_on_through_chat_and_a_rematch_offer_reaches_someone_waiting(server, computer):
    bo = Bot(server, "Bo")
    ada = computer.open(server.address, "--name", "Ada", "--size", "3")

    def wait_online():
        ada.answer("Choose", "online")
        ada.answer("Rounds", "")
        ada.expect("Waiting for an opponent")

    wait_online()
    bo.expect("state", "play", opponent="anyone")
    ada.expect("Row")
    os.write(ada.keys, b"say your best is ")
    ada.expect("best is")
    bo.expect("ok", "say", text="hi")
    ada.answer("Row", "1 2")
    assert bo.pushed("chat")["text"] == "your best is 1 2"
    bo.expect("state", "resign")
    wait_online()
    bo.expect("waiting", "rematch")
    ada.expect("Bo offers a rematch")
    ada.type("r")
    assert bo.pushed(ply=0)["players"][0]["name"] == "Bo"


def test_chat_is_checked_and_can_be_turned_off(start_server):
    server = start_server("--no-chat")
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    for text in ("", "é" * 201, "a\nb", "\x1b[2J", "\x9b", "\u202e"):
        ada.expect("bad_request", "say", text=text)
    ada.expect("not_allowed", "say", text="é" * 200)


def test_a_spectator_follows_a_match_through_a_restart(server, computer):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    ada.expect("waiting", "play", opponent="anyone")
    match = bo.expect("state", "play", opponent="anyone")["match"]
    cy = computer.open(server.address, "--name", "Cy")
    cy.answer("Choose", "lobby")
    cy.answer("A number to join or watch", "1")
    cy.expect("You are watching")
    script = computer.open("watch", server.address, "--match", match, "--json", terminal=False)
    script.expect('"ply":0')
    play(ada, bo, FIRST_WINS[:2])
    cy.expect("Bo played 2,1")
    server.restart()
    play(Bot(server, "Ada"), Bot(server, "Bo"), FIRST_WINS[2:])
    cy.expect("Ada wins!")
    cy.answer("Stay to see any rematch", "")
    cy.expect("Choose")
    assert script.finish() == 0 and json.loads(script.output.splitlines()[-1])["match_result"]


def test_a_thousand_watchers_get_every_state_although_one_stalls(start_server):
    hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard_limit < 2048:
        pytest.skip("needs 2048 descriptors")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    server = start_server(*UNLIMITED)
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo, early_tie=False)["match"]
    watchers = [Bot(server, f"Watcher {number}") for number in range(1000)]
    for watcher in watchers:
        watcher.expect("state", "watch", match=match)
    play(ada, bo, TIE)
    for watcher in watchers[1:]:
        assert [watcher.read()["ply"] for _ in TIE] == list(range(1, 10))


def test_a_hint_is_a_best_move(server, computer):
    output = computer.run("computer", server.address, "--name", "Ada", "--level", "easy", keys="1 1\nhint\n").stdout
    assert re.search(r"Try row [123], column [123]\.", output)
    bo = Bot(server, "Bo")
    state = bo.expect("state", "play", opponent="computer", level="hard")
    while not state["result"]:
        hint = bo.expect("hint", "hint")
        state = bo.move(hint["row"], hint["col"])
        state = state if state["result"] else bo.pushed()
    assert state["result"]["winner"] is None


@pytest.fixture
def played(server):
    """The id of a match that Ada won, on a server that has since been restarted."""
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    play(ada, bo, CENTRE_WINS)
    server.restart()
    return match


def test_stepping_through_a_past_match_shows_its_review(server, computer, played):
    cy = computer.open(server.address, "--name", "Cy")
    cy.answer("Choose", "history")
    cy.answer("Which player", "bo")
    assert re.search(r"Ada +lost 0-1", cy.answer("A number to replay", "1"))
    for step in ("", "", "back", "end"):
        cy.answer("Enter for the next move", step)
    cy.expect(r"Ada wins!\nX wins :.*\n +:\n  even :.*\n +:\nO wins :.*\n  move  1 +6\n"
              r"move 2: [XO] at row 1, column 2 loses; a corner holds the tie\. 1,2 allows .*\. Line: [13],[13] ")
    assert re.findall(r"move (\d) of 7", cy.output.decode()) == list("01217")
    cy.answer("Enter for the next move", "")
    cy.answer("A number to replay", "")
    cy.answer("Choose", "leaderboard")
    cy.answer("Choose", "classic")
    cy.expect(r"1  Ada +1662\? +1\n +2  Bo")


def test_every_report_is_a_subcommand_with_json(server, computer, played):
    def report(*arguments):
        assert computer.run(*arguments, TTT_SERVER=server.address).stdout.strip()
        return json.loads(computer.run(*arguments, "--json", TTT_SERVER=server.address).stdout)

    assert report("lobby") == {"type": "lobby", "offers": [], "matches": []}
    board = report("leaderboard", "--limit", "1", "--player", "Bo")
    assert ([player["name"] for player in board["players"]], board["own"]["rank"]) == (["Ada"], 2)
    assert [entry["match"] for entry in report("history", "--player", "Ada")["matches"]] == [played]
    page = report("player", "--player", "Ada")
    assert (page["wins"], page["best_streak"], page["ratings"][0]["rank"], len(page["computers"])) == (1, 1, 1, 3)
    moves = report("replay", "--match", played)["rounds"][0]["moves"]
    assert [move["blunder"] for move in moves] == [False, True] + [False] * 5
    for arguments in (["history"], ["player", "--player", "Nobody"], ["replay", "--match", "nothing"]):
        assert computer.run(*arguments, TTT_SERVER=server.address).returncode == 1
