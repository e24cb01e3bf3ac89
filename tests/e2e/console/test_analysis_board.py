"""Trying moves out, from a review and from an empty board."""
import re

import pytest

from wire import FIRST_WINS, Bot, play


def test_a_lost_game_leads_to_retrying_its_mistake_in_two_keys(server, pane):
    pane.start(server.address, "--name", "Ada").see("Hello, Ada")
    bo = Bot(server, "Bo")
    bo.expect("waiting", "play", opponent="friend", to="Ada")
    pane.see("a accept")
    pane.press("a")
    bo.pushed()
    for ply, (row, col) in enumerate(FIRST_WINS):
        if ply % 2 == 0:
            bo.expect("state", "move", row=row, col=col)
        else:
            pane.see(r"Row \(1-3\):")
            pane.type(f"{row + 1}{col + 1}")
            bo.pushed()
    pane.see("It turned at move 2")
    pane.press("v")
    assert "move 4:" not in pane.see("move 2 of 5", "move 2: . at 2,1 loses", "u retry")
    pane.press("u")
    assert "Best for" not in pane.see("Find a better move", "A cell for")
    pane.type("22")
    pane.see("Right! . at 2,2: still a tie with best play", "Best for", r"│ +2 |2 +│")
    pane.press("Escape")
    pane.see("move 2 of 5")


@pytest.mark.parametrize("board", range(8))
def test_every_board_can_be_set_up_from_empty_and_played_on(server, pane, board):
    pane.start(server.address, "--name", "Ada").see("Hello, Ada")
    pane.press("n", *["Right"] * board, "Enter")
    pane.see(r"Row \(")
    pane.press("Escape")
    pane.see("Bring back")
    pane.press("e")
    pane.see("move 0", "est for X")
    pane.type("2 2")
    pane.see("move 1", "est for O")
    pane.type("2 2")
    pane.see("That cell is taken")
    pane.type("best")
    pane.see("move 2", "est for X")
    pane.type("play")
    pane.see("How strong")
    pane.press("Enter")
    pane.see(r"1\. (2,2|b2) ", "practice", r"Row \(")


def test_plain_mode_explores_a_past_match_and_goes_back_to_it(server, computer):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    ada.expect("waiting", "play", opponent="anyone")
    match = bo.expect("state", "play", opponent="anyone")["match"]
    ada.pushed()
    play(ada, bo, FIRST_WINS)
    cy = computer.open(server.address, "--name", "Cy")
    cy.answer("Choose", "history")
    cy.answer("Which player", "bo")
    assert match in cy.answer("A number to replay", "1")
    cy.answer("Enter for the next move", "4")
    assert "move 2:" not in cy.answer("Enter for the next move", "explore")
    assert re.search(r"  1  (\w)  \1  1\n", cy.answer("A cell for", "3 1"))
    assert "from a forced win to a forced loss. It misses a win at 1,3." in cy.answer("A cell for", "undo")
    cy.answer("A cell for", "best")
    assert "wins." in cy.answer("The game is over", "clear")
    assert "move 0" in cy.answer("A cell for", "back")
    cy.expect("move 4 of 5")
