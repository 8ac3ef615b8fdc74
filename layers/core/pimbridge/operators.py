"""Who is at work, for the logs of configuration changes and of approvals.

The name is the operator's own word, not a proof: access is for IAM and PostgreSQL to decide.
"""

import getpass
import os

from pimbridge.database import Database
from pimbridge.queries import query

MIGRATION = "migration"  # the operator that inserts a new unit's, or a new version's, defaults


def local_name() -> str:
    """The person at this machine."""
    try:
        return os.environ.get("PIMBRIDGE_OPERATOR") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return ""


@query
def set_operator(db: Database, name: str, for_transaction: bool = False) -> None:
    """Name the operator for the rest of the session. An empty name means the database user."""


@query
def current_operator(db: Database) -> str: ...
