"""What an operator does: settings, logs and backups."""
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from load import Crowd
from server import BIN, UNLIMITED, run_server, wait_until
from wire import FIRST_WINS, Bot, pair, play


def test_a_flag_beats_the_environment_which_beats_the_file(start_server, tmp_path):
    file = tmp_path / "ttt.conf"
    file.write_bytes(b"\xef\xbb\xbf grace = 10 \r\nno-chat = true\r\n")
    servers = [start_server("--config", file),
               start_server(wrapper=["env", f"TTT_CONFIG={file}", "TTT_GRACE=20", "TTT_NO_CHAT=false"]),
               start_server("--config", file, "--grace", "30", wrapper=["env", "TTT_GRACE=20"])]
    for server, grace, chat in zip(servers, (10, 20, 30), ("not_allowed", "ok", "not_allowed")):
        ada = Bot(server, "Ada")
        assert ada.welcome["grace_seconds"] == grace
        ada.expect("state", "play", opponent="computer")
        ada.expect(chat, "say", text="hello")


@pytest.mark.parametrize("line, named", [("prot = 1", "'prot'"), ("grace = soon", "--grace"), ("no-chat = maybe", "no-chat"),
                                         ("log-level = loud", "'loud'"), ("help = true", "'help'"), ("grace", "line 1"),
                                         ("tls-key = key.pem", "--tls-cert")])
def test_a_bad_setting_is_refused_by_name(tmp_path, line, named):
    (tmp_path / "ttt.conf").write_text(line)
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", tmp_path / "ttt.db", "--config", tmp_path / "ttt.conf")
    assert result.returncode == 2 and named in result.stderr


def test_an_empty_host_is_not_taken_for_every_interface(tmp_path):
    (tmp_path / "ttt.conf").write_text("host =")
    result = run_server("reset-token", "Ada", "--db", tmp_path / "ttt.db", "--config", tmp_path / "ttt.conf")
    assert result.returncode == 2 and "--host" in result.stderr


def test_a_missing_settings_file_is_named(tmp_path):
    result = run_server("backup", tmp_path / "copy.db", "--config", tmp_path / "absent.conf")
    assert result.returncode == 2 and "absent.conf: No such file" in result.stderr


def test_sighup_during_start_up_does_not_stop_the_server(tmp_path):
    os.mkfifo(tmp_path / "ttt.conf")
    command = [BIN / "ttt-server", "--config", tmp_path / "ttt.conf", "--db", tmp_path / "ttt.db", "--host", "127.0.0.1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        with open(tmp_path / "ttt.conf", "w") as settings:  # which returns once the server is reading it
            process.send_signal(signal.SIGHUP)
            settings.write("port = 0\n")
        line = process.stdout.readline()
        process.terminate()
    assert line.startswith(b"listening on") and process.returncode == 0


def test_the_version_names_the_protocol_and_the_schema():
    assert re.fullmatch(r"ttt-server [\d.]+, protocol 1, schema \d+\n", run_server("--version").stdout)


def test_friends_are_told_the_public_address_in_a_json_log(start_server):
    server = start_server("--public-address", "games.example.org", "--log-format", "json")
    Bot(server, "Zoë O'Brien")
    server.stop()
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert {line["level"] for line in lines} == {"info"} and all(line["time"].endswith("Z") for line in lines)
    assert {f"friends can play with: ttt-client games.example.org:{server.port}", "Zoë O'Brien signed in"} <= {
        line["message"] for line in lines}


def test_the_log_gives_a_matchs_public_id_and_its_players(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    match = pair(ada, bo)["match"]
    play(ada, bo, FIRST_WINS[:2])
    ada.expect("state", "resign")
    server.stop()
    assert f"match {match} began: Ada against Bo" in server.log and f"match {match} ended (resign): Bo beat Ada" in server.log


def test_the_log_level_leaves_out_lesser_lines(start_server):
    server = start_server("--log-level", "warning")
    Bot(server, "Ada")
    Bot(server).expect("name_taken", "hello", name="Ada", token="not the token of Ada")
    server.stop()
    assert re.fullmatch(r".* warning: refused a wrong token for Ada\n", server.log)


def test_a_backup_made_under_load_restores_a_match(start_server):
    server, crowd = start_server(*UNLIMITED), Crowd()
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo)
    before = play(ada, bo, FIRST_WINS[:4])
    crowd.start(server)
    wait_until(lambda: sum(crowd.progress()) > 500)
    copy = server.folder / "copy.db"
    assert run_server("backup", "--db", server.db, copy).returncode == 0
    server.stop()
    crowd.join()
    assert copy.stat().st_mode & 0o777 == 0o600

    server.db = copy
    server.start()
    assert Crowd().check(server) > 0
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    assert ada.pushed()["board"] == before["board"]
    assert play(ada, bo, FIRST_WINS[4:])["result"]["reason"] == "line"


def test_a_backup_never_overwrites_and_leaves_nothing_when_it_fails(server, tmp_path):
    folder = tmp_path / "backups"
    folder.mkdir()
    (folder / "empty.db").touch()
    (folder / "link.db").symlink_to(folder / "nowhere")
    for database, target in [(server.db, "empty.db"), (server.db, "link.db"), (server.db, "no/folder.db"),
                             (folder / "typo.db", "new.db")]:
        assert run_server("backup", "--db", database, folder / target).returncode == 1
    limited = ["prlimit", "--fsize=16384", BIN / "ttt-server", "backup", "--db", server.db, folder / "large.db"]
    assert subprocess.run(limited, capture_output=True).returncode == 1
    assert sorted(file.name for file in folder.iterdir()) == ["empty.db", "link.db"]
    assert (folder / "empty.db").read_bytes() == b""


@pytest.mark.parametrize("file", sorted(Path(__file__).parents[3].glob("docker/compose*.yaml")), ids=lambda file: file.name)
def test_compose_gives_each_image_that_it_builds_a_name_of_its_own(file):
    """It does unless the file names one. Builds run together, and collide if they export one name."""
    built = [service for service in file.read_text().split("\n\n") if " build:" in service]
    assert built and [service for service in built if " image:" in service] == []
