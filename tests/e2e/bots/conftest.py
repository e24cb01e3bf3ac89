import pytest

from programs import hand_in, processes_of


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results"


@pytest.fixture
def arena(computer, tmp_path, out):
    def run(files, *arguments, status=0):
        result = computer.run("arena", "--out", out, hand_in(tmp_path / "class", files), *arguments, HOME=str(computer.home))
        assert result.returncode == status, result.stderr
        assert processes_of(computer.home) == []
        return result

    return run
