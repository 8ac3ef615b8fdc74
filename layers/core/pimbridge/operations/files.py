"""What happened to a file, and which of its lines were quarantined?"""

from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from pimbridge.accumulator import ledger
from pimbridge.accumulator.quarantine import open_lines
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.jsonb import Json
from pimbridge.operations.context import Context
from pimbridge.queries import query


class FileVersion(Struct):
    key: str
    version: str
    status: str
    error: str | None
    size: int
    sha256: str | None
    record_count: int
    rejected_count: int
    first_seen_at: datetime
    is_excluded: bool
    is_withdrawn: bool
    excluded_entities: list[str]


class Event(Struct):
    id: int
    event_time: datetime
    event_type: str
    source_file: str | None
    version: str | None
    records_processed: int
    records_inserted: int
    records_updated: int
    records_deleted: int
    records_unchanged: int
    records_rejected: int
    error_message: str | None
    replay_date: datetime | None
    awaits_replay: bool
    metadata: Json


class Events(Struct):
    files: list[FileVersion]  # of the file that was asked about
    events: list[Event]  # the oldest first


class QuarantinedLine(Struct):
    source_file: str
    line: int
    entity_id: str | None
    reason: str
    is_open: bool  # false once it is resolved
    raw: str  # its first 1,000 bytes


class Quarantine(Struct):
    total: int
    records: list[QuarantinedLine]


class _QuarantineRow(NamedTuple):
    source_file: str
    line: int
    entity_id: str | None
    reason: str
    is_open: bool
    raw: memoryview
    total: int


@query
def describe_files(db: Database, ids: list[int], most: int) -> list[FileVersion]: ...


@query
def list_events(db: Database, ids: list[int] | None, most: int) -> list[Event]: ...


@query
def list_quarantine(
    db: Database, ids: list[int] | None, open_ids: list[int], resolved_too: bool, most: int
) -> list[_QuarantineRow]: ...


def events(context: Context, file: str | None = None, limit: int = 20) -> Events:
    db = context.db
    with db.snapshot():
        ids = _file_ids(db, file)
        return Events(describe_files(db, ids or [], limit), list_events(db, ids, limit)[::-1])


def quarantine(
    context: Context, file: str | None = None, resolved_too: bool = False, limit: int = 50
) -> Quarantine:
    db = context.db
    with db.snapshot():
        open_ids = [line.id for line in open_lines(db)]
        rows = list_quarantine(db, _file_ids(db, file), open_ids, resolved_too, limit)
    lines = [
        QuarantinedLine(*row[:5], raw=bytes(row.raw).decode(errors="backslashreplace"))
        for row in rows
    ]
    return Quarantine(rows[0].total if rows else 0, lines)


def _file_ids(db: Database, name: str | None) -> list[int] | None:
    """The ids of a file's versions. None stands for every file."""
    if name is None:
        return None
    if not (ids := [version.id for version in ledger.find_files(db, name)]):
        raise UsageError(
            f"{db.unit} has no file {name}. It has not arrived, or came to another unit's folder."
        )
    return ids
