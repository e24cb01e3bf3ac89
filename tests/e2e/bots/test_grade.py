"""Marks and feedback from `ttt-client grade`."""
import signal
import subprocess

import pytest

from console import environment
from programs import EXAMPLES, FIRST, PATIENT, PERFECT, hand_in, processes_of, python_bot
from server import BIN, PATIENCE

COLUMNS = ("legal", "wins_taken", "blocks_made", "best_moves", "score")
DECENT = """import json, sys
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
for line in sys.stdin:
    turn = json.loads(line)
    board = "".join(turn["board"])
    ends = [cell for mark in (turn["you"], "XO".replace(turn["you"], "")) for cells in LINES for cell in cells
            if board[cell] == "*" and [board[one] for one in cells].count(mark) == 2]
    print(*divmod((ends + [board.index("*")])[0], 3))
"""


def marks(row):
    return [row[column] for column in COLUMNS]


def test_the_usual_assignment(grade, feedback, tmp_path):
    rows = grade({"decent.py": DECENT, "diagonal.py": DECENT.replace(", (2, 4, 6)", ""), "first.py": FIRST,
                  "perfect.py": PERFECT}, *PATIENT)
    assert (tmp_path / "out/grades.csv").read_bytes().startswith(
        b"\xef\xbb\xbfname,id,status,legal,wins_taken,blocks_made,best_moves,strength,score,note\n")
    assert marks(rows["perfect"]) == ["100.0"] * 5
    assert marks(rows["first"]) == ["100.0", "44.4", "32.9", "41.4", "38.6"]
    assert float(rows["diagonal"]["score"]) < float(rows["decent"]["score"]) == 100 > float(rows["decent"]["best_moves"])
    assert {(row["status"], row["strength"], row["note"]) for row in rows.values()} == {("graded", "", "")}
    assert "of 2358 positions" in feedback("first") and "of 976 positions" in feedback("first")
    assert feedback("diagonal").count("Wanted: ") == 3 and "which wins" in feedback("diagonal")
    assert feedback("decent").count("This cost no marks") == 3 and "Wanted" not in feedback("perfect")

    earlier = (tmp_path / "out/grades.csv").read_bytes()
    (tmp_path / "out/feedback/decent.txt").write_text("Well done!")
    alone = grade({}, "--rubric", "perfect", *PATIENT, submission="class/decent.py")["decent"]
    assert marks(alone) == marks(rows["decent"])[:4] + [alone["best_moves"]]
    assert (tmp_path / "out/grades-1.csv").read_bytes() == earlier
    assert [(page.name, page.read_text()) for page in (tmp_path / "out/feedback-1").iterdir()] == [("decent.txt", "Well done!")]
    grade({}, "--rubric", "perfect", *PATIENT, submission="class/decent.py")
    assert not list((tmp_path / "out").glob("*-2*"))


def test_a_fault_costs_only_its_own_position(grade, feedback):
    rows = grade({"crashes.py": python_bot('assert turn["board"][:2] != ["XOX", "OXO"], "boom"'),
                  "afterwards.py": FIRST + '    assert turn["board"][:2] != ["XOX", "OXO"]\n',
                  "twice.py": python_bot('print(*turn["legal"][0]); time.sleep(0.01 * (turn["board"][0] == "XOX"))'),
                  "illegal.py": python_bot(move="1, 1"), "first.py": FIRST}, *PATIENT)
    assert marks(rows["afterwards"]) == marks(rows["twice"]) == marks(rows["first"])
    assert (rows["crashes"]["legal"], rows["crashes"]["note"]) == ("99.9", "exited with status 1; AssertionError: boom")
    assert 'File "crashes.py", line 4' in feedback("crashes") and "AssertionError: boom" in feedback("crashes")
    assert "<string>" not in feedback("crashes")
    assert rows["illegal"]["note"] == "played 1 1, which is taken" and "played a cell which is taken" in feedback("illegal")


def test_a_bot_that_hangs_or_is_slow_is_told_what_was_not_tried(grade, feedback):
    rows = grade({"hangs.py": "import time\ntime.sleep(1000)", "broken.py": "def"}, "--move-ms", "50")
    assert "4516 of 4520 positions weren't tried, since it never made a move" in rows["hangs"]["note"]
    assert "4490 of 4520 positions weren't tried" in rows["broken"]["note"] and "SyntaxError" in feedback("broken")
    assert rows["hangs"]["score"] == rows["broken"]["score"] == "0.0"


def test_a_bot_that_hangs_on_some_boards_is_marked_as_one_that_crashes_on_them(grade):
    on_some = 'if turn["board"][0] == "XOX" and turn["board"][1][1] == "O": '
    rows = grade({"hangs.py": python_bot(on_some + "time.sleep(1000)"), "crashes.py": python_bot(on_some + "1 / 0")},
                 "--move-ms", "100")
    assert marks(rows["hangs"]) == marks(rows["crashes"]) and "ran out of time 20 times" in rows["hangs"]["note"]


def test_beginners_get_hints(grade, feedback):
    grade({"one.py": python_bot(move='*[index + 1 for index in turn["legal"][0]]'), "chatty.py": python_bot("print(0, 0)"),
           "minimax.py": PERFECT.replace('-1 - board.count("*")', "-1"), "game/tictactoe.py": "def minimax(board): pass",
           "text/bot.py.txt": FIRST}, *PATIENT)
    for name, hint in (("one", "count from 0"), ("chatty", "send debugging to standard error"), ("minimax", "a sooner win"),
                       ("game", "No file seems to read a turn"), ("text", "only bot.py.txt")):
        assert hint in feedback(name)


def test_a_slow_bot_is_marked_on_a_power_of_two(grade):
    note = grade({"slow.py": python_bot("time.sleep(0.03)")}, "--move-ms", "100")["slow"]["note"]
    tried = 4520 - int(note.split(" of 4520")[0].split()[-1])
    assert tried in [2 ** power for power in range(9)] and "it took more than 10 seconds in all" in note


@pytest.mark.parametrize("board", [("--variant", "misere"), ("--variant", "vanishing"), ("--size", "4")])
def test_beyond_3x3_the_seed_alone_decides(grade, feedback, board):
    row = grade({"first.py": FIRST, "twin.py": FIRST}, *board, *PATIENT)["first"]
    told = feedback("first")
    assert row["legal"] == "100.0" and all(0 < float(row[column]) < 100 for column in COLUMNS[1:])
    for_positions = (float(row["wins_taken"]) + float(row["blocks_made"])) / 2
    assert float(row["score"]) == pytest.approx(for_positions / 2 + int(row["strength"]) * 50 / 8, abs=0.11)
    assert grade({}, *board, *PATIENT, submission="class/first.py") == {"first": row} and feedback("first") == told
    grade({}, *board, "--seed", "2", *PATIENT)
    assert feedback("first") != told


def test_ultimate(grade, feedback):
    row = grade({"first.py": FIRST}, "--variant", "ultimate", *PATIENT)["first"]
    assert (row["legal"], row["strength"]) == ("100.0", "0") and all(0 < float(row[column]) < 100 for column in COLUMNS[1:])
    assert "Against strength 8: won 0" in feedback("first")


def test_without_a_folder_it_prints_the_feedback(computer):
    result = computer.run("grade", EXAMPLES / "starters/bot.py", *PATIENT)
    assert result.returncode == 0 and result.stdout.startswith("bot: 38.6 of 100 on 3x3") and "100%" in result.stderr
    assert "grading needs no opponent" in computer.run("grade", EXAMPLES / "any_move.py", "computer:easy").stderr


def test_an_interrupted_grading_leaves_nothing_behind(computer, tmp_path):
    bot = hand_in(tmp_path, {"waits.py": python_bot("time.sleep(1000)")}) / "waits.py"
    temporary = hand_in(tmp_path / "temporary", {})
    with subprocess.Popen([BIN / "ttt-client", "grade", bot, *PATIENT], stderr=subprocess.PIPE, text=True,
                          env={**environment(computer.home), "HOME": str(computer.home), "TMPDIR": str(temporary)}) as process:
        assert process.stderr.readline().startswith("Grading 1 submission") and "0%" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 1 and "interrupted" in process.stderr.read()
    assert list(temporary.iterdir()) == [] and processes_of(computer.home) == []
