"""The metrics port."""
import resource
import shutil
import subprocess
from pathlib import Path

import pytest

from server import ENVIRONMENT, PATIENCE, fetch, run_server, wait_until
from wire import FIRST_WINS, Bot, pair, play


@pytest.fixture
def server(start_server):
    return start_server("--metrics-port", "0")


def samples(server):
    lines = fetch(server, "/metrics")[1].splitlines()
    return {name: float(value) for name, value in (line.split() for line in lines if not line.startswith("#"))}


def container_check(server):
    return subprocess.run([Path(__file__).parents[3] / "docker/healthcheck"], capture_output=True, timeout=PATIENCE,
                          env={**ENVIRONMENT, "TTT_METRICS_PORT": server.metrics.split(":")[1]}).returncode


def test_the_figures_follow_what_is_played_and_refused(server):
    ada, bo = Bot(server, "Ada"), Bot(server, "Bo")
    pair(ada, bo, rounds=2)
    play(ada, bo, FIRST_WINS)
    ada.expect("ok", "next")
    bo.expect("ok", "next")
    bo.move(1, 1)
    ada.expect("occupied", "move", row=1, col=1)
    ada.expect("bad_request", "dance")
    ada.expect("state", "resign")
    ada.expect("state", "play", opponent="computer")
    ada.move(0, 0)
    ada.pushed(opponent="computer", ply=2)
    bo.close()
    found = wait_until(lambda: (now := samples(server))["ttt_connections"] == 1 and now)
    assert found["ttt_commit_seconds_count"] > 8
    assert {name: value for name, value in found.items() if value and "_seconds" not in name} == {
        "ttt_leading": 1, "ttt_connections": 1, "ttt_live_matches": 1, "ttt_moves_total": 8,
        'ttt_game_results_total{reason="line"}': 1, 'ttt_game_results_total{reason="resign"}': 1,
        'ttt_match_results_total{reason="resign"}': 1,
        'ttt_refusals_total{code="occupied"}': 1, 'ttt_refusals_total{code="bad_request"}': 1}
    assert (found["ttt_move_seconds_count"], found["ttt_search_seconds_count"]) == (7, 1)


@pytest.mark.skipif(not shutil.which("promtool"), reason="promtool isn't installed")
def test_promtool_has_no_complaint(server):
    check = subprocess.run(["promtool", "check", "metrics"], input=fetch(server, "/metrics")[1], capture_output=True, text=True)
    assert (check.returncode, check.stdout, check.stderr) == (0, "", "")


def test_it_is_on_loopback_and_serves_two_pages(server):
    assert server.metrics.startswith("127.0.0.1:")
    assert fetch(server, "/healthz") == (200, "ok\n") and container_check(server) == 0
    assert fetch(server, "/healthz", "HEAD") == (200, "")
    assert [fetch(server, path)[0] for path in ("/", "/ttt.db", "/../../etc/passwd")] == [404] * 3
    assert fetch(server, "/metrics", "POST")[0] == 405


@pytest.mark.parametrize("suffix", ["", "-wal"])
@pytest.mark.on_files
def test_health_fails_when_a_file_has_gone(server, suffix):
    assert fetch(server, "/healthz")[0] == 200
    Path(f"{server.db}{suffix}").unlink()
    status, text = fetch(server, "/healthz")
    assert status == 503 and "deleted" in text and container_check(server) != 0
    Path(f"{server.db}{suffix}").touch()
    assert fetch(server, "/healthz")[0] == 503


@pytest.mark.on_files
def test_health_fails_while_writes_fail(server):
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    status, text = fetch(server, "/healthz")
    assert status == 503 and "ttt.db" in text
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    assert fetch(server, "/healthz")[0] == 200


def test_health_fails_while_storage_is_stalled(server):
    with server.locked_out():
        assert fetch(server, "/healthz") == (503, "storage doesn't answer\n")
    wait_until(lambda: fetch(server, "/healthz")[0] == 200)


def test_the_host_is_an_ip_address(start_server):
    assert start_server("--metrics-port", "0", "--metrics-host", "127.0.0.2").metrics.startswith("127.0.0.2:")
    result = run_server("backup", "unused", "--metrics-host", "example.org")
    assert result.returncode == 2 and "--metrics-host: 'example.org' is not an IPv4 or IPv6" in result.stderr


@pytest.mark.skipif(not Path("/proc/net/if_inet6").exists() or "lo" not in Path("/proc/net/if_inet6").read_text(),
                    reason="needs IPv6")
def test_it_serves_on_ipv6(start_server):
    server = start_server("--metrics-port", "0", "--metrics-host", "::1")
    assert server.metrics.startswith("[::1]:") and fetch(server, "/healthz") == (200, "ok\n")


def test_a_port_in_use_is_named(server, tmp_path):
    result = run_server("--host", "127.0.0.1", "--port", "0", "--db", tmp_path / "other.db", "--metrics-port", str(server.port))
    assert result.returncode == 1 and f"port {server.port}" in result.stderr and "in use" in result.stderr and not result.stdout
