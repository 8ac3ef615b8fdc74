"""A problem, and the parts of the command that fixes it."""

import os
from datetime import UTC, datetime, timedelta
from shlex import quote
from typing import NamedTuple

from pimbridge.database import Database

GRACE = timedelta(minutes=45)  # three sweeps, after which unfinished work is worth an alert
SILENCE = timedelta(hours=26)  # after which a daily file or run is overdue


class Problem(NamedTuple):
    kind: str  # its heading in docs/runbook.md
    instance: object  # tells problems of a kind apart: a new one alerts at once, an old one daily
    message: str
    next_step: str
    is_alert: bool = True
    report: str | None = None


def age_of(moment: datetime) -> timedelta:
    return datetime.now(UTC) - moment


def options(db: Database) -> str:
    """The options that point a suggested command at this unit and this deployment."""
    stack = os.environ.get("PIMBRIDGE_NAME")
    return f"--bu {db.unit} --stack {stack}" if stack else f"--bu {db.unit}"


def exclude_command(db: Database, key: str, version: str) -> str:
    return f"pimbridge exclude {quote(key)} --version={quote(version)} {options(db)}"
