"""Submissions as they come: layouts, exports and languages."""
import os
import shutil

import pytest

from programs import EXAMPLES, FIRST, PATIENT, PERFECT, SHELL, as_on_windows, hand_in, python_bot, rows_of, zipped

AS_FIRST = "38.6"  # the score of whatever plays the first legal move
HELPED = "from helper import choose\n" + python_bot(move="*choose(turn)")
HELPER = 'def choose(turn):\n    return turn["legal"][0]\n'
SPLIT = "import sys, logic\nfor line in sys.stdin:\n    print(*logic.answer(line))\n"
LOGIC = 'import json\ndef answer(line):\n    return json.loads(line)["legal"][0]\n'
TESTS = "import json, unittest, bot\ninput = None\nunittest.main()\n"


def starter(name):
    return (EXAMPLES / "starters" / name).read_text()


def scores(rows):
    return {name: row["score"] if row["status"] == "graded" else row["status"] for name, row in rows.items()}


def test_a_folder_for_each_student(grade, feedback):
    rows = grade({
        "Ada Lovelace/bot.py": HELPED, "Ada Lovelace/helper.py": HELPER, "Ada Lovelace/test_bot.py": TESTS,
        "Ada Lovelace/try_bot.py": (EXAMPLES / "try_bot.py").read_text(), "Ada Lovelace/old.py": python_bot(move="9, 9"),
        "Bo/game.py": 'while True:\n    input("Your move: ")', "Bo/src/player.py": FIRST,
        "Cy/bot.py": HELPER, "Cy/run.py": HELPED.replace("helper", "bot"),
        "Di/bot.py": "def", "Di/any_move.py": FIRST,
        "Ed/report.pdf": "%PDF", "Flo/main.rs": "fn main() {}", "=Gus.zip": zipped({"inner.zip": zipped({"x/bot.py": FIRST})}),
    }, *PATIENT)
    assert scores(rows) == {"Ada Lovelace": AS_FIRST, "Bo": AS_FIRST, "Cy": AS_FIRST, "Di": "0.0", "Ed": "no_bot",
                            "Flo": "no_bot", "'=Gus": AS_FIRST}
    assert rows["Ada Lovelace"]["note"] == "took bot.py, not old.py" and "main.rs" in rows["Flo"]["note"]
    assert "SyntaxError" in feedback("Di") and "has no program" in feedback("Ed")


@pytest.mark.parametrize("files, arguments, names", [
    ({"ada/bot.py": HELPED, "ada/helper.py": HELPER, "ada/tests/test_it.py": TESTS}, ["class/ada"], {"ada"}),
    ({"ada/src/minimax.py": FIRST, "ada/README.md": ""}, ["class/ada"], {"ada"}),
    ({"ada/bot.py": FIRST}, ["class"], {"ada"}),
    ({"ada/hw1/bot.py": FIRST}, ["class/ada"], {"ada"}),
    ({"ada/mine/bot.py": FIRST, "bo/mine/bot.py": FIRST}, ["class/ada", "class/bo"], {"ada", "bo"}),
    ({"ada.zip": zipped({"bot.py": FIRST, "first_try.py": FIRST})}, ["class/ada.zip"], {"ada"}),
    ({"all.zip": zipped({f"{name}/hw.zip": zipped({"bot.py": FIRST}) for name in "xy"})}, ["class/all.zip"], {"x", "y"}),
    ({f"{section}.zip": zipped({f"{section} {n}_{n}_assignsubmission_file/bot.py": FIRST for n in "12"}) for section in "xy"},
     ["class"], {"x 1", "x 2", "y 1", "y 2"}),
    ({"Testa.py": FIRST + "assert 1", "bo/bot_latest.py": FIRST + "assert 1", "max/x.zip": zipped({"bot.py": FIRST}),
      "cy.py": 'ROLE = "max"\n' + FIRST}, ["class"], {"Testa", "bo", "cy", "max"}),
    ({"ada.py": FIRST, "test/bot.py": FIRST, "docs/task.md": ""}, ["class"], {"ada", "test"}),
    ({"ada.zip": zipped({"minimax.py": FIRST})}, ["class/ada.zip"], {"ada"}),
    ({"ada/bot.py": FIRST, "bo/bot.py": FIRST}, ["class/ada/bot.py", "class/bo/bot.py"], {"ada", "bo"}),
    ({"bot.py": FIRST, "ada.py": HELPED, "helper.py": HELPER, "test_ada.py": TESTS}, ["class"], {"ada", "bot"}),
    ({"ada/bot.py": FIRST, "ada/q_1_1000_games.json": "", "ada/q_2_5000_games.json": "", "bo/bot.py": FIRST}, ["class"],
     {"ada", "bo"}),
    ({"ada.py": HELPED.replace("helper", "game.tictactoe"), "game/tictactoe.py": HELPER, "bo.py": FIRST}, ["class"],
     {"ada", "bo"}),
    ({"ada/main.py": SPLIT, "ada/logic.py": LOGIC, "eve.py": FIRST + "import ada.logic"}, ["class"], {"ada", "eve"}),
    ({"one/x_1_assignsubmission_file/bot.py": FIRST, "one/y_2_assignsubmission_file/mine.py": SPLIT,
      "one/y_2_assignsubmission_file/logic.py": LOGIC, "z.py": FIRST}, ["class"], {"x", "y", "z"}),
    ({f"hw{n}-submissions/hw{n}-{name}{n}/bot.py": FIRST for n in "12" for name in "xy"}, ["class"], {"x1", "y1", "x2", "y2"}),
])
def test_whose_bot_it_is(grade, tmp_path, files, arguments, names):
    rows = grade(files, *(tmp_path / argument for argument in arguments[1:]), *PATIENT, submission=arguments[0])
    assert scores(rows) == dict.fromkeys(names, AS_FIRST)


def test_a_minimax_is_preferred_to_a_starter_and_to_a_broken_bot(grade):
    plain = PERFECT.replace('-1 - board.count("*")', "-1").replace("default=", "key=lambda each: each[0], default=")
    rows = grade({"ada/bot.py": plain, "ada/bot.sh": SHELL, "bo/bot.py": plain, "bo/bot.js": "("},
                 "--rubric", "perfect", *PATIENT)
    assert scores(rows) == {"ada": "100.0", "bo": "100.0"}


def test_a_starter_gives_way_to_the_students_own_file_only_if_it_is_unchanged(grade):
    def changed(code):
        return starter("bot.py").replace("return legal[0]", code)
    rows = grade({"ada/bot.py": as_on_windows(starter("bot.py")), "ada/my solution.py": PERFECT,
                  "bo/bot.c": starter("bot.c"), "bo/broken.py": FIRST + "(", "bo/minimax.py": PERFECT,
                  "cy/bot.py": changed("return legal[-1]"), "cy/minimax.py": PERFECT,
                  "di/bot.py": changed("return 1 / 0"), "di/minimax.py": PERFECT,
                  "ed/bot.py": starter("bot.py"), "ed/broken.py": FIRST + "(",
                  "flo/bot.py": changed("return sorted(legal)[0]"), "flo/minimax.py": PERFECT,
                  "gus/bot.py": starter("bot.py").replace("# Your", "legal.sort()\n    # Your"), "gus/minimax.py": PERFECT,
                  "hal/bot.c": starter("bot.c"), "hal/notes.py": "",
                  "ivy/bot.py": starter("bot.py"),
                  "ivy/mine.py": starter("bot.py").replace("= choose_move(", "= max(turn['legal']) or (")},
                 *PATIENT)
    assert scores(rows)["hal"] == AS_FIRST
    assert scores(rows)["flo"] == scores(rows)["gus"] == AS_FIRST and scores(rows)["ivy"] == scores(rows)["cy"]
    assert [scores(rows)[name] for name in ("ada", "bo", "di", "ed")] == ["100.0", "100.0", "0.0", AS_FIRST]
    assert rows["ada"]["note"] == "took my solution.py, not bot.py" and rows["cy"]["note"] == "took bot.py, not minimax.py"


def test_odd_files_cost_only_their_own_student(grade):
    rows = grade({"ada/main.py": "1 / 0", "ada/run": "#!/bin/zsh-9\n", "bo/run": "#!/usr/bin/pyhton\n",
                  "cy/bot.c": starter("bot.c"), "cy/.built": "", "di/bot.c": starter("bot.c"), "di/bot.py": PERFECT}, *PATIENT)
    assert scores(rows) == {"ada": "0.0", "bo": "no_bot", "cy": AS_FIRST, "di": "100.0"}


def test_moodle(grade, tmp_path, feedback):
    long_name = "María José Fernández de la Cruz y Borbón"
    hand_in(tmp_path, {"export.zip": zipped({
        f"{long_name}_11_assignsubmission_file/bot.py": FIRST, "Li Wei_12_assignsubmission_file/bot.py": "def",
        "Li Wei_13_assignsubmission_file/all.zip": zipped({"all/bot.py": HELPED, "all/helper.py": HELPER}),
        "Ed_14_assignsubmission_onlinetext/onlinetext.html": "Sorry"})})
    grade({}, *PATIENT, submission="export.zip")
    assert [(row["name"], row["id"], row["score"]) for row in rows_of(tmp_path / "out/grades.csv")] == [
        ("Ed", "14", "0.0"), ("Li Wei", "12", "0.0"), ("Li Wei", "13", AS_FIRST), (long_name, "11", AS_FIRST)]
    assert AS_FIRST in feedback("Li Wei (13)") and AS_FIRST in feedback(long_name)


def test_canvas(grade):
    rows = grade({"submissions.zip": zipped({"leeada_LATE_7_101_bot-1.py": HELPED, "leeada_LATE_7_102_helper-1.py": HELPER,
                                             "kimbo_8_103_bot.py": FIRST})}, *PATIENT)
    assert {name: (row["id"], row["score"], row["note"]) for name, row in rows.items()} == {
        "leeada": ("7", AS_FIRST, "late"), "kimbo": ("8", AS_FIRST, "")}


def test_each_language_is_built(grade, feedback):
    rows = grade({
        "c/bot.c": '#include "two.h"\nint four(void) { return two() * two(); }\n' + starter("bot.c"),
        "c/inc/two.h": "int two(void);", "c/two.c": "int two(void) { return 2; }", "c/scratch_test.c": "assert(",
        "cpp/bot.cpp": as_on_windows(starter("bot.cpp")).encode("utf-16-le"), "cpp/notes.cpp": "unfinished",
        "java/src/edu/ttt/Bot-final.java": as_on_windows(
            "package edu.ttt;\n/*\n This package plays, in a caf\xe9.\n*/\n" +
            starter("Bot.java").replace("public class", "class Json { char open = '{'; }\npublic class")),
        "sharp.cs": starter("Bot.cs"), "unbuilt/bot.c": "int main(void) { return missing; }",
    }, *PATIENT)
    assert scores(rows) == {**dict.fromkeys(("c", "cpp", "java", "sharp"), AS_FIRST), "unbuilt": "did_not_build"}
    assert rows["unbuilt"]["score"] == "0.0" and "return missing;" in feedback("unbuilt")


@pytest.mark.parametrize("compiler, complaint", [(None, "needs javac, which isn't installed"),
                                                 ("#!/bin/sh\nexit 3", "can't build even an empty program")])
def test_a_missing_or_broken_compiler_is_no_students_zero(grade, tmp_path, compiler, complaint):
    programs = hand_in(tmp_path / "programs", {"javac": compiler} if compiler else {})
    for file in programs.iterdir():
        file.chmod(0o755)
    os.symlink(shutil.which("bwrap"), programs / "bwrap")
    assert complaint in grade({"ada/Bot.java": starter("Bot.java")}, status=1, PATH=str(programs))
    assert not (tmp_path / "out").exists()
