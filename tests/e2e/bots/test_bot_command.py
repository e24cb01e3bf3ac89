"""`ttt-client bot` puts a program on a server."""
import pytest

from console import Console, environment
from programs import EXAMPLES, FIRST, PATIENT, hand_in, processes_of, python_bot
from server import BIN
from wire import Bot


@pytest.fixture
def start_bot(computer, server, tmp_path):
    def start(*arguments, source=FIRST):
        file = hand_in(tmp_path / "bots", {"Robo.py": source}) / "Robo.py"
        command = [BIN / "ttt-client", "bot", server.address, *arguments, *PATIENT, file]
        computer.consoles.append(Console(command, environment(computer.home), terminal=False))
        return computer.consoles[-1]

    return start


def let_it_win(person, cells=((2, 2), (2, 1), (1, 0))):
    """The program fills the top row."""
    state = person.pushed()
    for cell in cells:
        while not state["result"] and state["turn"] != next(one["symbol"] for one in state["players"] if one["name"] == "Ada"):
            state = person.pushed()
        state = state if state["result"] else person.move(*cell)
    return state if state["result"] else person.pushed(turn=None)


def test_against_the_computer_under_a_name_that_it_keeps(start_bot, server):
    for _ in range(2):
        assert start_bot("--name", "Mine", "--level", "hard", "--rounds", "2").finish() == 0
    assert len(Bot(server).ask("history", name="Mine")["matches"]) == 2


def test_in_the_queue_and_through_a_restart(start_bot, server):
    bot = start_bot("--online")
    bot.expect("Waiting for an opponent")
    server.restart()
    ada = Bot(server, "Ada")
    ada.send("play", opponent="anyone")
    assert let_it_win(ada)["result"]["line"] == [[0, 0], [0, 1], [0, 2]]
    assert bot.finish() == 0


def test_a_friend_is_told_of_its_fault(start_bot, server):
    ada = Bot(server, "Ada")
    code = ada.expect("waiting", "play", opponent="friend", second=True)["code"]
    bot = start_bot("--join", code, source=python_bot('print("debugging")', "7, 7"))
    assert ada.pushed(turn=None)["result"]["note"] == "played 7 7, which is off the board"
    assert bot.finish() == 0 and b"debugging" in bot.output


def test_in_a_tournament(start_bot, server):
    host = Bot(server, "Host")
    code = host.expect("tournament", "tournament_create", title="Cup", format="round_robin", pause_seconds=0)["tournament"]
    bots = [start_bot("--name", name, "--tournament", code) for name in ("One", "Two", "Three")]
    for bot in bots:
        bot.expect("has entered Cup")
    host.expect("tournament", "tournament_start", tournament=code)
    assert [bot.finish() for bot in bots] == [0, 0, 0]
    assert sum(row["points"] for row in host.ask("tournament", tournament=code)["standings"]) == 3


def test_refusals_name_their_cause(start_bot, server):
    Bot(server, "Robo")
    for arguments, status, cause in ((["--online"], 1, "cannot sign in as Robo"), ([], 2, "--online"),
                                     (["--name", "Other", "--join", "AAAAAA"], 1, "code")):
        bot = start_bot(*arguments)
        assert bot.finish() == status and cause in bot.output.decode()


@pytest.mark.parametrize("file", ["bot.py", "bot.c"])
def test_its_author_plays_it_with_no_server(computer, file):
    result = computer.run("computer", "--bot", EXAMPLES / "starters" / file, *PATIENT, keys="3 1\n3 2\n3 3\n")
    assert result.returncode == 0 and "bot played 1,2" in result.stdout and "Player wins" in result.stdout, result.stderr
    assert computer.identities() == [] and processes_of(computer.home) == []


def test_leaving_a_match_with_ones_bot_promises_no_return(computer):
    result = computer.run("computer", "--bot", EXAMPLES / "starters/bot.py", *PATIENT, keys="3 1\n")
    assert "isn't kept" in result.stdout and "Run the same command" not in result.stdout


def test_its_author_sees_its_traceback(computer, tmp_path):
    result = computer.run("computer", "--second", "--bot", hand_in(tmp_path, {"mine.py": "1 / 0"}) / "mine.py", *PATIENT)
    assert "exited with status 1" in result.stdout and "ZeroDivisionError" in result.stderr
