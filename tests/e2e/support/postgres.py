#!/usr/bin/env python3
"""A PostgreSQL of the tests' own, in a temporary folder.

As a program, it runs a command beside one, which TTT_TEST_POSTGRES then names.
"""
import glob
import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

PASSWORD = "hunter2-s3cret"
PATIENCE = 40
PROGRAMS = Path(max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=shutil.which("initdb") or "initdb")).parent


class Cluster:
    """It listens on a socket in its folder, and on TCP only if `settings` say so. `wrapper` is a command that runs its own."""

    def __init__(self, *settings, wrapper=(), parent=None, replica_of=None):
        self.folder = Path(tempfile.mkdtemp(prefix="ttt-pg-", dir=parent))
        self.folder.chmod(0o711)  # for servers in a user namespace
        self.settings = ["listen_addresses=", "port=5432", "fsync=off", f"unix_socket_directories={self.folder}", *settings]
        self.port = [setting[5:] for setting in self.settings if setting.startswith("port=")][-1]
        self.wrapper = [*wrapper, *self.as_another_user()]
        self.numbers = itertools.count(1)
        self.process = None
        if replica_of:
            self.run("pg_basebackup", "-h", replica_of.folder, "-p", replica_of.port, "-U", "admin",
                     "-D", "data", "-R", "-N", "-c", "fast")
        else:
            # Its default order of names is a dictionary's, and not SQLite's.
            self.run("initdb", "-D", "data", "-U", "admin", "-E", "UTF8", "--locale=C",
                     "--locale-provider=icu", "--icu-locale=en", "-N")
            (self.folder / "data/pg_hba.conf").write_text(
                "local all admin trust\nlocal replication admin trust\n"
                "local all all scram-sha-256\nhost all all all scram-sha-256\n")
        self.start()
        if not replica_of:
            self.sql(f"CREATE ROLE ttt LOGIN CREATEDB PASSWORD '{PASSWORD}'")

    def as_another_user(self):
        """PostgreSQL won't run as root."""
        ends_with_us = ["setpriv", "--pdeathsig", "QUIT"]
        if os.geteuid() != 0:
            return ends_with_us
        try:
            os.chown(self.folder, 65534, 65534)
            return [*ends_with_us, "--reuid=65534", "--regid=65534", "--clear-groups"]
        except OSError:  # in a user namespace, where there is nobody else
            return ["unshare", "--map-user=1", "--map-group=1", *ends_with_us]

    def run(self, program, *arguments):
        done = subprocess.run([*self.wrapper, PROGRAMS / program, *arguments], cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def start(self):
        settings = [word for setting in self.settings for word in ("-c", setting)]
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen([*self.wrapper, PROGRAMS / "postgres", "-D", "data", *settings], cwd=self.folder,
                                            stdout=log, stderr=log, start_new_session=True)
        deadline = time.monotonic() + PATIENCE
        while self.psql("SELECT").returncode != 0:
            assert self.process.poll() is None and time.monotonic() < deadline, (self.folder / "log").read_text()[-2000:]
            time.sleep(0.02)

    def stop(self, how=signal.SIGQUIT):
        """SIGINT is an orderly stop, and SIGQUIT as good as a crash."""
        if self.process.poll() is None:
            self.process.send_signal(how)
        self.process.wait(PATIENCE)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def psql(self, sql, database="postgres"):
        return subprocess.run([*self.psql_on(database), "-c", sql], capture_output=True, text=True, timeout=PATIENCE)

    def psql_on(self, database):
        return [PROGRAMS / "psql", "-h", self.folder, "-p", self.port, "-U", "admin", "-d", database, "-XqAt"]

    @contextmanager
    def transaction(self, sql, database):
        """Held open once `sql` has run."""
        with subprocess.Popen(self.psql_on(database), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
            print(f"BEGIN; {sql}; SELECT 'done';", file=session.stdin, flush=True)
            assert "done\n" in session.stdout
            yield

    def sql(self, sql, database="postgres"):
        done = self.psql(sql, database)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def uri(self, database, hosts=None):
        return f"postgresql://ttt:{PASSWORD}@{hosts or str(self.folder).replace('/', '%2F') + ':' + self.port}/{database}"

    def new_database(self):
        name = f"game{next(self.numbers)}"
        self.sql(f"CREATE DATABASE {name} OWNER ttt")
        return name


if __name__ == "__main__":
    cluster = Cluster()
    try:
        uri = cluster.uri(cluster.new_database())
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, "TTT_TEST_POSTGRES": uri}).returncode)
    finally:
        cluster.close()
