"""A private PostgreSQL in a folder, running while any command uses it."""

import fcntl
import os
import pwd
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import psycopg2
from psycopg2.extensions import make_dsn

from pimbridge.errors import PimbridgeError

OLDEST = 15
_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)
# No TCP: the only way in is a socket in a private folder, for the user who made the database.
_SETTINGS = "-c listen_addresses= -c shared_buffers=512MB -c max_wal_size=4GB"
_LOST_CONNECTION = (psycopg2.DatabaseError, psycopg2.OperationalError, psycopg2.InterfaceError)
_CAUSE = re.compile(r"PANIC:|FATAL:|terminated by signal|shutdown request")


def binaries(major: int | None = None) -> Path:
    """The folder of initdb and pg_ctl. Only the version that made a database opens it."""
    on_path = [Path(folder) for folder in os.get_exec_path()]
    beside_the_environment = Path(sys.prefix).parent / ".tools" / "postgresql" / "bin"
    elsewhere = [
        found for place in _PLACES for found in sorted(Path("/").glob(place), reverse=True)
    ]
    for folder in (*on_path, beside_the_environment, *elsewhere):
        if (folder / "postgres").exists():
            folder = (folder / "postgres").resolve().parent
            words = subprocess.check_output([folder / "postgres", "--version"], text=True).split()
            version = int(words[2].split(".")[0])
            if version == major or (major is None and version >= OLDEST):
                return folder
    raise PimbridgeError(
        f"The local database needs the programs of PostgreSQL {major or f'{OLDEST} or later'}. "
        "Install them (apt install postgresql, brew install postgresql@17), or give --dsn."
    )


class Server:
    def __init__(self, home: Path) -> None:
        self.home, self.data, self.log = home, home / "postgres", home / "postgres.log"
        self.user = pwd.getpwuid(os.geteuid()).pw_name
        # PostgreSQL refuses to run as root.
        self.owner = pwd.getpwnam("nobody") if os.geteuid() == 0 else None

    def exists(self) -> bool:
        return (self.data / "PG_VERSION").exists()

    def start(self, settings: str = "") -> str:
        """Create it if need be, start it unless it is running, and give its DSN."""
        if not self.exists():
            draft = self.home / "creating"  # an interrupted initdb must not look like a database
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(mode=0o700)
            self._hand_to_owner(draft)
            self._run(
                "initdb",
                "--auth=peer",
                "--encoding=UTF8",
                "--no-locale",
                "--no-sync",
                "-U",
                self.user,
                data=draft,
            )
            draft.rename(self.data)
        if self._run("pg_ctl", "status", check=False):
            # Not in the data folder, since a socket's path must be short.
            sockets = self._hand_to_owner(Path(tempfile.mkdtemp(prefix="pimbridge-", dir="/tmp")))
            self._run(
                "pg_ctl", "start", "-o", f"{_SETTINGS} -k {shlex.quote(str(sockets))} {settings}"
            )
        port, host = self._address()
        return make_dsn(host=host, port=port, dbname="postgres", user=self.user, sslmode="disable")

    def stop(self, mode: str = "fast") -> None:
        """A server that has died is left alone, so that pg_ctl's complaint cannot hide why."""
        if not (self.data / "postmaster.pid").exists():
            return
        port, sockets = self._address()
        with socket.socket(socket.AF_UNIX) as probe:
            is_listening = probe.connect_ex(f"{sockets}/.s.PGSQL.{port}") == 0
        if is_listening:
            self._run("pg_ctl", "stop", "-m", mode)
        shutil.rmtree(sockets, ignore_errors=True)

    def why_it_stopped(self, log_offset: int) -> str:
        with self.log.open(errors="replace") as log:
            log.seek(log_offset)
            causes = (line.strip() for line in log if _CAUSE.search(line))
            if cause := next(causes, None):
                return f"{self.log} says: {cause}"
        return f"{self.log} gives no cause, so the server was probably killed. Is memory short?"

    def _address(self) -> list[str]:
        return (self.data / "postmaster.pid").read_text().splitlines()[3:5]

    def _hand_to_owner(self, folder: Path) -> Path:
        if self.owner:
            os.chown(folder, self.owner.pw_uid, self.owner.pw_gid)
        return folder

    def _run(
        self, program: str, *arguments: str, data: Path | None = None, check: bool = True
    ) -> int:
        major = int((self.data / "PG_VERSION").read_text()) if self.exists() else None
        folder = data or self.data
        handle = os.open(folder, os.O_RDONLY)
        # The user nobody may not pass through root's folders, but can follow an open handle.
        is_by_handle = self.owner and Path("/proc/self/fd").exists()
        with self.log.open("ab") as output:
            code = subprocess.call(
                [
                    binaries(major) / program,
                    *arguments,
                    "-D",
                    f"/proc/self/fd/{handle}" if is_by_handle else folder.resolve(),
                ],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                pass_fds=[handle],
                user=self.owner and self.owner.pw_uid,
                group=self.owner and self.owner.pw_gid,
                extra_groups=[] if self.owner else None,
            )
        os.close(handle)
        if code and check:
            tail = "\n".join(self.log.read_text(errors="replace").splitlines()[-5:])
            raise PimbridgeError(f"{program} failed. The end of {self.log}:\n{tail}")
        return code


@contextmanager
def _locked(path: Path, kind: int) -> Iterator[IO[str]]:
    with path.open("a") as file:
        fcntl.flock(file, kind)
        yield file


@contextmanager
def running(home: Path) -> Iterator[str]:
    """The DSN. The last command to finish stops the server."""
    home.mkdir(mode=0o700, exist_ok=True)
    server = Server(home)
    with _locked(home / "users.lock", fcntl.LOCK_SH) as users:
        with _locked(home / "control.lock", fcntl.LOCK_EX):
            dsn = server.start()
        log_offset = server.log.stat().st_size
        try:
            yield dsn
        except psycopg2.Error as error:
            if error.pgcode or type(error) not in _LOST_CONNECTION:  # it names its own cause
                raise
            raise PimbridgeError(
                "The connection to the local PostgreSQL was lost. "
                f"{server.why_it_stopped(log_offset)}\n"
                "What was committed is safe. Fix the cause, and run the command again."
            ) from error
        finally:
            with _locked(home / "control.lock", fcntl.LOCK_EX):
                try:
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    fcntl.flock(users, fcntl.LOCK_UN)
                else:
                    server.stop()
