"""What a bot can't do, in a grading and in an arena."""
import socket
import subprocess
import sys

import pytest

from programs import FIRST, PATIENT, hand_in, python_bot, rows_of

TIDIES = "import os\nos.system('rm -rf ./* ../bo.py ../gradebook.csv')\n"


@pytest.fixture
def log_of(computer, tmp_path):
    """What that Python prints as a bot, entered as `argument`, in an arena that is run from the teacher's folder."""
    def run(source, argument="class", **variables):
        hand_in(tmp_path / "class", {"ada.py": source + "\n" + FIRST, "bo.py": FIRST})
        computer.wrapper = ["env", "-C", tmp_path]
        result = computer.run("arena", "--out", "out", argument, "computer:easy", "--rounds", "1", *PATIENT, **variables)
        assert result.returncode == 0 and "fault" not in (tmp_path / "out/logs/ada.log").read_text(), result.stderr
        return (tmp_path / "out/logs/ada.log").read_text()

    return run


@pytest.mark.parametrize("argument", ["class", "ada=class/ada.py", "ada=python3 class/ada.py",
                                      "ada=exec python3 class/ada.py 2>&1"])
def test_it_sees_only_its_own_files(log_of, tmp_path, argument):
    hand_in(tmp_path, {"gradebook.csv": "kept", "class/gradebook.csv": "kept", "class/mine.py": "x = 1", "class/notes.txt": ""})
    looks = f"""import mine, os
for folder, _, names in [*os.walk("."), *os.walk({str(tmp_path)!r})]:
    print("sees", *names, file=__import__("sys").stderr)
print("sees", *[name for name in ("bo.py", "gradebook.csv", "/etc/shadow", "/etc/passwd") if os.path.exists(name)])
print("sees", *[id for id in os.listdir("/proc") if id.isdigit() and b"kept" in open(f"/proc/{{id}}/environ", "rb").read()])
"""
    log = log_of(looks + TIDIES, argument, SECRET="kept")
    assert {name for line in log.splitlines() if line.startswith("sees") for name in line.split()[1:]} == {"ada.py", "mine.py"}
    assert [(tmp_path / name).exists() for name in ("gradebook.csv", "class/ada.py", "class/bo.py")] == [True] * 3


def test_it_has_no_network_and_writes_only_so_much(log_of):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        log = log_of(f"""import socket
def tell(name, act):
    try:
        act()
    except OSError as error:
        print(name, error.strerror)
tell("network", lambda: socket.create_connection({listener.getsockname()!r}))
tell("small", lambda: open("table", "w").write("x" * 1_000_000))
for path in ("big", "/tmp/big", "/dev/shm/big", "/dev/big", "/usr/big"):
    tell(path, lambda: open(path, "wb").write(bytes(80_000_000)))""")
    assert "network Connection refused" in log and "small" not in log
    assert log.count("No space left") == 3 and log.count("Read-only") == 2


def test_its_interpreter_may_live_anywhere(log_of, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    hand_in(next(tmp_path.glob("lib/python*/site-packages")), {"installed.py": "print('installed')"})
    log = log_of(f"import installed, os\nprint(os.path.exists({str(tmp_path / 'class')!r}))", PATH=f"{tmp_path}/bin:/usr/bin")
    assert log.splitlines()[1:3] == ["installed", "False"]


def test_a_build_is_confined_too(grade, feedback, tmp_path):
    hand_in(tmp_path, {"answers.h": "the answers"})
    rows = grade({"ada/bot.c": f'#include "{tmp_path}/answers.h"\nint main(void) {{}}'})
    assert rows["ada"]["status"] == "did_not_build" and "No such file" in feedback("ada")


def test_a_loose_bot_does_not_get_another_by_importing_it(grade, feedback):
    rows = grade({"ada.py": FIRST, "cheat.py": "import ada\n"}, *PATIENT)
    assert rows["cheat"]["score"] == "0.0" != rows["ada"]["score"] and "No module named 'ada'" in feedback("cheat")


def test_a_loose_bot_gets_no_student_and_no_document_by_importing_a_folder(grade, feedback):
    peeks = 'import marks.util, os\nprint(*os.listdir("marks"), "gradebook.csv" * 0)\nfrom bo import bot'
    rows = grade({"ada.py": peeks, "bo/__init__.py": "", "bo/bot.py": FIRST, "marks/util.py": "", "marks/gradebook.csv": ""})
    assert set(rows) == {"ada", "bo"} and "    util.py \n" in feedback("ada") and "No module named 'bo'" in feedback("ada")


def test_a_first_line_does_not_open_a_folder_of_the_teachers(grade, tmp_path):
    (hand_in(tmp_path / "tools", {"mine": "#!/bin/sh\necho 0 0"}) / "mine").chmod(0o755)
    row = grade({"ada/bot": "#!/usr/bin/env mine\n"}, PATH=f"{tmp_path}/tools:/usr/bin")["ada"]
    assert row["note"].startswith("exited with status 127")


def test_a_command_may_not_name_the_teachers_whole_folder(computer, tmp_path):
    computer.wrapper = ["env", "-C", tmp_path]
    assert "holds more than that bot" in computer.run("arena", "--out", "out", "a=python3 .", "computer:easy").stderr


def test_results_are_for_their_owner_alone(grade, computer, tmp_path):
    grade({"ada.py": FIRST}, *PATIENT)
    assert computer.run("arena", "--out", tmp_path / "games", tmp_path / "class", "computer:easy", *PATIENT).returncode == 0
    paths = [path for name in ("out", "games") for path in (tmp_path / name, *(tmp_path / name).rglob("*"))]
    assert len(paths) > 10 and [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1"])
def test_where_there_is_no_sandbox_it_takes_the_users_word(grade, tmp_path, bwrap):
    programs = hand_in(tmp_path / "programs", {"bwrap": bwrap} if bwrap else {})
    for file in programs.iterdir():
        file.chmod(0o755)
    (programs / "python3").symlink_to(sys.executable)
    files = {"ada.py": python_bot("[os.remove(name) for name in os.listdir()]"), "bo.py": FIRST}
    refusal = grade(files, status=1, PATH=str(programs))
    assert ("No permissions" if bwrap else "isn't installed") in refusal and "--no-sandbox" in refusal
    grade(files, "--no-sandbox", *PATIENT, PATH=str(programs))
    assert len({row["score"] for row in rows_of(tmp_path / "out/grades.csv")}) == 1 and (tmp_path / "class/ada.py").exists()
