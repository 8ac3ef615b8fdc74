"""Parts of the commands that messages tell an operator to run."""

import os
from shlex import quote

from pimbridge.database import Database


def options(db: Database) -> str:
    """What aims a command at this unit. Without --stack, it would run on the reader's laptop."""
    stack = os.environ.get("PIMBRIDGE_NAME")
    return f"--bu {db.unit} --stack {stack}" if stack else f"--bu {db.unit}"


def exclude_command(db: Database, key: str, version: str) -> str:
    return f"pimbridge exclude {quote(key)} --version={quote(version)} {options(db)}"


def approve_command(db: Database, run_id: str) -> str:
    return f"pimbridge approve {run_id} --reason TEXT {options(db)}"
