"""Puzzles and progress, from the full screen, in plain mode, and over SSH."""
import shlex

import pytest

from server import BIN
from wire import Bot, pair, play

# The first mover begins in the centre, and wins because the answer is on an edge.
EDGE_LOSES = [(1, 1), (0, 1), (0, 0), (2, 2), (1, 0), (2, 0), (1, 2)]
BOARDS = [{}, {"variant": "ultimate"}, {"size": 15}]


def lose_on_screen(server, pane, name):
    winner = Bot(server, "Bo")
    winner.expect("waiting", "play", opponent="friend", to=name)
    pane.see("a accept")
    pane.press("a")
    winner.pushed()
    for ply, (row, col) in enumerate(EDGE_LOSES):
        if ply % 2 == 0:
            winner.move(row, col)
        else:
            pane.see(r"Row \(1-3\):")
            pane.type(f"{row + 1}{col + 1}")
            winner.pushed()
    pane.see("It turned at move 2")


def solution_of(bot, puzzle):
    """One right line, found by giving up at each step."""
    moves = []
    while True:
        moves.append(bot.expect("verdict", "solve", puzzle=puzzle["puzzle"], moves=moves, give_up=True)["right"][0])
        verdict = bot.expect("verdict", "solve", puzzle=puzzle["puzzle"], moves=moves)
        assert verdict["correct"]
        if verdict["done"]:
            return moves
        moves.append(verdict["reply"])


def test_a_mistake_waits_at_home_and_comes_back_if_it_is_missed(server, pane):
    pane.start(server.address, "--name", "Ada").see("Hello, Ada")
    lose_on_screen(server, pane, "Ada")
    pane.press("Enter")
    pane.see("Learn +1 mistake to retry")
    pane.press("l")
    pane.see("Mistakes +1 mistake to retry")
    pane.press("Enter")
    pane.see("you played 1,2 here", "that doesn't lose", "A cell for")
    pane.type("22")
    pane.see("That cell is taken")
    pane.type("21")
    pane.see("2,1 loses", "comes back tomorrow", "h answer")
    pane.press("h")
    pane.see("The answer is 1,1", "Also right")
    pane.press("u")
    pane.see("that doesn't lose", "A cell for")
    pane.type("33")
    pane.see("3,3 is right", "answers at")
    pane.press("Escape")
    pane.see("none is due; 1 will come back")
    pane.press("8")
    pane.see("Beaten unaided: no strength yet", r"Mistakes .* 1\.0 a game", "none solved yet")


@pytest.mark.parametrize("row", range(3))
def test_the_daily_puzzle_of_each_board_can_be_solved(server, pane, row):
    bot = Bot(server, "Bo")
    line = solution_of(bot, bot.expect("puzzle", "puzzle", **{"from": "daily"}, **BOARDS[row]))
    pane.start(server.address, "--name", "Ada").see("Hello, Ada")
    pane.press("l")
    pane.see("Today's")
    pane.press(str(2 + row))
    pane.see("Daily puzzle", "A cell for")
    for cell in line[::2]:
        pane.type(f"{cell[0] + 1} {cell[1] + 1}")
    pane.see("Solved", r"streak\s+is\s+1", "Enter next puzzle")
    pane.press("Enter")
    pane.see("Puzzle, ", "difficulty 2 of 10")
    pane.press("Escape")
    pane.see(", done")


@pytest.mark.skipif(not (BIN / "ttt-ssh").exists(), reason="built without libssh")
def test_over_ssh_a_lost_game_is_retried_in_two_keys_and_its_puzzle_follows_the_guest(start_server, start_gateway, pane, key):
    server = start_server("--proxy-port", "0")
    gateway = start_gateway(server)
    assert gateway.run(keys="\nquit\n", key=key).returncode == 0
    pane.type(f"clear; {shlex.join(gateway.ssh(key=key))}; echo status $?")
    pane.see("password|Hello, ada")
    if "Hello, ada" not in pane.screen():
        pane.press("Escape")
    pane.see("Hello, ada")
    lose_on_screen(server, pane, "ada")
    pane.press("v")
    pane.see("u retry")
    pane.press("u")
    pane.see("Find a better move", "A cell for")
    pane.press("C-c")
    pane.see("status 0")
    assert "3,3 is right" in gateway.run("puzzle", keys="3 3\n", key=key).stdout


def test_plain_mode_has_the_puzzles_and_the_progress(server, computer):
    ada = computer.open(server.address, "--name", "Ada")
    ada.answer("Choose", "puzzle")
    ada.answer("Choose", "mine")
    assert "None of your mistakes is due." in ada.answer("Choose", "puzzle")
    ada.answer("Choose", "any")
    ada.answer("Choose", "ultimate")
    assert "difficulty 1 of 10" in ada.answer("A cell for", "answer")
    assert "The answer is" in ada.answer("Enter for the next puzzle", "back")
    ada.answer("Choose", "progress")
    ada.expect("Puzzles: none solved yet")


def test_a_board_without_puzzles_is_an_error(server, computer):
    result = computer.run("puzzle", server.address, "--name", "Ada", "--daily", "--size", "4")
    assert result.returncode == 1 and "3x3, Ultimate, and gomoku" in result.stderr


def test_a_mistake_outlasts_a_restart_with_its_schedule(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    play(ada, bo, EDGE_LOSES)
    puzzle = bo.expect("puzzle", "puzzle", **{"from": "mine"})
    assert (puzzle["moves"], puzzle["goal"], puzzle["played"]) == ([[1, 1]], "hold", [0, 1])
    assert not bo.expect("verdict", "solve", puzzle=puzzle["puzzle"], moves=[[1, 0]])["correct"]
    server.restart()
    bo = Bot(server, "Bo")
    bo.expect("not_found", "puzzle", **{"from": "mine"})
    progress = bo.expect("progress", "progress")
    assert (progress["due"], progress["later"], progress["boards"][0]["mistakes"]) == (0, 1, [1])
