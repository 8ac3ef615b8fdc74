"""Which files have arrived, and how did each end?"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from pimbridge.database import Database
from pimbridge.operations.context import Context
from pimbridge.queries import query

# "quarantined" is loaded, apart from some lines. "withdrawn" is replaced by a later version.
Outcome = Literal["loaded", "quarantined", "failed", "waiting", "excluded", "withdrawn"]


class FileEntry(Struct):
    key: str
    version: str
    kind: str
    stamp: datetime  # when inRiver exported it
    first_seen_at: datetime
    outcome: Outcome
    error: str | None
    record_count: int
    rejected_count: int


class FileList(Struct):
    total: int
    files: list[FileEntry]


@query
def find_file_entries(
    db: Database, text: str, outcome: Outcome | None, key: str | None, skipped: int, most: int
) -> FileList: ...


def list_files(
    context: Context,
    text: str = "",
    outcome: Outcome | None = None,
    key: str | None = None,
    offset: int = 0,
    limit: int = 50,
) -> FileList:
    """Each version of each file whose key holds `text`, or is `key`. The newest export is first."""
    return find_file_entries(context.db, text.strip(), outcome, key, offset, limit)
