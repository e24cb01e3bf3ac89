"""A guest is known by any key that they sign with."""
import base64
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from gateway import Gateway
from server import BIN, PATIENCE, wait_until

pytestmark = pytest.mark.skipif(not (BIN / "ttt-ssh").exists(), reason="built without libssh")

SCRIPT = ("-o", "BatchMode=yes", "-o", "PreferredAuthentications=publickey")


def run(*command, **more):
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE, **more)


class Club:
    """A gateway, and its guests' keys, which are made when they are first named."""

    def __init__(self, folder, gateway):
        self.folder, self.gateway, self.visitors = folder, gateway, gateway.state / "visitors"
        self.agent = None
        askpass = folder / "askpass"
        askpass.write_text(f'#!/bin/sh\necho "$1" >> {folder}/asked\necho "$PASSPHRASE"\n')
        askpass.chmod(0o700)
        self.variables = {"HOME": str(folder), "PATH": os.defpath, "SSH_ASKPASS": str(askpass), "SSH_ASKPASS_REQUIRE": "force"}

    def close(self):
        if self.agent:
            self.agent.terminate()
            self.agent.wait(PATIENCE)
        return self.gateway.close()

    def key(self, name, kind="ed25519", passphrase="", flags=()):
        if not (self.folder / name).exists():
            run("ssh-keygen", "-q", "-t", kind, "-N", passphrase, *flags, "-f", self.folder / name, check=True)
        return self.folder / name

    def certify(self, name, serial):
        """It isn't left beside the key, where ssh would find it unasked."""
        run("ssh-keygen", "-s", self.key("authority"), "-I", name, "-z", str(serial), f"{self.key(name)}.pub", check=True)
        return (self.folder / f"{name}-cert.pub").rename(self.folder / f"{name}{serial}.certificate")

    def ssh(self, keys, user, options, command):
        offers = [word for key in keys for word in ("-i", str(self.key(key)))]
        return self.gateway.ssh(*command, user=user, options=[*options, *offers])

    def fill_agent(self, keys):
        address = self.folder / "agent"
        if not self.agent:
            self.agent = subprocess.Popen(["ssh-agent", "-D", "-a", address], stdout=subprocess.DEVNULL)
            self.variables["SSH_AUTH_SOCK"] = str(address)
        wait_until(lambda: run("ssh-add", "-D", env=self.variables).returncode == 0)
        run("ssh-add", *map(self.key, keys), env=self.variables, check=True)
        return address

    def ssh_with_agent(self, keys, user, options, command):
        agent = ["-o", "IdentitiesOnly=no", "-o", f"IdentityAgent={self.fill_agent(keys)}"]
        return self.gateway.ssh(*command, user=user, options=[*options, *agent])

    def plink(self, keys, user, options, command):
        """It takes only one key from a file."""
        self.fill_agent(keys)
        return ["plink", "-T", "-batch", *options, "-hostkey", re.search(r"SHA256:\S+", self.gateway.log)[0],
                "-P", str(self.gateway.port), f"{user}@127.0.0.1", *command]

    def dbclient(self, keys, user, options, command):
        for key in keys:
            run("dropbearconvert", "openssh", "dropbear", self.key(key), f"{self.key(key)}.db", check=True)
        offers = [word for key in keys for word in ("-i", f"{self.key(key)}.db")]
        return ["dbclient", "-T", "-y", "-y", *options, *offers, "-p", str(self.gateway.port), f"{user}@127.0.0.1", *command]

    def visit(self, keys, *command, user="ada", options=(), client="ssh", typed="quit\n", passphrase=""):
        (self.folder / "asked").write_text("")
        result = subprocess.run(getattr(self, client)(keys, user, options, command), input=typed, capture_output=True, text=True,
                                timeout=PATIENCE, env={**self.variables, "PASSPHRASE": passphrase})
        wait_until(lambda: not self.gateway.children)
        return result

    def join(self, keys, user="ada", **how):
        result = self.visit(keys, user=user, typed="\nquit\n", **how)
        assert "Your name" in result.stdout and f"playing as {user} " in result.stdout, result
        return result

    def known_as(self, keys, **how):
        result = self.visit(keys, typed="", **how)
        found = re.search(r"playing as (\S+) |Your name", result.stdout)
        assert found, result
        return found[1]

    @property
    def asked(self):
        """For the passphrases of which keys, in the last visit."""
        return re.findall(r"/(\w+)'", (self.folder / "asked").read_text())

    def entry_for(self, public_file):
        digest = hashlib.sha256(base64.b64decode(Path(public_file).read_text().split()[1])).digest()
        return self.visitors / hashlib.sha256(b"SHA256:" + base64.b64encode(digest).rstrip(b"=")).hexdigest()


@pytest.fixture
def start_club(start_server):
    clubs = []
    with tempfile.TemporaryDirectory() as folder:  # short enough for an agent's socket

        def start(*flags):
            server = start_server("--proxy-port", "0")
            clubs.append(Club(Path(folder), Gateway(Path(folder), "--server", server.proxy, "--proxy-protocol", *flags)))
            return clubs[-1]

        yield start
        assert [club.close() for club in clubs] == [0] * len(clubs)


@pytest.fixture
def club(start_club):
    return start_club()


@pytest.fixture(params=["ssh_with_agent", "script", "plink", "dbclient"])
def how(request):
    if request.param == "script":
        return {"options": SCRIPT}
    if request.param in ("plink", "dbclient") and not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")
    return {"client": request.param}


def test_a_known_key_may_come_after_others_which_gain_nothing(club, how):
    club.join("A", **how)
    assert club.known_as("BCA", user="root", **how) == "ada"
    assert club.known_as("BC", **how) is None
    assert list(club.visitors.iterdir()) == [club.entry_for(club.folder / "A.pub")]


def test_any_key_of_the_first_visit_is_enough(club, how):
    club.join("ABC", **how)
    for keys, user in (("CBA", "ada"), ("B", "ada"), ("DC", "ada"), ("C", "root"), ("DCBA", "root")):
        assert club.known_as(keys, user=user, **how) == "ada", keys


def test_many_keys_stay_within_the_bounds(club, how):
    keys = [f"key{number}" for number in range(25)]
    club.join(keys, **how)
    assert len(list(club.visitors.iterdir())) == 5
    assert club.known_as(keys[7:] + keys[:1], **how) == "ada"


def test_a_second_copy_of_a_key_does_not_end_the_search(club):
    club.join("A")
    shutil.copy(club.key("B"), club.folder / "C")
    assert club.known_as("BCA", options=SCRIPT) == "ada"


def test_a_key_that_is_only_offered_opens_and_reveals_nothing(club):
    club.join("A")
    club.key("B")
    answers = []
    for offered in ("A.pub", "B.pub"):
        result = club.visit(["C", offered, "D"], options=["-v"], typed="")
        assert "Your name" in result.stdout
        answers.append(re.findall("Offering public key|Server accepts key|partial success|can continue", result.stderr))
    assert answers[0] == answers[1] and "Server accepts key" in answers[0]
    club.join(["C", "B.pub"], user="cy")
    assert club.known_as("B", user="cy") is None


@pytest.mark.parametrize("kind", ["ed25519", "ecdsa", "rsa"])
def test_a_certificate_stands_for_its_key(club, kind):
    club.key("A", kind)
    club.join("A", options=["-o", f"CertificateFile={club.certify('A', 1)}"])
    assert list(club.visitors.iterdir()) == [club.entry_for(club.folder / "A.pub")]
    renewed = club.visit("A", options=["-v", "-o", f"CertificateFile={club.certify('A', 2)}"])
    assert "playing as ada" in renewed.stdout
    assert re.findall(r"Server accepts key: \S+/(\S+)", renewed.stderr) == ["A2.certificate"]
    assert club.known_as("A") == "ada"


@pytest.mark.parametrize("is_first", [True, False])
def test_a_folder_named_after_a_certificate_outlasts_it(start_club, is_first):
    club = start_club("--max-identities", "1")
    club.join("A")
    certificate = club.certify("A", 1)
    club.entry_for(club.folder / "A.pub").rename(club.entry_for(certificate))
    if not is_first:
        certificate = certificate.rename(club.folder / "A-cert.pub")
    assert club.known_as("A", options=["-o", f"CertificateFile={certificate}"] * is_first) == "ada"
    certificate.unlink()
    assert club.known_as("A") == "ada"


def test_no_passphrase_is_asked_for_twice_or_after_a_known_key(club):
    for name in "AB":
        club.key(name, passphrase="sesame", flags=["-a", "1"])
    club.certify("A", 1).rename(club.folder / "A-cert.pub")
    club.join("AB", passphrase="sesame")
    assert club.asked == ["A", "B"]
    assert club.known_as("BA", passphrase="sesame") == "ada" and club.asked == ["B"]


@pytest.mark.parametrize("keys", ["AB", "BA", "B"])
def test_a_passphrase_may_be_declined(club, keys):
    club.key("B", passphrase="sesame", flags=["-a", "1"])
    assert "Your name" in club.visit(keys, typed="").stdout and club.asked == ["B"]
    if "A" in keys:
        club.join(keys, options=SCRIPT)
        assert club.known_as("A") == "ada"


def test_a_key_that_signs_with_no_offer_gets_in(club):
    club.key("A", "ecdsa", flags=["-m", "PEM"]).with_suffix(".pub").unlink()
    club.join("A", options=SCRIPT)
    assert club.known_as("A") == "ada"


@pytest.mark.parametrize("ada, bo", [("SA", "SB"), ("AS", "BS")])
def test_two_who_share_a_key_keep_their_own_names(club, ada, bo):
    club.join(ada)
    assert "known here under another user name" in club.join(bo, user="bo").stderr
    for keys, user in ((ada, "ada"), (bo, "bo"), ("A", "ada"), ("B", "bo")):
        assert club.known_as(keys, user=user) == user, keys
    assert [club.known_as(keys, user="root") for keys in (ada, bo)] == ["ada", "bo"]


def test_a_shared_key_does_not_hide_an_older_folder(club):
    club.join("B", user="bo")
    club.join("SA")
    assert club.known_as("SB", user="bo") == "bo"


def test_a_user_name_like_the_players_name_is_no_strangers(club):
    club.visit("AB", user="root", typed="ada\nquit\n")
    assert club.known_as("CA") == "ada"


def test_every_remembered_key_counts_and_goes_with_its_folder(start_club):
    club = start_club("--max-identities", "2")
    assert club.visit("XY", "stats").returncode == 0 and not list(club.visitors.iterdir())
    club.join("ABC")
    assert len(list(club.visitors.iterdir())) == 2 and "no room" in club.visit("D", "stats").stderr
    shutil.rmtree(club.entry_for(club.folder / "A.pub"))
    club.join("A", user="al")
    assert club.known_as("B") is None
    assert "no room" not in club.join("D", user="di").stderr
