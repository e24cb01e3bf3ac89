"""Gomocup's engines in the arena, and our computer as one."""
import subprocess

import pytest

from programs import EXAMPLES, GOMOCUP, PATIENT, hand_in, processes_of, rows_of
from server import BIN, PATIENCE


@pytest.fixture
def games_of(computer, tmp_path):
    def run(source, *arguments):
        engine = hand_in(tmp_path, {"engine.py": source}) / "engine.py"
        result = computer.run("arena", "--out", tmp_path / "out", "--rounds", "2", f"gomocup:{engine}", *arguments)
        assert result.returncode == 0 and not processes_of(computer.home), result.stderr
        return rows_of(tmp_path / "out/games.csv")

    return run


def heard_by(log):
    return [line.removeprefix("heard ") for line in log.read_text().splitlines() if line.startswith("heard ")]


def test_an_engine_plays_by_column_and_row(games_of, tmp_path):
    games = games_of(GOMOCUP, "--variant", "exact", *PATIENT, EXAMPLES / "any_move.py")
    assert [game["note"] for game in games] == ["", ""]
    assert next(game for game in games if game["first"] == "engine")["moves"].split()[2] in ("0,1", "0,2")
    heard = heard_by(tmp_path / "out/logs/engine.log")
    assert heard[:2] == ["START 15", "INFO rule 1"] and "BEGIN" in heard and "END" in heard
    assert f"INFO max_memory {256 << 20}" in heard


def test_the_shipped_openings_reach_both_engines(games_of, tmp_path):
    games = games_of(GOMOCUP, "--size", "15", "--openings", EXAMPLES / "openings-15.txt", *PATIENT,
                     f"gomocup:twin={tmp_path / 'engine.py'}")
    assert [game["note"] for game in games] == ["", ""]
    assert [heard_by(log).count("BOARD") for log in (tmp_path / "out/logs").iterdir()] == [2, 2]


@pytest.mark.parametrize("source, note", [
    ('input(); print("ERROR too small")', 'answered START with "ERROR too small"'),
    ('input(); print("OK"); input(); print("20,3"); input()', "played 20,3, which is off the board"),
    ("raise SystemExit(3)", "didn't answer START, but exited with status 3"),
])
def test_an_engines_faults_are_named(games_of, source, note):
    assert [game["note"] for game in games_of(source, "--size", "15", *PATIENT, "computer:easy")] == [note, note]


def test_our_engine_completes_a_five_and_ends_with_its_input():
    stones = [f"{x},2,1\r\n{x},{x + 6},2" for x in range(4)]
    talk = ["ABOUT", "START 20", "start 15", "INFO timeout_turn 200", "INFO folder C:\\x", "BOARD", *stones, "DONE"]
    result = subprocess.run([BIN / "pbrain-ttt"], input="\r\n".join(talk), capture_output=True, text=True, timeout=PATIENCE)
    about, refusal, *rest = result.stdout.splitlines()
    assert about.startswith('name="ttt"') and refusal.startswith("ERROR") and rest == ["OK", "4,2"]
    assert result.returncode == 0
