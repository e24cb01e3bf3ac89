"""The client, as a person or a script uses it."""
import json
import os
import re
import socket

import pytest

from server import UNLIMITED
from wire import FIRST_WINS, Bot, pair, play

CLEAR = "\x1b[2J"
EVERY_CELL = "".join(f"{row}\n{col}\n" for row in "123" for col in "123")


def test_two_people_play_online_from_terminals(server, new_computer):
    ada, bo = (new_computer().open("online", server.address) for _ in range(2))
    ada.answer("Your name", "Ada")
    ada.expect("Waiting for an opponent")
    bo.answer("Your name", "Bo")
    for ply, (row, col) in enumerate(FIRST_WINS):
        (ada, bo)[ply % 2].answer("Row", str(row + 1))
        (ada, bo)[ply % 2].answer("Column", str(col + 1))
    for console in (ada, bo):
        console.expect(r"  1  (\w)  \1  \1\n  2  (\w)  \2  \*\n  3  \*  \*  \*\n\nAda played 1,3.\nAda wins!")
        assert console.finish() == 0
        assert console.output.decode().count(CLEAR) == 1


def test_a_script_plays_rounds_against_the_computer(server, computer):
    result = computer.run("computer", server.address, "--name", "Ada", "--level", "hard", "--rounds", "2",
                          keys=EVERY_CELL * 2)
    assert result.returncode == 0 and "\x1b" not in result.stdout
    assert re.search(r"Computer \(hard\) wins the match, \d to 0!|The match is tied", result.stdout)
    assert Bot(server).ask("stats")["games"] == 2


def test_bad_answers_get_a_reason_and_the_question_again(server, computer):
    ada = computer.open("computer", server.address, "--name", "Ada", "--level", "easy", terminal=False)
    for line, reason in [("a", "whole number"), ("", "Type a number"), ("0", "off the board"), ("4", "off the board"),
                         ("1.5", "whole number"), ("9" * 30, "off the board"), ("help", "resign")]:
        ada.answer("Row", line)
        ada.expect(reason)
    ada.answer("Row", "  1 \r")
    ada.answer("Column", "x")
    ada.answer("Column", "1")
    ada.answer("Row", "2,2")
    ada.expect("That cell is taken.\nRow")
    ada.end_input()
    assert ada.finish() == 0 and b"Your match is saved" in ada.output


def test_origin_0_counts_from_0(server, computer):
    output = computer.run("computer", server.address, "--name", "Ada", "--origin", "0", keys="0 2\n").stdout
    assert "     0  1  2\n  0  *  *  X\n" in output and "Row (0-2)" in output


def test_two_players_at_one_keyboard_and_the_stats_of_the_sitting(server, computer):
    ada = computer.open(server.address, "--name", "Ada")
    ada.answer("Choose", "two")
    ada.answer("Second player", "Bo")
    ada.answer("Rounds", "2")
    ada.answer("Choose", "")
    for round_number in (1, 2):
        for row, col in FIRST_WINS:
            ada.answer("Row", f"{row + 1} {col + 1}")
        if round_number == 1:
            assert "Ada wins round 1." in ada.answer("Press Enter for round 2", "")
    assert "The match is tied, 1 to 1." in ada.answer("Choose", "5")
    stats = ada.answer("Choose", "quit")
    assert "Games played: 2\nPlayer 1 wins: 1   Player 2 wins: 1   Ties: 0" in stats
    assert "This sitting: 2 games, 0 ties\n  Ada: 1 win\n  Bo (guest of Ada): 1 win" in stats
    assert ada.finish() == 0 and ada.output.decode().count(CLEAR) == 2


def test_friends_meet_by_code_and_a_resignation_shows_mid_question(server, new_computer):
    ada, bo = (new_computer().open(server.address, "--name", name) for name in ("Ada", "Bo"))
    ada.answer("Choose", "friend")
    ada.answer("Your friend's code", "")
    ada.answer("Rounds", "")
    ada.answer("Choose", "")
    code = ada.expect(r"Your code is \w{6}")[-6:]
    bo.answer("Choose", "2")
    bo.answer("Your friend's code", "NOSUCH")
    assert "Nobody is waiting with that code." in bo.answer("Your friend's code", code.lower())
    assert "Ada offers 1 round on 3x3, no clock, rated." in bo.answer("Play on these terms", "")
    ada.answer("Row", "1 1")
    bo.answer("Row", "2 2")
    ada.answer("Row", "3")
    ada.expect("Column")
    bo.type("1")
    bo.expect("It isn't your turn yet")
    bo.type("resign")
    bo.answer("Resign the match", "yes")
    ada.expect("Bo resigned. Ada wins!")
    ada.expect("Choose")


@pytest.mark.parametrize("terminal", [True, False])
def test_waiting_can_be_cancelled(server, computer, terminal):
    ada = computer.open("online", server.address, "--name", "Ada", terminal=terminal)
    ada.expect("Waiting for an opponent")
    ada.type("cancel")
    assert ada.finish() == 0
    Bot(server, "Bo").expect("waiting", "play", opponent="anyone")


def test_an_unfinished_match_is_offered_to_resume_or_give_up(server, computer):
    computer.run("computer", server.address, "--name", "Ada", "--level", "easy", keys="1 1\nquit\n")
    resumed = computer.run(server.address, keys="\nquit\n").stdout
    assert "unfinished match against Computer (easy)" in resumed and "  2  *  O  *" in resumed
    assert "  2  *  O  *" in computer.run("computer", server.address, "--name", "Ada").stdout
    assert "Ada resigned. Computer (easy) wins!" in computer.run(server.address, keys="resign\n").stdout
    assert "unfinished" not in computer.run(server.address).stdout


def test_a_name_and_one_key_reach_a_game(server, computer):
    assert "Ada (X) against Computer (medium) (O)" in computer.run(server.address, keys="Ada\n\n").stdout


def test_a_script_with_nothing_left_to_say_does_not_wait_for_an_opponent(server, computer):
    assert computer.run("online", server.address, "--name", "Ada").returncode == 0


def test_half_typed_input_is_shown_again_below_a_notice_and_the_board_is_not(server, computer):
    bo = Bot(server, "Bo")
    ada = computer.open("online", server.address, "--name", "Ada")
    ada.expect("Waiting for an opponent")
    bo.expect("state", "play", opponent="anyone")
    ada.expect("Row")
    os.write(ada.keys, b"2")
    ada.expect(": 2")
    bo.close()
    assert "1  2  3" not in ada.expect(r"Bo is disconnected(.*\n)+Row.*: 2")
    ada.type("")
    ada.expect("Column")


def test_on_a_dumb_terminal_half_typed_input_does_not_join_the_answer_after_a_redraw(server, computer):
    bo = Bot(server, "Bo")
    computer.wrapper = ["env", "TERM=dumb"]
    ada = computer.open(server.address, "--name", "Ada", "--size", "3")
    ada.answer("Choose", "online")
    ada.answer("Rounds", "2")
    ada.expect("Waiting for an opponent")
    bo.expect("state", "play", opponent="anyone", rounds=2)
    ada.answer("Row", "1 1")
    bo.pushed()
    bo.expect("state", "resign", round=1)
    ada.expect("Press Enter for round 2")
    os.write(ada.keys, b"quit")
    ada.expect("quit")
    bo.expect("state", "resign")
    ada.answer("Choose", "stats")
    ada.expect("Games played: 1")


def test_stats_from_a_shell_hold_every_player(start_server, computer):
    server = start_server(*UNLIMITED)
    for number in range(60):
        one, two = Bot(server, f"A{number:02}"), Bot(server, f"B{number:02}")
        pair(one, two)
        play(one, two, FIRST_WINS)
    stats = json.loads(computer.run("stats", "--json", TTT_SERVER=server.address).stdout)
    assert (stats["type"], stats["games"], len(stats["players"])) == ("stats", 60, 120)
    rows = computer.run("stats", server.address, "--csv").stdout.splitlines()
    assert rows[0] == "name,symbol,wins,losses,ties" and re.fullmatch("B59,[XO],0,1,0", rows[120])
    assert re.search(r"\nA07 +[XO] +1 +0 +0\n$", computer.run("stats", server.address, "--player", "a07").stdout)
    assert computer.run("stats", server.address, "--player", "Nobody").returncode == 1
    assert re.search(r"\nZed +- +0 +0 +0\n", computer.run(server.address, "--name", "Zed", keys="stats\n").stdout)


def test_no_server_is_one_line_that_says_how_to_start_one(computer):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = computer.run(f"127.0.0.1:{unused.getsockname()[1]}")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.fullmatch(r"ttt-client: no server at .* ttt-server.*\n", result.stderr)


@pytest.mark.parametrize("arguments", [["computer", "--level", "expert"], ["online", "--rounds", "100"], ["a:b"],
                                       ["stats", "--json", "--csv"], ["--origin", "2"], ["--ca", "ca.pem"]])
def test_wrong_usage_is_status_2(computer, arguments):
    result = computer.run(*arguments, TTT_SERVER="127.0.0.1:0" if "--ca" not in arguments else "127.0.0.1:1")
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)
    assert "TTT_SERVER" not in result.stderr


def test_a_rematch_hands_its_opening_on_and_its_advice_stays_with_its_player(server, computer):
    ada = computer.open(server.address, "--name", "Ada", "--size", "15", "--opening", "1,1 3,3")
    for answer in ("computer", "hard", "1"):
        ada.answer("(Choose|Rounds)", answer)
    for then in ("r", "n"):
        ada.answer("Row", "15 15")
        ada.answer("Row", "resign")
        ada.answer("Resign", "yes")
        ada.answer("Press Enter for the menu", then)
        ada.expect(r"\n  1  O  \*  \*")  # the computer now starts
    one, two = Bot(server, "One"), Bot(server, "Two")
    for bot in (one, two):
        bot.ask("play", opponent="anyone")
    ada.answer("Row", "pause")
    ada.answer("Choose", "lobby")
    ada.answer("A number", "1")
    ada.expect("One")
    two.expect("state", "resign")
    assert "Try " not in ada.expect("Stay to see any rematch")


def test_an_offer_of_a_rematch_stays_with_the_player_who_got_it(server, computer):
    ada = computer.open(server.address, "--name", "Ada")
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="anyone")
    for answer in ("online", "", ""):
        ada.answer("(Choose|Rounds)", answer)
    bo.pushed()
    bo.expect("state", "resign")
    bo.expect("waiting", "rematch")
    ada.expect("Bo offers a rematch")
    ada.type("switch")
    ada.answer("name", "Cy")
    assert "rematch" not in ada.expect("Cy(.|\n)*Choose")
