"""A problem, and the parts of the command that fixes it."""

import os
from datetime import UTC, datetime, timedelta
from shlex import quote
from typing import NamedTuple

from pimbridge.database import Database

GRACE = timedelta(minutes=45)  # for work that is normally done by then: three sweeps
SILENCE = timedelta(hours=26)


class Problem(NamedTuple):
    kind: str  # its heading in docs/runbook.md
    instance: object  # a new one is announced at once; the same one, daily
    message: str
    next_step: str
    is_alert: bool = True
    report: str | None = None


def age_of(moment: datetime) -> timedelta:
    return datetime.now(UTC) - moment


def options(db: Database) -> str:
    """What aims a command at this unit. Without --stack, it would run on the reader's laptop."""
    stack = os.environ.get("PIMBRIDGE_NAME")
    return f"--bu {db.unit} --stack {stack}" if stack else f"--bu {db.unit}"


def exclude_command(db: Database, key: str, version: str) -> str:
    return f"pimbridge exclude {quote(key)} --version={quote(version)} {options(db)}"
