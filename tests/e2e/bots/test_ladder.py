"""A ladder that stands all term, and a student who compares two bots."""
import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from console import environment
from programs import (CODINGAME, EXAMPLES, FIRST, LAST, PATIENT, PERFECT, SHELL, hand_in, processes_of, python_bot,
                      rows_of, standings)
from server import BIN, PATIENCE, wait_until
from wire import Bot

MIDDLE = python_bot(move='*turn["legal"][len(turn["legal"]) // 2]')
CLASS = {"ada.py": FIRST, "bo.py": LAST, "cy.py": MIDDLE, "di/bot.py": "import util\n" + FIRST, "di/util.py": ""}
SHORT = ("--rounds", "2", *PATIENT)


def matches(out):
    return {game["match"]: {game["first"], game["second"]} for game in rows_of(out / "games.csv")}


def played_anew(before, out):
    return sorted(sorted(pair) for match, pair in matches(out).items() if match not in before)


def test_only_what_a_change_affects_is_played_and_the_table_is_that_of_a_new_arena(arena, computer, tmp_path, out):
    arena(CLASS, "computer:hard", *SHORT)
    before = matches(out)
    result = arena({"di/bot.py": PERFECT}, "computer:hard", *SHORT)
    assert "di has changed: 4 of 10 matches to play" in result.stderr and re.search(r"di is up from \d to 1", result.stdout)
    assert played_anew(before, out) == [["Computer (hard)", "di"], ["ada", "di"], ["bo", "di"], ["cy", "di"]]

    before = matches(out)
    (tmp_path / "class/bo.py").rename(tmp_path / "bo.py")
    result = arena({"eve.py": LAST, "fay.py": "1 / 0"}, *SHORT)
    assert "eve, fay are new; Computer (hard), bo are missing: 7 of 10" in result.stderr and "bo has left" in result.stdout
    assert len(played_anew(before, out)) == 7 and set(standings(out)) == {"ada", "cy", "di", "eve", "fay"}

    (tmp_path / "bo.py").rename(tmp_path / "class/bo.py")
    assert "bo is back: 2 of 15 matches" in arena({}, *SHORT).stderr
    assert computer.run("arena", "--out", tmp_path / "new", tmp_path / "class", *SHORT).returncode == 0
    for table in ("standings.csv", "crosstable.csv"):
        assert (out / table).read_text() == (tmp_path / "new" / table).read_text()
    assert computer.run("replay", "--results", out, "--match", next(iter(before))).returncode == 0


def test_the_ladder_ranks_as_the_server_does(arena, computer, server, out):
    result = arena({**CLASS, "eve.py": "1 / 0", "fay.py": "1 / 0"}, "--server", server.address, "--rounds", "3", *PATIENT)
    code = result.stderr.split("--code ")[1].split()[0]
    on_server = json.loads(computer.run("tournament", server.address, "--code", code, "--json").stdout)["standings"]
    assert [(row["name"] + " in arena", int(row["rank"]), float(row["points"])) for row in standings(out).values()] == [
        (row["name"], row["rank"], row["points"]) for row in on_server]
    before = matches(out)
    arena({"ada.py": PERFECT, "gus.py": LAST}, "--server", server.address, "--rounds", "3", *PATIENT)
    assert len(played_anew(before, out)) == 11


def test_a_resubmission_begins_a_new_log(arena, out):
    arena({"ada.py": python_bot('print("old")'), "bo.py": python_bot('print("same")'), "cy.c": "int main( {"}, *SHORT)
    errors = (out / "logs/cy.log").read_text().count("error")
    arena({"ada.py": python_bot('print("new")')}, *SHORT)
    assert "old" not in (out / "logs/ada.log").read_text() and "new" in (out / "logs/ada.log").read_text()
    assert "against cy" in (out / "logs/bo.log").read_text() and (out / "logs/cy.log").read_text().count("error") == errors


@pytest.mark.parametrize("slow_bot, prefix", [(python_bot("STALL"), ""),
                                              (CODINGAME.replace("    taken |=", "    STALL\n    taken |="), "codingame:")])
@pytest.mark.parametrize("change", [{}, {"ada.py": MIDDLE}])
def test_a_killed_ladder_goes_on_whatever_has_changed(arena, computer, tmp_path, out, slow_bot, prefix, change):
    is_late = 'len(taken) > 2' if prefix else '"O" in str(turn["board"])'
    stall = f'if {is_late} and os.environ["HOME"].endswith("first run"): print("stalled"); time.sleep(1000)'
    slow = prefix + str(hand_in(tmp_path, {"slow.py": "import os, time\n" + slow_bot.replace("STALL", stall)}) / "slow.py")
    home = hand_in(tmp_path / "first run", {})
    process = subprocess.Popen([BIN / "ttt-client", "arena", "--out", out, hand_in(tmp_path / "class", CLASS), slow, *SHORT],
                               env={**environment(computer.home), "HOME": str(home), "TMPDIR": str(home)})
    wait_until(lambda: (out / "logs/slow.log").exists() and "stalled" in (out / "logs/slow.log").read_text())
    process.kill()
    process.wait(PATIENCE)
    wait_until(lambda: not processes_of(home))
    arena(change, slow, *SHORT)
    assert computer.run("arena", "--out", tmp_path / "new", tmp_path / "class", slow, *SHORT).returncode == 0
    assert standings(out) == standings(tmp_path / "new") and len(rows_of(out / "games.csv")) == 20


def test_a_released_folder_replays_and_becomes_a_ladder(arena, computer, out):
    shutil.copytree(Path(__file__).parents[2] / "released/arena-1", out)
    for path in [out, *out.rglob("*")]:
        path.chmod(0o700)
    before, table = matches(out), standings(out)
    assert computer.run("replay", "--results", out, "--match", next(iter(before))).returncode == 0
    assert "already been played" in arena({"ada.py": FIRST, "bo.py": LAST, "cy.py": MIDDLE}, *SHORT).stderr
    assert (matches(out), standings(out)) == (before, table)
    assert "cy is up" in arena({"cy.py": PERFECT}, *SHORT).stdout
    assert played_anew(before, out) == [["ada", "cy"], ["bo", "cy"]]


def test_watching_plays_each_change_and_outlasts_a_bad_one(computer, tmp_path, out):
    folder = hand_in(tmp_path / "class", {})
    loose = hand_in(tmp_path / "own", {"mine.py": "import util\n" + FIRST, "util.py": ""}) / "mine.py"
    with open(tmp_path / "said", "w") as said:
        process = subprocess.Popen([BIN / "ttt-client", "arena", "--out", out, "--watch", folder, loose, *SHORT],
                                   env={**environment(computer.home), "HOME": str(computer.home)}, stdout=said, stderr=said)

    def after(change, expected):
        seen = len((tmp_path / "said").read_text())
        change()
        wait_until(lambda: re.search(expected, (tmp_path / "said").read_text()[seen:], re.DOTALL))

    try:
        wait_until(lambda: "Waiting for a change: there is no bot" in (tmp_path / "said").read_text())
        after(lambda: hand_in(folder, {"ada.py": FIRST, "bo.py": LAST}), "Since yesterday.*bo")
        after(lambda: hand_in(folder, {"Ada.sh": "#!/bin/sh\n"}), "Waiting for a change: .* would both be called")
        after(lambda: (folder / "Ada.sh").unlink(), "Since yesterday")
        after(lambda: hand_in(folder, {"cy.py": PERFECT}), r"cy is new: 3 of 6.*1  cy [^\n]* new\n")
        after(lambda: hand_in(tmp_path / "own", {"util.py": "1 / 0"}), r"mine has changed.*4  mine [^\n]* down \d, -\d+ Elo")
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
    finally:
        process.kill()
    assert processes_of(computer.home) == [] and standings(out)["mine"]["faults"] == "6"


def test_the_projector_compares_with_the_table_of_a_day_ago(arena, new_pane, tmp_path, out):
    arena(CLASS, *SHORT)
    plan = json.loads((out / "arena.json").read_text())
    plan["rankings"][0]["at"] -= 3 * 86400
    (out / "arena.json").write_text(json.dumps(plan))
    arena({"di/bot.py": PERFECT}, *SHORT)
    plan = json.loads((out / "arena.json").read_text())
    plan["rankings"][1]["at"] -= 2 * 86400
    (out / "arena.json").write_text(json.dumps(plan))
    screen = new_pane().start("arena", "--out", str(out), "--watch", str(tmp_path / "class"), *SHORT)
    screen.see("^Bot ladder on 3x3", "Since yesterday", r"^ +1  di [ \d.]+$")
    hand_in(tmp_path / "class", {"di/bot.py": "1 / 0"})
    screen.see(r"^ +4  di .* down 3, -\d+ Elo$", "di is down from 1 to 4", "di: exited with status 1")


def test_random_openings_follow_from_the_seed_and_are_the_same_for_every_pair(arena, computer, tmp_path, out):
    def games(folder):
        return {(game["round"], game["moves"][:11]) for game in rows_of(folder / "games.csv")}

    arguments = ("--variant", "ultimate", "--openings", "random", "--rounds", "4", *PATIENT)
    arena({"ada.py": FIRST, "bo.py": LAST, "cy.py": MIDDLE}, *arguments)
    arena({"cy.py": FIRST}, *arguments)
    assert len(games(out)) == 4 and len({moves for _, moves in games(out)}) == 2
    assert computer.run("arena", "--out", tmp_path / "other", tmp_path / "class", *arguments, "--seed", "2").returncode == 0
    assert not games(out) & games(tmp_path / "other")
    assert "--seed is new" in arena({}, *arguments, "--seed", "2", status=1).stderr


def test_two_bots_play_on_until_it_is_clear_which_is_stronger(arena, out):
    result = arena({"v1.py": FIRST, "v2.py": PERFECT}, *PATIENT)
    rounds = re.search(r"to tell; about \d+ more games would do\.\nWith --rounds (\d+) ", result.stdout)[1]
    first = rows_of(out / "games.csv")
    assert len(first) == 10
    result = arena({}, "--rounds", rounds, *PATIENT)
    games = rows_of(out / "games.csv")
    assert re.search(r"v2 is stronger, by \d+ ± \d+ Elo", result.stdout) and games[:10] == first and len(games) < 99
    for one, other in zip(games[10::2], games[11::2]):
        assert one["moves"][:3] == other["moves"][:3] and one["first"] == other["second"]
    assert "v2 is stronger" in arena({}, "--rounds", rounds, *PATIENT).stdout and rows_of(out / "games.csv") == games


def test_two_bots_keep_their_games_when_they_play_on_into_random_openings(arena, out):
    arena({"v1.py": FIRST, "v2.py": PERFECT}, "--rounds", "2", *PATIENT)
    arena({}, "--rounds", "6", *PATIENT)
    earlier = rows_of(out / "games.csv")
    assert len(earlier) == 6
    assert "left out" not in arena({}, "--rounds", "100", *PATIENT).stderr
    assert rows_of(out / "games.csv")[:6] == earlier


def test_two_bots_who_only_repeat_their_games_can_play_on_from_random_openings(arena, out):
    arena({"v1.py": FIRST, "v2.py": FIRST}, "--rounds", "2", *PATIENT)
    assert "--openings random" in arena({}, "--rounds", "200", "--openings", "none", *PATIENT).stdout
    repeated = rows_of(out / "games.csv")
    arena({}, "--rounds", "200", "--openings", "random", *PATIENT)
    assert len(rows_of(out / "games.csv")) > len(repeated)


def test_two_bots_that_played_on_can_be_joined_by_a_class_again(arena, tmp_path, out):
    (tmp_path / "openings").write_text("1,1\n1,2\n1,3\n2,1\n2,2\n2,3\n")
    arena({"ada.py": FIRST, "bo.py": LAST}, "--rounds", "5", *PATIENT)
    before = matches(out)
    arena({}, "--rounds", "10", "--openings", tmp_path / "openings", *PATIENT)
    assert len(rows_of(out / "games.csv")) == 10
    arena({"cy.py": MIDDLE}, "--rounds", "5", *PATIENT)
    assert played_anew(before, out) == [["ada", "cy"], ["bo", "cy"]] and len(rows_of(out / "games.csv")) == 15


def test_a_class_is_not_ranked_by_games_from_other_openings(arena, out):
    arena({"ada.py": FIRST, "bo.py": LAST}, *PATIENT)
    arena({"bo.py": PERFECT}, "--rounds", "120", *PATIENT)
    before = matches(out)
    arena({"cy.py": MIDDLE}, *PATIENT)
    assert played_anew(before, out) == [["ada", "bo"], ["ada", "cy"], ["bo", "cy"]]


def test_a_bot_plays_again_once_its_interpreter_is_installed(computer, tmp_path, out):
    folder = hand_in(tmp_path / "class", {"ada/bot": "#!/usr/bin/env rare\n" + SHELL, "bo.py": LAST, "cy.py": MIDDLE})
    tools = hand_in(tmp_path / "tools", {})
    for faults in ("4", "0"):
        result = computer.run("arena", "--out", out, folder, *SHORT, "--no-sandbox", PATH=f"{tools}:{os.environ['PATH']}")
        assert result.returncode == 0 and standings(out)["ada"]["faults"] == faults, result.stderr
        (hand_in(tools, {"rare": '#!/bin/sh\nexec bash "$@"\n'}) / "rare").chmod(0o755)


def test_two_bots_play_more_than_99_rounds_through_a_file_of_openings(arena, tmp_path, out):
    cells = [f"{row},{col}" for row in (1, 2, 3) for col in (1, 2, 3)]
    openings = [f"{one} {other}" for one in cells for other in cells if one != other]
    (tmp_path / "openings").write_text("\n".join(openings))
    result = arena({"v1.py": FIRST, "v2.py": FIRST}, "--rounds", "104", "--openings", tmp_path / "openings", *PATIENT)
    begun = [re.sub(r"\d", lambda digit: str(int(digit[0]) + 1), game["moves"][:7]) for game in rows_of(out / "games.csv")]
    assert begun[::2] == begun[1::2] == openings[:52] and "Too close to tell" in result.stdout


@pytest.mark.parametrize("source, verdict", [(FIRST, "would only repeat these"), ("1 / 0", "nothing to compare")])
def test_two_bots_stop_when_their_games_say_nothing_new(arena, out, source, verdict):
    assert verdict in arena({"v1.py": source, "v2.py": source}, "--rounds", "5000", "--openings", "none", *PATIENT).stdout
    assert len(rows_of(out / "games.csv")) < 130


@pytest.mark.parametrize("variant", ["classic", "ultimate", "majority"])
def test_a_codingame_bot_plays_as_it_is(computer, tmp_path, out, variant):
    folder = hand_in(tmp_path / "theirs", {"ada.py": CODINGAME, "bo/main.py": CODINGAME, "bo/tool.py": "print(input())"})
    result = computer.run("arena", "--out", out, "--variant", variant, "--rounds", "4", *PATIENT, f"codingame:{folder}",
                          EXAMPLES / "any_move.py")
    assert result.returncode == 0, result.stderr
    assert {name: row["faults"] for name, row in standings(out).items()} == {"ada": "0", "bo": "0", "any_move": "0"}
    assert ("That is --variant majority" in result.stderr) == (variant == "ultimate")


def test_codingames_javascript_and_vector_instructions_need_no_change(computer, tmp_path, out):
    script = ("while (true) { readline(); const legal = Array.from({length: +readline()}, () => readline());\n"
              "  printErr('thinking'); print(legal[0]); }")
    vectors = ("#ifdef __x86_64__\n#include <immintrin.h>\nint crc(int number) { return _mm_crc32_u32(0, number); }\n#endif\n"
               + READS_NUMBERS)
    folder = hand_in(tmp_path / "theirs", {"ada.js": script, "bo.c": vectors})
    result = computer.run("arena", "--out", out, *SHORT, f"Al=codingame:{folder / 'ada.js'}", f"codingame:{folder / 'bo.c'}")
    assert {name: row["faults"] for name, row in standings(out).items()} == {"Al": "0", "bo": "0"}, result.stdout


READS_NUMBERS = """#include <stdio.h>
int main(void) {
    for (int row = 0, col = 0, count = 0;; fflush(stdout)) {
        for (scanf("%d %d %d", &row, &col, &count); count > 0; --count) scanf("%d %d", &row, &col);
        printf("%d %d\\n", row, col);
    }
}"""


def test_a_codingame_bot_without_the_prefix_gets_a_hint_and_no_other_bot_does(arena, computer, tmp_path):
    lucky = "import sys\nfor turn, line in enumerate(sys.stdin): print({0: '1 1', 11: '2 2', 20: '2 1'}.get(turn, '1 1'))"
    for_ultimate = CODINGAME.replace("    taken |=", "    legal = legal if taken else [(4, 4)]\n    taken |=")
    result = arena({"ada.py": CODINGAME, "bo.c": READS_NUMBERS, "cy.py": for_ultimate, "di.py": python_bot(move="1, 1"),
                    "eve.py": "1 / 0", "fay.py": lucky}, *SHORT)
    assert sorted(re.findall(r"^(\w+): .*seems to be for CodinGame", result.stdout, re.MULTILINE)) == ["ada", "bo", "cy"]
    assert "is for an arena" in computer.run("grade", f"codingame:{tmp_path / 'class/ada.py'}").stderr


def test_a_codingame_bot_is_refused_wherever_it_would_get_an_opening(computer, server, tmp_path, out):
    bot = f"codingame:{hand_in(tmp_path / 'theirs', {'ada.py': CODINGAME}) / 'ada.py'}"
    code = Bot(server, "Olga").expect("tournament", "tournament_create", title="Cup", format="round_robin", rounds=2,
                                      openings=[[[0, 0]]])["tournament"]
    friend = Bot(server, "Fay")
    offer = friend.expect("waiting", "play", opponent="friend", openings=[[[0, 0]]])["code"]
    for arguments in (("bot", server.address, "--tournament", code, bot), ("bot", server.address, "--join", offer, bot),
                      ("bot", server.address, "--level", "easy", "--rounds", "2", "--opening", "1,1", bot),
                      ("computer", "--rounds", "2", "--opening", "1,1", "--bot", bot),
                      ("arena", "--out", out, "--openings", "random", bot, "computer:easy")):
        result = computer.run(*arguments)
        assert result.returncode == 1 and "can't play from an opening" in result.stderr, arguments


def test_a_folder_whose_first_match_never_began_takes_other_rules(arena, server, out):
    arena(CLASS, *SHORT, "--server", server.address)
    plan = json.loads((out / "arena.json").read_text())
    (out / "arena.json").write_text(json.dumps({**plan, "matches": [], "rankings": []}))
    arena({}, "--rounds", "4", *PATIENT)
    assert len(rows_of(out / "games.csv")) == 6 * 4


def test_two_who_play_on_follow_their_openings_file_and_leave_the_classes_history_alone(arena, computer, tmp_path, out):
    arena(CLASS, *SHORT)
    for opening in ("1,1", "2,2"):
        (tmp_path / "openings").write_text(opening)
        duel = computer.run("arena", "--out", out, tmp_path / "class/ada.py", tmp_path / "class/bo.py", "--rounds", "4",
                            "--openings", tmp_path / "openings", *PATIENT)
        assert "missing" not in duel.stderr and ("other openings are left out" in duel.stderr) == (opening == "2,2")
    assert [game["moves"][:3] for game in rows_of(out / "games.csv")[2:]] == ["1,1", "1,1"]
    again = arena({}, *SHORT)
    assert "No bot has changed, so" in again.stderr and "comes in" not in again.stdout


def test_watching_builds_only_the_bot_that_changed(computer, tmp_path, out):
    tools = hand_in(tmp_path / "tools", {"gcc": f'#!/bin/sh\necho "$@" >> {tmp_path}/built\nexec {shutil.which("gcc")} "$@"'})
    (tools / "gcc").chmod(0o755)
    folder = hand_in(tmp_path / "class", {"ada.c": READS_NUMBERS, "bo.c": READS_NUMBERS + "\n"})
    with open(tmp_path / "said", "w") as said:
        process = subprocess.Popen(
            [BIN / "ttt-client", "arena", "--out", out, "--watch", "--no-sandbox", f"codingame:{folder}", *SHORT],
            env={**environment(computer.home), "PATH": f"{tools}:{os.environ['PATH']}"}, stdout=said, stderr=said)
    try:
        wait_until(lambda: "Since yesterday" in (tmp_path / "said").read_text())
        (tmp_path / "built").unlink()
        hand_in(folder, {"bo.c": READS_NUMBERS + "\n\n"})
        wait_until(lambda: re.search("bo has changed.*Since yesterday", (tmp_path / "said").read_text(), re.DOTALL))
    finally:
        process.kill()
    assert set(re.findall(r"\w+\.c\b", (tmp_path / "built").read_text())) == {"bo.c"}
    assert [row["faults"] for row in standings(out).values()] == ["0", "0"]
