import multiprocessing
import os
import pwd
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from pimbridge import database
from pimbridge.errors import PimbridgeError
from pimbridge.targets import postgres
from tests.support import SAMPLE, command, parse_csv


@pytest.fixture
def folder(monkeypatch):
    """Not under pytest's own folder, which no other user can enter."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        monkeypatch.chdir(name)
        yield Path(name)


def exit_code_as(user, job):
    """In a fork, since that user may not be able to read this Python's files."""

    def become():
        account = pwd.getpwnam(user)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        job()

    child = multiprocessing.get_context("fork").Process(target=become)
    child.start()
    child.join()
    return child.exitcode


def test_only_run_and_load_create_it(folder):
    for name in ("status", "generate"):
        result = command(name)
        assert (result.code, "Run pimbridge load here first" in result.err) == (2, True)
    assert list(folder.iterdir()) == []


def test_two_commands_at_once_share_it_and_it_keeps_its_data_when_it_stops(folder):
    program = [Path(sys.executable).with_name("pimbridge"), "run", SAMPLE, "--out", "out"]
    both = [subprocess.Popen(program) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert not (folder / ".pimbridge/postgres/postmaster.pid").exists()
    assert len(parse_csv((folder / "out/gm/items.csv").read_bytes())) == 5
    loads = "SELECT count(*) FROM file_processing_events WHERE event_type = 'file_complete'"
    result = command("sql", loads, "--bu", "gm")
    assert (result.out.split()[-1], result.err) == ("6", "Database: ./.pimbridge\n")


@pytest.mark.parametrize(
    ("victim", "how", "cause"),
    [
        ("server", signal.SIGKILL, "probably killed|postmaster exit"),
        ("server", signal.SIGQUIT, "immediate shutdown request"),
        ("backend", signal.SIGKILL, "terminated by signal 9"),
    ],
)
def test_when_it_dies_under_a_command_the_cause_is_named(folder, victim, how, cause):
    home = folder / ".pimbridge"
    stopped = pytest.raises(PimbridgeError, match=f"PostgreSQL was lost.*({cause})")
    with stopped, postgres.running(home) as dsn, database.connect(dsn) as db:
        server = int((home / "postgres/postmaster.pid").read_text().split()[0])
        os.kill(server if victim == "server" else db.connection.info.backend_pid, how)
        time.sleep(0.5)
        db.script("SELECT 1")


def test_it_has_no_network_address_and_only_its_owner_can_reach_its_socket(folder):
    with postgres.running(folder / ".pimbridge") as dsn, database.connect(dsn) as db:
        assert db.script("SHOW listen_addresses").fetchall() == [("",)]
        methods = "SELECT DISTINCT auth_method FROM pg_hba_file_rules WHERE type = 'local'"
        assert db.script(methods).fetchall() == [("peer",)]
        for private in (folder / ".pimbridge", Path(db.connection.info.host)):
            assert private.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests are then run by such a user")
def test_it_runs_for_a_user_other_than_root(folder, monkeypatch):
    def use():
        with postgres.running(folder / ".pimbridge") as dsn, closing(psycopg2.connect(dsn)) as db:
            assert db.info.user == "daemon"

    os.chown(folder, pwd.getpwnam("daemon").pw_uid, -1)
    monkeypatch.setenv("PATH", str(postgres.binaries()))
    assert exit_code_as("daemon", use) == 0
