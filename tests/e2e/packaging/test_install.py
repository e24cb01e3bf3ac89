"""What `cmake --install` puts in place."""
import gzip
import re
import subprocess

import pytest

from server import BIN, ENVIRONMENT, PATIENCE, run_server


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("root")
    subprocess.run(["cmake", "--install", BIN.parent, "--prefix", "/usr"], env={**ENVIRONMENT, "DESTDIR": str(folder)},
                   check=True, capture_output=True)
    return folder / "usr"


def help_of(program, *command):
    return subprocess.run([program, *command, "--help"], capture_output=True, text=True, timeout=PATIENCE).stdout


def test_nothing_is_written_outside_the_prefix(prefix):
    assert list(prefix.parent.iterdir()) == [prefix]
    assert (prefix / "lib/systemd/system/ttt-server.service").is_file()
    assert (prefix / "share/doc/ttt/docs/changelog.md").is_file()


@pytest.mark.parametrize("name", ["ttt-server", "ttt-client"])
def test_the_manual_names_every_command_and_option(prefix, name):
    program = prefix / "bin" / name
    page = gzip.decompress((prefix / f"share/man/man1/{name}.1.gz").read_bytes()).decode().replace("\\-", "-")
    commands = re.findall(r"^  ([a-z][a-z-]+)  ", help_of(program), re.MULTILINE)
    options = re.findall(r"--[a-z-]+", help_of(program) + "".join(help_of(program, command) for command in commands))
    assert len(commands) >= 4 and "--invite" in options
    assert [word for word in commands + options if word not in page] == []


@pytest.mark.skipif(not (BIN / "ttt-ssh").exists(), reason="built without libssh")
def test_the_gateway_has_a_manual_a_service_and_real_settings(prefix, tmp_path):
    page = gzip.decompress((prefix / "share/man/man1/ttt-ssh.1.gz").read_bytes()).decode().replace("\\-", "-")
    assert [option for option in re.findall(r"--[a-z-]+", help_of(prefix / "bin/ttt-ssh")) if option not in page] == []
    assert (prefix / "lib/systemd/system/ttt-ssh.service").is_file()
    sample = (prefix / "share/doc/ttt/ssh.conf").read_text()
    (tmp_path / "all.conf").write_text(re.sub(r"^# ([a-z-]+ = )", r"\1", sample, flags=re.MULTILINE))
    result = subprocess.run([prefix / "bin/ttt-ssh", "--config", tmp_path / "all.conf", "--state", "/dev/null/x"],
                            capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1 and "/dev/null/x" in result.stderr


def test_a_teacher_has_all_that_the_page_on_bots_names(prefix):
    assert (prefix / "bin/pbrain-ttt").is_file() and (prefix / "share/man/man1/pbrain-ttt.1.gz").is_file()
    page = prefix / "share/doc/ttt/docs/bots.md"
    examples = re.findall(r"\]\((\.\./protocol/examples/\S+)\)", page.read_text())
    assert len(examples) == 4 and all((page.parent / example).exists() for example in examples)


def test_every_sample_setting_is_a_real_one(prefix, tmp_path):
    sample = (prefix / "share/doc/ttt/server.conf").read_text()
    (tmp_path / "all.conf").write_text(re.sub(r"^# ([a-z-]+ = )", r"\1", sample, flags=re.MULTILINE))
    result = run_server("unban", "Ada", "--db", tmp_path / "absent.db", "--config", tmp_path / "all.conf")
    assert result.returncode == 1 and "absent.db" in result.stderr


@pytest.mark.parametrize("typed, offered", [
    ("ttt-client l", "lobby leaderboard"), ("ttt-client replay --s", "--size --sgf"), ("ttt-client computer --level h", "hard"),
    ("ttt-client --name l", ""), ("ttt-client --plain l", "lobby leaderboard"), ("ttt-server res", "restore reset-token"),
    ("ttt-server reset-token --co", "--code --config"), ("ttt-server --tls", "--tls-cert --tls-key"), ("pbrain-ttt -", "--help"),
])
def test_the_shell_completes_commands_options_and_words(prefix, typed, offered):
    script = (f"source {prefix}/share/bash-completion/completions/{typed.split()[0]}; COMP_WORDS=({prefix}/bin/{typed});"
              ' COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _ttt "$COMP_WORDS"; echo "${COMPREPLY[*]}"')
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=PATIENCE).stdout == offered + "\n"
