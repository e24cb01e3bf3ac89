import signal
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("console", "load", "schema", "server", "wire")

from console import Computer  # noqa: E402
from gateway import Gateway, make_key  # noqa: E402
from pane import Pane  # noqa: E402
from programs import hand_in, processes_of, rows_of  # noqa: E402
from server import ON_POSTGRES, Server  # noqa: E402


def pytest_configure(config):
    config.addinivalue_line("markers", "on_files: concerns SQLite's files, so it is left out on PostgreSQL")


def pytest_runtest_setup(item):
    if ON_POSTGRES and item.get_closest_marker("on_files"):
        pytest.skip("it concerns SQLite's files")


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*flags, **options):
        servers.append(Server(Path(tempfile.mkdtemp(dir=tmp_path)), *flags, **options))
        return servers[-1]

    yield start
    # A clean stop is also when the sanitizers have their say.
    statuses = [server.stop(signal.SIGTERM) for server in servers]
    assert statuses == [0] * len(servers), [server.log[-3000:] for server in servers]


@pytest.fixture
def server(start_server):
    return start_server()


@pytest.fixture
def start_gateway(tmp_path):
    gateways = []

    def start(server, *flags, **variables):
        target = ("--server", server.proxy, "--proxy-protocol") if server else ()
        gateways.append(Gateway(Path(tempfile.mkdtemp(dir=tmp_path)), *target, *flags, **variables))
        return gateways[-1]

    yield start
    assert [gateway.close() for gateway in gateways] == [0] * len(gateways), [gateway.log for gateway in gateways]


@pytest.fixture
def gateway(start_gateway, server):
    return start_gateway(server)


@pytest.fixture
def key(tmp_path):
    return make_key(tmp_path / "key")


@pytest.fixture
def new_computer(tmp_path):
    computers = []

    def make():
        computers.append(Computer(Path(tempfile.mkdtemp(dir=tmp_path))))
        return computers[-1]

    yield make
    for computer in computers:
        computer.close()


@pytest.fixture
def computer(new_computer):
    return new_computer()


@pytest.fixture
def grade(computer, tmp_path):
    """Grades those files, in a folder called class, and gives the rows by name; or with a status, what was said."""
    def run(files, *arguments, submission="class", status=0, **variables):
        hand_in(tmp_path / "class", files)
        result = computer.run("grade", "--out", tmp_path / "out", tmp_path / submission, *arguments,
                              **{"HOME": str(computer.home), **variables})
        assert result.returncode == status and processes_of(computer.home) == [], result.stderr
        return result.stderr if status else {row["name"]: row for row in rows_of(tmp_path / "out/grades.csv")}

    return run


@pytest.fixture
def feedback(tmp_path):
    return lambda name: (tmp_path / f"out/feedback/{name}.txt").read_text()


@pytest.fixture
def new_pane(computer):
    panes = []
    with tempfile.TemporaryDirectory() as folder:  # short enough for a socket's path

        def make(size=(80, 24)):
            panes.append(Pane(f"{folder}/{len(panes)}", computer.home, size))
            panes[-1].see(r"\$")
            return panes[-1]

        yield make
        for pane in panes:
            pane.close()


@pytest.fixture
def pane(new_pane):
    return new_pane()
