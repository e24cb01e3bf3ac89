"""Host names, in namespaces where the test decides what they mean."""
import signal
import subprocess
import sys

import pytest

from console import Console, environment
from server import BIN, can_unshare

pytestmark = pytest.mark.skipif(not can_unshare("--net", "--mount"), reason="needs namespaces of its own")

# A listener with a full queue drops connections without a word, as a firewall does.
FIREWALL = """
import socket, sys
wall = socket.create_server(("::1", int(sys.argv[1])), family=socket.AF_INET6, backlog=0)
filler = socket.create_connection(wall.getsockname()[:2])
print("ready", flush=True)
sys.stdin.read()
"""

SILENT_DNS = """
import socket, sys
dns = socket.socket(type=socket.SOCK_DGRAM)
dns.bind(("127.0.0.1", 53))
print("ready", flush=True)
dns.recv(512)
print("asked", flush=True)
sys.stdin.read()
"""


@pytest.fixture
def server(start_server, computer, tmp_path):
    files = {"hosts": "::1 games.test\n127.0.0.1 games.test\n", "nsswitch.conf": "hosts: files dns\n",
             "resolv.conf": "nameserver 127.0.0.1\noptions timeout:30 attempts:5\n"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    mounts = " && ".join(f'mount --bind "{tmp_path / name}" /etc/{name}' for name in files)
    setup = f'PATH=$PATH:/sbin:/usr/sbin; ip link set lo up && {mounts} && exec "$@"'
    server = start_server(wrapper=["unshare", "--map-root-user", "--net", "--mount", "sh", "-c", setup, "sh"])
    computer.wrapper = ["nsenter", "--target", str(server.process.pid), "--user", "--net", "--mount", "--preserve-credentials"]
    return server


def start(computer, *command):
    computer.consoles.append(Console([*computer.wrapper, *command], environment(computer.home), terminal=False))
    return computer.consoles[-1]


def test_a_firewalled_ipv6_address_does_not_hide_a_working_ipv4_one(server, computer):
    if subprocess.run([*computer.wrapper, "grep", "-q", "lo", "/proc/net/if_inet6"]).returncode != 0:
        pytest.skip("needs IPv6")
    start(computer, sys.executable, "-c", FIREWALL, str(server.port)).expect("ready")
    assert "Games played: 0" in computer.run("stats", f"games.test:{server.port}").stdout


def test_ctrl_c_does_not_wait_for_a_slow_look_up(server, computer):
    dns = start(computer, sys.executable, "-c", SILENT_DNS)
    dns.expect("ready")
    client = start(computer, BIN / "ttt-client", "elsewhere.test")
    dns.expect("asked")
    client.process.send_signal(signal.SIGINT)
    assert client.finish() == 0
