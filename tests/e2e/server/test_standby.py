"""One leader, and standbys that take over from it."""
import json
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from gateway import Gateway
from nodes import Node, Wire, free_port
from postgres import Cluster
from server import BIN, ENVIRONMENT, can_unshare, fetch, new_postgres, run_server, shared_cluster, wait_until
from wire import FIRST_WINS, Bot, pair, play

ROOT = Path(__file__).parents[3]


@pytest.fixture
def start_node(tmp_path):
    nodes = []

    def start(db, *flags, **options):
        nodes.append(Node(tmp_path / f"log{len(nodes)}", db, *flags, **options))
        return nodes[-1]

    yield start
    running = [node for node in reversed(nodes) if node.process.poll() is None]
    for node in running:
        node.process.send_signal(signal.SIGCONT)
    assert [node.stop(signal.SIGTERM) for node in running] == [0] * len(running), [node.log for node in running]


@pytest.fixture
def two(start_node):
    """A leader, and its standby."""
    uri = new_postgres()
    return [start_node(uri, "--metrics-port", "0", "--proxy-port", str(free_port()), "--grace", "1", port=free_port())
            for _ in range(2)]


def proxy_address(node):
    return "127.0.0.1:" + node.flags[3]


def outlast_the_grace(node):
    """Waits for as long as it takes a player who leaves now to lose their match."""
    cy, di = Bot(node, "Cy"), Bot(node, "Di")
    pair(cy, di)
    di.close()
    wait_until(lambda: cy.pushed()["match_result"])


def test_a_standby_has_no_port_and_is_unhealthy_until_it_takes_over(two):
    leader, standby = two
    wait_until(lambda: len(standby.said) == 2)
    assert standby.said == ["standing by", f"metrics on {standby.metrics}"]
    with pytest.raises(ConnectionRefusedError):
        Bot(standby)
    assert [fetch(node, "/healthz") for node in two] == [(200, "ok\n"), (503, "standing by\n")]
    assert "\nttt_leading 0" in fetch(standby, "/metrics")[1]
    server_id = Bot(leader).greeting["server"]
    assert leader.stop(signal.SIGTERM) == 0
    wait_until(lambda: standby.is_leading)
    assert Bot(standby).greeting["server"] == server_id and fetch(standby, "/healthz")[0] == 200


def test_a_frozen_leader_wakes_to_tell_nothing_and_can_lead_again(two):
    leader, standby = two
    ada, bo = Bot(leader, "Ada"), Bot(leader, "Bo")
    match = pair(ada, bo, move_seconds=60)["match"]
    play(ada, bo, FIRST_WINS[:2])
    leader.process.send_signal(signal.SIGSTOP)
    ada.send("move", row=2, col=2)
    bo.send("show", match=match)
    wait_until(lambda: standby.is_leading)

    outlast_the_grace(standby)
    ended = play(Bot(standby, "Ada"), Bot(standby, "Bo"), FIRST_WINS[2:])
    assert ended["match_result"]["reason"] == "score"

    leader.process.send_signal(signal.SIGCONT)
    for bot in (ada, bo):
        with pytest.raises(ConnectionError):
            bot.read()
    wait_until(lambda: not leader.is_leading)
    standby.stop(signal.SIGKILL)
    wait_until(lambda: leader.is_leading)
    assert Bot(leader).expect("state", "show", match=match)["board"] == ended["board"]


def test_a_leader_that_is_frozen_with_no_standby_goes_on(start_node):
    node = start_node(new_postgres())
    ada, bo = Bot(node, "Ada"), Bot(node, "Bo")
    pair(ada, bo)
    node.process.send_signal(signal.SIGSTOP)
    wait_until(lambda: shared_cluster().sql("SELECT ends_at < now() FROM lease", node.db.rpartition("/")[2]) == "t")
    node.process.send_signal(signal.SIGCONT)
    assert play(ada, bo, FIRST_WINS)["match_result"]


@pytest.mark.parametrize("has_fence", [True, False])
def test_only_the_fence_stops_a_commit_that_arrives_late(start_node, has_fence):
    """The old leader's sessions can't be ended here, and the network delivers its last commit after the takeover."""
    cluster = shared_cluster()
    database = cluster.new_database()
    cluster.sql("REVOKE EXECUTE ON FUNCTION pg_terminate_backend FROM PUBLIC", database)
    with closing(Wire(cluster)) as wire:
        leader, standby = start_node(cluster.uri(database, wire.hosts) + "?sslmode=disable"), start_node(cluster.uri(database))
        if not has_fence:
            cluster.sql("CREATE OR REPLACE FUNCTION pass_fence(own_epoch integer, remembered_season bigint) RETURNS void"
                        " LANGUAGE sql AS ''", database)
        ada, bo = Bot(leader, "Ada"), Bot(leader, "Bo")
        match = pair(ada, bo)["match"]
        play(ada, bo, FIRST_WINS[:2])
        wire.holds_from = b"001022"  # the three moves, as they are stored
        ada.send("move", row=2, col=2)
        wait_until(lambda: standby.is_leading)
        with pytest.raises(ConnectionError):
            ada.read()
        leader.stop(signal.SIGTERM)
        seen = play(Bot(standby, "Ada"), Bot(standby, "Bo"), FIRST_WINS[2:4])["board"]
        wire.is_open.set()
        wait_until(lambda: cluster.sql("SELECT count(DISTINCT objid) FROM pg_locks WHERE mode = 'ShareLock' AND database ="
                                       " (SELECT oid FROM pg_database WHERE datname = current_database())", database) == "1")
    standby.stop(signal.SIGKILL)
    standby.start()
    wait_until(lambda: standby.is_leading)
    assert (Bot(standby).expect("state", "show", match=match)["board"] == seen) == has_fence


def test_players_have_time_to_notice_a_leader_that_died_with_its_database(start_node):
    with closing(Cluster()) as cluster:
        uri = cluster.uri(cluster.new_database())
        leader, standby = (start_node(uri, "--grace", "1") for _ in range(2))
        ada, bo = Bot(leader, "Ada"), Bot(leader, "Bo")
        match = pair(ada, bo)["match"]
        leader.process.send_signal(signal.SIGSTOP)
        cluster.stop()
        cluster.start()
        wait_until(lambda: standby.is_leading)
        outlast_the_grace(standby)
        assert Bot(standby).expect("state", "show", match=match)["match_result"] is None


def test_a_standby_with_bad_settings_fails_before_it_is_needed(two):
    for flags in (["--host", "192.0.2.1"], ["--host", "127.0.0.1", "--tls-cert", "absent.pem", "--tls-key", "absent.pem"]):
        result = run_server("--db", two[0].db, *flags)
        assert (result.returncode, result.stdout) == (1, "") and flags[-1] in result.stderr


def test_a_standby_finds_a_taken_port_at_its_start_and_keeps_its_own(two):
    leader, standby = two
    ada = Bot(leader, "Ada")
    for flags in (["--port", str(leader.port)], ["--port", str(standby.port)], ["--port", "0", "--proxy-port", leader.flags[3]]):
        result = run_server("--db", leader.db, "--host", "127.0.0.1", *flags)
        assert (result.returncode, result.stdout) == (1, "") and f"port {flags[-1]}: Address already in use" in result.stderr
    with pytest.raises(OSError, match="already in use"):
        socket.create_server(("127.0.0.1", standby.port))
    ada.expect("stats", "stats")


def test_a_server_whose_tables_vanish_waits_for_a_restore(start_node, tmp_path):
    node = start_node(new_postgres())
    server_id = Bot(node).greeting["server"]
    assert run_server("backup", "--db", node.db, tmp_path / "copy.db").returncode == 0
    shared_cluster().sql(f"DROP DATABASE {node.db.rpartition('/')[2]} WITH (FORCE)")
    shared_cluster().sql(f"CREATE DATABASE {node.db.rpartition('/')[2]} OWNER ttt")
    wait_until(lambda: "its tables are gone" in node.log and not node.is_leading)
    assert run_server("restore", "--db", node.db, tmp_path / "copy.db").returncode == 0
    wait_until(lambda: node.is_leading)
    assert Bot(node).greeting["server"] == server_id


def test_the_operators_commands_reach_whoever_leads(two):
    leader, standby = two
    leader.stop(signal.SIGKILL)
    wait_until(lambda: standby.is_leading)
    ada = Bot(standby, "Ada")
    assert run_server("ban", "Ada", "--db", leader.db).returncode == 0
    assert ada.pushed("error")["code"] == "banned"


def play_through_a_failover(console, leader, standby, how):
    console.answer("Row", "2 2")
    console.expect(r"played \d,\d[\s\S]*Row")
    leader.process.send_signal(how)
    console.expect("Reconnected")
    wait_until(lambda: standby.is_leading)
    console.answer("Row", "2 2")
    console.expect("taken")


def test_a_client_uses_whichever_address_answers(two, computer):
    leader, standby = two
    both = f"{standby.address},{leader.address}"
    play_through_a_failover(computer.open("computer", both, "--name", "Ada"), leader, standby, signal.SIGKILL)
    assert computer.identities()[0]["addresses"] == both.split(",")

    leader.process.wait()
    leader.start()
    standby.process.send_signal(signal.SIGSTOP)  # its port still takes connections
    assert computer.run("stats", both).returncode == 0


def test_a_list_of_addresses_is_checked(computer):
    nowhere = f"127.0.0.1:{free_port()},127.0.0.2:{free_port()}"
    assert f"no server at any of {nowhere}" in computer.run("stats", nowhere).stderr
    assert "tls:// before each" in computer.run("stats", "tls://localhost:1,localhost:2").stderr
    assert "not a server's address" in computer.run("stats", "localhost:1,").stderr


@pytest.mark.skipif(not (BIN / "ttt-ssh").exists(), reason="built without libssh")
def test_the_gateway_takes_several_addresses(two, tmp_path):
    gateway = Gateway(tmp_path, "--server", ",".join(map(proxy_address, two)), "--proxy-protocol")
    try:
        console = gateway.open("computer", "--name", "Ada", "--plain")
        console.answer("Choose a password", "red fox")
        play_through_a_failover(console, *two, signal.SIGTERM)
        two[0].process.wait()
    finally:
        gateway.close()


def test_haproxy_sends_players_to_the_leader(two, computer):
    """With the settings that the compose file gives it."""
    front = SimpleNamespace(port=free_port())
    wait_until(lambda: all(hasattr(node, "metrics") for node in two))
    variables = {"TTT_BIND": f"127.0.0.1:{front.port}"}
    for name, node in zip(("ONE", "TWO"), two):
        variables |= {f"TTT_{name}": proxy_address(node), f"TTT_{name}_METRICS_PORT": node.metrics.split(":")[1]}
    assert set(variables) <= set(re.findall(r"- (\w+)=", (ROOT / "docker/compose.standby.yaml").read_text()))
    haproxy = subprocess.Popen(["haproxy", "-q", "-n", "100", "-f", ROOT / "docker/haproxy.cfg"],
                               env={**ENVIRONMENT, **variables, "PATH": ENVIRONMENT["PATH"] + ":/usr/sbin"})

    def is_greeted():
        with suppress(OSError):
            return Bot(front)

    try:
        wait_until(lambda: all(is_greeted() for _ in range(4)))
        play_through_a_failover(computer.open("computer", variables["TTT_BIND"], "--name", "Ada"), *two, signal.SIGSTOP)
    finally:
        haproxy.terminate()
        haproxy.wait()


@pytest.mark.skipif(not can_unshare("--net"), reason="needs a network namespace")
def test_no_seen_move_is_lost_to_failovers():
    done = subprocess.run([sys.executable, ROOT / "tests/e2e/support/failovers.py", "14"], capture_output=True, text=True,
                          env={**ENVIRONMENT, "TTT_BIN": str(BIN)}, timeout=400)
    assert done.returncode == 0, done.stderr
    assert [fault["count"] for fault in json.loads(done.stdout)["faults"].values()] == [2] * 7
