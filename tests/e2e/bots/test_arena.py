"""A teacher grades a class."""
import json
import signal
import subprocess

import pytest

from console import environment
from programs import (EXAMPLES, FIRST, LAST, PATIENT, PERFECT, SHELL, as_on_windows, hand_in, processes_of, python_bot,
                      rows_of, standings)
from server import BIN, PATIENCE, run_server, wait_until
from wire import Bot


def test_the_files_agree_with_each_other_and_with_the_rules(arena, out):
    result = arena({"first.py": FIRST, "last.py": LAST}, EXAMPLES / "any_move.py", "computer:hard", "--rounds", "4", *PATIENT)
    table, games = standings(out), rows_of(out / "games.csv")
    assert list(table["first"]) == "rank,name,points,wins,losses,ties,faults,elo,elo_margin".split(",")
    assert list(games[0]) == "match,round,first,second,winner,reason,note,moves".split(",")
    assert len(games) == 6 * 4 and table["Computer (hard)"]["losses"] == "0"
    for row in rows_of(out / "crosstable.csv"):
        name = row.pop("name")
        own = [game for game in games if name in (game["first"], game["second"])]
        wins, ties = (sum(game["winner"] == winner for game in own) for winner in (name, ""))
        assert [int(table[name][key]) for key in ("wins", "ties", "losses", "faults")] == [wins, ties, 12 - wins - ties, 0]
        assert float(table[name]["points"]) == wins + ties / 2 == sum(float(points or 0) for points in row.values())
        assert sum(game["first"] == name for game in own) == 6 and name in result.stdout
    game = next(game for game in games if (game["first"], game["second"]) == ("first", "last"))
    assert (game["moves"], game["winner"], game["reason"]) == ("0,0 2,2 0,1 2,1 0,2", "first", "line")


@pytest.mark.parametrize("variant", ["ultimate", "misere", "vanishing", "exact", "majority"])
def test_the_examples_play_every_variant(computer, out, variant):
    result = computer.run("arena", "--out", out, "--variant", variant, "--rounds", "2", *PATIENT, EXAMPLES / "any_move.py",
                          BIN.parent / "examples/first_move")
    assert result.returncode == 0, result.stderr
    assert {name: row["faults"] for name, row in standings(out).items()} == {"any_move": "0", "first_move": "0"}


def test_a_hosts_settings_do_not_reach_the_private_server(computer, out):
    result = computer.run("arena", "--out", out, "--rounds", "1", *PATIENT, EXAMPLES / "any_move.py", "computer:easy",
                          TTT_INVITE="red fox", TTT_CONFIG="/nowhere")
    assert result.returncode == 0, result.stderr


def test_files_as_students_hand_them_in(arena, out):
    result = arena({
        "Zoë van Dijk.py": as_on_windows(python_bot('print("thinking about", 1, 2); print("\\x1b[2J", file=sys.stderr)')),
        "random.py": (EXAMPLES / "any_move.py").read_text(),
        "shell.sh": as_on_windows("#!/bin/bash\n" + SHELL),
        "compiled": (BIN.parent / "examples/first_move").read_bytes(),
        "once.py": 'import json\nprint(*json.loads(input())["legal"][0], end="")',
        "-=sum(A1).py": "import helpers\n" + python_bot(move="*helpers.choose(turn)"),
        "helpers.py": 'def choose(turn):\n    return turn["legal"][int(open("index.txt").read())]',
        "index.txt": "0", "notes.txt": "Sorry that it is late.", ".DS_Store": b"\0",
        "Wolfeschlegelsteinhausen Senior/bot.c": (EXAMPLES / "starters/bot.c").read_text(), "unbuilt.c": "int main( {",
    }, "--rounds", "2", *PATIENT)
    table = standings(out)
    assert table.pop("unbuilt")["points"] == "0" and "error" in (out / "logs/unbuilt.log").read_text()
    assert len(table) == 7
    assert {"Zoë van Dijk", "random", "shell", "compiled", "once", "Wolfeschlegelsteinhausen Senior"} < set(table)
    assert {row["faults"] for row in table.values()} == {"0"}
    for reason in ("helpers.py, which is a helper", "notes.txt, which is no program"):
        assert reason in result.stderr
    log = (out / "logs/Zoë van Dijk.log").read_text()
    assert "thinking about 1 2" in log and "[2J" in log and "\x1b" not in log
    for file in out.glob("*.csv"):
        assert not [cell for row in rows_of(file) for cell in (*row, *row.values()) if cell.startswith(tuple("=+-@"))]


def test_a_move_may_follow_a_byte_order_mark(arena, out):
    source = 'import json, sys\nfor line in sys.stdin:\n    print("\\ufeff%d %d" % tuple(json.loads(line)["legal"][0]))\n'
    arena({"marked.py": source}, "computer:easy", "--rounds", "2", *PATIENT)
    assert standings(out)["marked"]["faults"] == "0"


def test_javascript_saved_on_windows(arena, out):
    source = ('#!/usr/bin/env node\nrequire("readline").createInterface({input: process.stdin})\n'
              '  .on("line", line => console.log(JSON.parse(line).legal[0].join(" ")));\n')
    arena({"node.js": as_on_windows(source)}, "computer:easy", "--rounds", "2", *PATIENT)
    assert standings(out)["node"]["faults"] == "0"


LEAVES_A_CHILD = 'subprocess.run("setsid sleep 1000 &", shell=True)'


@pytest.mark.parametrize("source, note, move_ms", [
    ("raise SystemExit(1)", "exited with status 1", 30000),
    (python_bot("os.abort()"), "was killed by signal 6 (SIGABRT", 30000),
    (python_bot(LEAVES_A_CHILD + "; sys.exit()"), "exited with status 0, and printed no move", 30000),
    (python_bot(move="7, 7"), "played 7 7, which is off the board", 30000),
    (python_bot(move='"9" * 20, -1'), "played 99999999999999999999 -1, which is off the board", 30000),
    (python_bot(move="1, 1"), "played 1 1, which is taken", 30000),
    (python_bot('while True: print("x" * 100000, end="")'), "printed more than 64 MiB", 30000),
    (python_bot('kept = b"x" * 200_000_000; time.sleep(1000)'), "used more than 100 MiB of memory", 30000),
    (python_bot('os.write(os.memfd_create(""), bytes(60_000_000)); os.write(os.memfd_create(""), bytes(60_000_000)); '
                "time.sleep(1000)"), "used more than 100 MiB of memory", 30000),
    (python_bot("while True: pass"), "ran out of time", 200),
    ("import time\ntime.sleep(1000)", "never read its input", 200),
    ("import json, sys\njson.load(sys.stdin)", "does it read just one line", 200),
    (python_bot(move="(1, 1)"), 'its last line, "(1, 1)", is no move', 200),
])
def test_a_fault_loses_each_round_and_is_named(arena, computer, out, source, note, move_ms):
    result = arena({"broken.py": source}, "computer:hard", "--rounds", "2", "--move-ms", str(move_ms), "--memory-mib", "100")
    table, games = standings(out), rows_of(out / "games.csv")
    assert (table["broken"]["faults"], table["broken"]["points"], table["Computer (hard)"]["points"]) == ("2", "0", "2")
    assert [(game["winner"], note in game["note"]) for game in games] == [("Computer (hard)", True)] * 2, games
    assert note in result.stdout and (out / "logs/broken.log").stat().st_size < 1_100_000
    assert note in computer.run("replay", "--results", out, "--match", games[1]["match"], "--round", "2").stdout


def test_two_broken_bots_both_lose(arena, out):
    result = arena({"one.py": "1 / 0", "two.py": "syntax error", "sound.py": python_bot(LEAVES_A_CHILD)}, "--rounds", "4",
                   *PATIENT)
    assert {name: row["points"] for name, row in standings(out).items()} == {"sound": "8", "one": "0", "two": "0"}
    assert [standings(out)[name][key] for name in ("one", "two") for key in ("losses", "faults", "ties")] == ["8", "8", "0"] * 2
    assert "one: exited with status 1 (8 rounds)" in result.stdout
    assert "ZeroDivisionError" in (out / "logs/one.log").read_text()


def test_a_bot_that_hangs_is_not_waited_for_in_every_round(arena, out):
    arena({"hangs.py": python_bot('print("asked"); time.sleep(1000)')}, "computer:easy", "computer:medium", "--move-ms", "50")
    assert standings(out)["hangs"]["faults"] == "20"
    assert (out / "logs/hangs.log").read_text().count("took more than") == 3


def test_a_bot_that_hangs_only_when_it_begins_plays_its_other_rounds(arena, out):
    arena({"slow.py": python_bot('time.sleep(1000 * (turn["last"] is not None and turn["you"] == "X"))'),
           "crash.py": python_bot('assert turn["you"] == "O" or turn["last"] is None')}, "--move-ms", "100")
    assert [row["points"] for row in standings(out).values()] == ["5", "5"]


def test_whoever_began_the_round_is_x(arena, out):
    arena({"counts.py": PERFECT}, "computer:hard", *PATIENT)
    assert standings(out)["counts"]["ties"] == "10"


def test_a_repeated_game_is_no_new_evidence(arena, computer, tmp_path, out):
    arena({"a.py": PERFECT, "b.py": PERFECT}, "--rounds", "2", *PATIENT)
    assert computer.run("arena", "--out", tmp_path / "more", tmp_path / "class", "--rounds", "20", *PATIENT).returncode == 0
    assert standings(out)["a"]["elo_margin"] == standings(tmp_path / "more")["a"]["elo_margin"]


@pytest.mark.parametrize("pause", [0, 0.01])
def test_a_move_that_is_printed_twice_is_made_once(arena, out, pause):
    arena({"twice.py": python_bot(f'print(*turn["legal"][0]); time.sleep({pause})')}, "computer:easy", *PATIENT)
    assert standings(out)["twice"]["faults"] == "0"


def test_a_move_that_a_timer_prints_again_is_made_once(arena, out):
    arena({"twice.js": 'require("readline").createInterface({input: process.stdin}).on("line", line => {\n'
                       '  const move = JSON.parse(line).legal[0].join(" ");\n'
                       '  console.log(move); setTimeout(() => console.log(move), 2); });'}, "computer:easy", *PATIENT)
    assert standings(out)["twice"]["faults"] == "0"


def test_memory_that_is_shared_counts_once(arena, out):
    forks = 'import multiprocessing\ntable = b"x" * 60_000_000\npool = multiprocessing.Pool(4)\n'
    arena({"pool.py": forks + python_bot("pool.map(abs, range(8))")}, "computer:easy", "--rounds", "2", "--memory-mib", "150",
          *PATIENT)
    assert standings(out)["pool"]["faults"] == "0"


def test_a_crash_after_a_round_is_won_costs_no_later_round(arena, out):
    arena({"a.py": python_bot() + '    assert turn["legal"][0] != [0, 2]\n', "b.py": LAST}, "--rounds", "2", *PATIENT)
    assert [game["reason"] for game in rows_of(out / "games.csv")] == ["line", "line"]


def test_a_bot_with_its_own_folder_may_hide_a_module(arena, tmp_path, out):
    own = hand_in(tmp_path / "own", {"main.py": "from queue import mine\n" + FIRST, "queue.py": "mine = 1"})
    arena({"a.py": "from queue import Queue\n" + FIRST, "queue.py": LAST}, f"Bo={own / 'main.py'}", "--rounds", "2", *PATIENT)
    assert [row["faults"] for row in standings(out).values()] == ["0"] * 3


def test_old_results_are_not_passed_off_for_a_changed_helper_or_command(arena, tmp_path):
    script = hand_in(tmp_path / "own", {"b.sh": SHELL}) / "b.sh"
    arguments = (f"b=bash {script}", "--rounds", "2", *PATIENT)
    arena({"a.py": "import util\n" + FIRST, "util.py": "x = 1"}, *arguments)
    script.write_text("exit 1")
    assert "b has changed" in arena({}, *arguments).stderr
    assert "a has changed" in arena({"util.py": "x = 2"}, *arguments).stderr


@pytest.mark.parametrize("argument, changed", [("Hal={}/bot.py", "helper.py"), ("Hal=python3 {}/bot.py", "helper.py"),
                                               ("Hal=python3 {}", "deep/data.bin"), ("{}", "deep/data.bin")])
def test_a_bot_is_known_by_all_its_files(arena, tmp_path, out, argument, changed):
    files = {"bot.py": "import helper\n" + FIRST, "__main__.py": "import bot", "helper.py": "", "deep/data.bin": ""}
    arguments = (argument.format(hand_in(tmp_path / "Hal", files)), "--rounds", "2", *PATIENT)
    arena({"a.py": FIRST}, *arguments)
    assert standings(out)["Hal"]["faults"] == "0" and "already been played" in arena({}, *arguments).stderr
    (tmp_path / "Hal" / changed).rename(tmp_path / "Hal/renamed")
    assert "Hal has changed" in arena({}, *arguments).stderr
    (tmp_path / "Hal/renamed").unlink()
    hand_in(tmp_path / "Hal", {changed: "x = 1"})
    assert "Hal has changed" in arena({}, *arguments).stderr


def test_a_bot_that_is_not_to_move_does_not_run(arena, tmp_path, out):
    pid = repr(str(tmp_path / "other.pid"))
    # A process that has been told to stop shows as R until it is next given a core.
    looks_at_the_other = (f'other = open({pid}).read() if "O" in "".join(turn["board"]) else None; '
                          'states = iter(lambda: open(f"/proc/{other}/stat").read().split()[2], None); '
                          'print("state", other and next(state for state in states if state != "R"))')
    arena({"a.py": python_bot(looks_at_the_other), "b.py": python_bot(f'open({pid}, "w").write(str(os.getpid()))')},
          "--rounds", "2", "--no-sandbox", *PATIENT)
    states = {line.split()[1] for line in (out / "logs/a.log").read_text().splitlines() if line.startswith("state")}
    assert states - {"None"} == {"T"}


@pytest.mark.parametrize("files, arguments, complaint", [
    ({"ada.py": FIRST, "Ada.sh": SHELL}, [], "would both be called"),
    ({"ada.py": FIRST, "bo": "#!/usr/bin/env no-such-language\n"}, [], "needs no-such-language, which isn't installed"),
    ({"ada.py": FIRST}, [], "needs two bots"),
    ({"notes.txt": ""}, [], "there is no bot in"),
    ({"ada.py": FIRST}, ["absent.py"], "there is no file absent.py"),
    ({"ada.py": FIRST}, ["bo=no-such-program -x"], "no-such-program is not a program"),
    ({"ada.py": FIRST}, ["computer:best"], "easy, medium or hard"),
    ({"ada.py": FIRST}, [f"gomocup:{BIN / 'pbrain-ttt'}"], "only five in a row"),
    ({"ada.py": FIRST, "bo.py": LAST}, ["computer:easy", "--rounds", "100"], "More are for comparing two"),
    ({"ada.py": FIRST, "bo.py": LAST}, ["--format", "swiss", "--watch"], "--watch is for a round robin"),
    ({"ada.py": FIRST}, ["absent", "--watch"], "there is no file absent"),
    ({"ada.py": FIRST}, ["codingame:bo=true", "--size", "4"], "plays only 3x3"),
    ({"ada.py": FIRST}, ["codingame:bo=true", "--openings", "random"], "begins from the empty board"),
    ({"ada.py": FIRST}, ["computer:easy", "--wrap", "false"], "--wrap can't run"),
])
def test_what_cannot_be_played_is_refused_before_any_game(arena, out, files, arguments, complaint):
    assert complaint in arena(files, *arguments, status=1).stderr
    assert not out.exists()


def test_a_wrapper_gets_each_command_as_words(arena, out):
    arena({"it's $(me).py": python_bot('print(os.environ["WRAPPED"])')}, "computer:easy", "--rounds", "2", *PATIENT,
          "--wrap", 'env WRAPPED="in $((1 + 1)) layers"')
    (log,) = (out / "logs").iterdir()
    assert "in 2 layers" in log.read_text() and "fault" not in log.read_text()


def test_a_bot_is_run_by_its_real_path_which_a_sandbox_shows(arena, tmp_path, out):
    (tmp_path / "class").symlink_to(hand_in(tmp_path / "real", {}))
    arena({"a.py": "import os\nassert os.path.dirname(__file__) == os.getcwd()\n" + FIRST}, "computer:easy", *PATIENT)
    assert standings(out)["a"]["faults"] == "0"


def test_each_opening_is_given_to_both_sides(arena, tmp_path, out):
    (tmp_path / "openings.txt").write_text(as_on_windows("# two\n2,2 1,1\n\n1,3\n"))
    arena({"a.py": FIRST, "b.py": LAST}, "--openings", tmp_path / "openings.txt", "--rounds", "4", *PATIENT)
    games = rows_of(out / "games.csv")
    assert [game["moves"][:3] for game in games] == ["1,1", "1,1", "0,2", "0,2"]
    assert {games[0]["first"], games[1]["first"]} == {games[2]["first"], games[3]["first"]} == {"a", "b"}


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_arena_leaves_nothing_running_and_goes_on(arena, computer, tmp_path, out, how):
    stalls = python_bot(f'if turn["round"] == 3 and os.environ["HOME"].endswith("first run"): {LEAVES_A_CHILD}; '
                        'print("stalled"); time.sleep(1000)\n    print("turn", turn["round"], turn["board"])')
    home = hand_in(tmp_path / "first run", {})
    folder = hand_in(tmp_path / "class", {"a.py": stalls, "b.py": LAST, "c.py": FIRST})
    process = subprocess.Popen([BIN / "ttt-client", "arena", "--out", out, folder, "--rounds", "4", *PATIENT],
                               env={**environment(computer.home), "HOME": str(home), "TMPDIR": str(home)})
    wait_until(lambda: (out / "logs/a.log").exists() and "stalled" in (out / "logs/a.log").read_text())
    assert "another arena or grading is using" in computer.run("arena", "--out", out, folder, "--rounds", "4", *PATIENT).stderr
    process.send_signal(how)
    assert process.wait(PATIENCE) == (1 if how == signal.SIGINT else -how)
    wait_until(lambda: not processes_of(computer.home) and not processes_of(home))

    assert "--rounds has changed" in arena({}, "--rounds", "6", *PATIENT, status=1).stderr
    assert "Going on" in arena({}, "--rounds", "4", *PATIENT).stderr
    games = rows_of(out / "games.csv")
    assert len(games) == 12 and {game["note"] for game in games} == {""}
    assert (out / "logs/a.log").read_text().count("turn 1 ['***', '***', '***']") <= 2
    assert "already been played" in arena({}, "--rounds", "4", *PATIENT).stderr
    assert rows_of(out / "games.csv") == games
    plan = json.loads((out / "arena.json").read_text())
    (out / "arena.json").write_text(json.dumps({**plan, "events": [{"tournament": "ZZZZZZ", "bots": []}]}))
    assert f"no tournament ZZZZZZ, which {out}/arena.json names" in arena({}, "--rounds", "4", *PATIENT, status=1).stderr

    (out / "arena.json").unlink()
    assert "holds results, but no arena.json" in arena({}, "--rounds", "4", *PATIENT, status=1).stderr
    assert rows_of(out / "games.csv") == games


def test_on_a_shared_server_it_takes_no_name_and_stays_out_of_the_stats(arena, computer, server, out):
    Bot(server, "Ada in arena")
    result = arena({"Ada.py": FIRST, "Bo.py": LAST}, "computer:1", "computer:2", "--server", server.address, "--rounds", "2",
                   *PATIENT)
    assert set(standings(out)) > {"Ada", "Bo"} and not (out / "server.db").exists()
    projector = result.stderr.split("On the projector: ttt-client ")[1].splitlines()[0].split()
    assert "Ada in arena 2" in computer.run(*projector[:-1]).stdout
    stats = Bot(server, "Ada").ask("stats")
    assert (stats["games"], stats["players"], Bot(server, "Bo").ask("leaderboard")["players"]) == (0, [], [])
    assert run_server("check", "--db", server.db).returncode == 0


@pytest.mark.parametrize("shape", ["swiss", "knockout"])
def test_other_formats(arena, out, shape):
    result = arena({"a.py": FIRST, "b.py": "1 / 0", "c.py": "1 / 0"}, "--format", shape, "--rounds", "2", *PATIENT)
    assert standings(out)["a"]["rank"] == "1" and "2 of its points from byes" in result.stdout
    assert "already been played" in arena({}, "--format", shape, "--rounds", "2", *PATIENT).stderr
    assert "the bot b has changed" in arena({"b.py": LAST}, "--format", shape, "--rounds", "2", *PATIENT, status=1).stderr
