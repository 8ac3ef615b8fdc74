"""The ledger, which has a row for each version of each file, and the event log."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

import msgspec

from pimbridge.database import Database
from pimbridge.inriver import names
from pimbridge.inriver.names import Version
from pimbridge.jsonb import Json, dumps
from pimbridge.queries import query

COUNTS = ("inserted", "updated", "deleted", "unchanged", "rejected")
MAX_CRASHES = 5  # after five crashes, only a redrive or a command tries a file again


class File(msgspec.Struct):
    """One version of one file."""

    id: int
    key: str
    version: str
    version_no: int
    location: str
    etag: str
    size: int
    modified_at: datetime
    kind: str
    entity_type: str | None
    name_stamp: datetime | None
    stamp: datetime
    binary_stamp: bytes  # the stamp as a binary COPY takes it
    status: str
    sha256: str | None
    record_count: int
    rejected_count: int
    is_excluded: bool
    is_marked: bool  # for replay
    is_current: bool  # it is not excluded, and no other file has taken its place


class KnownVersion(msgspec.Struct):
    id: int
    key: str
    version: str
    stamp: datetime
    modified_at: datetime
    location: str
    etag: str
    size: int
    sha256: str | None


class UnitState(msgspec.Struct):
    delta_mode: str  # this and the time zone are those that the catalog was merged under
    stamp_time_zone: str
    sweep_cursor: str
    is_live: bool | None  # None until an operator chooses


@query
def get_unit_state(db: Database) -> UnitState: ...


@query
def get_file(db: Database, id: int) -> File: ...


get = get_file


@query
def find_version(db: Database, key: str, version: str) -> int | None: ...


@query
def find_files(db: Database, name: str, version: str | None = None) -> list[KnownVersion]:
    """Find versions by their file's key, name or full path, and by their id or number."""


@query
def list_known_versions(db: Database, keys: list[str]) -> list[KnownVersion]: ...


@query
def register_files(db: Database, files: str) -> None: ...


@query
def make_room_for_version(db: Database, key: str, version_no: int) -> None: ...


@query
def list_files_to_load(
    db: Database, waiting: bool, present_keys: list[str], max_crashes: int | None
) -> list[int]: ...


@query
def start_attempt(db: Database, id: int) -> None: ...


@query
def mark_loaded(db: Database, id: int, sha256: str | None, records: int, rejected: int) -> None: ...


@query
def mark_error(db: Database, id: int, status: str, error: str, event_id: int) -> None: ...


@query
def set_outcome_event(db: Database, id: int, event_id: int) -> None: ...


@query
def set_sha256(db: Database, id: int, sha256: str) -> None: ...


@query
def is_correction(db: Database, id: int) -> bool:
    """Whether this version replaces one that had loaded."""


@query
def update_withdrawals(db: Database, ids: list[int]) -> list[int]:
    """Decide again which files are replaced by these, and give those whose answer changed."""


@query
def insert_event(
    db: Database,
    event_type: str,
    file_id: int | None,
    error: str | None,
    counts: list[int],
    metadata: str,
) -> int: ...


def settle_withdrawals(db: Database, file: File) -> list[int]:
    return update_withdrawals(db, [file.id])


def known_versions(db: Database, keys: Iterable[str]) -> dict[str, list[KnownVersion]]:
    """Each key's versions, oldest first."""
    known = defaultdict(list)
    for version in list_known_versions(db, list(keys)):
        known[version.key].append(version)
    return known


def register(db: Database, location: str, versions: list[Version]) -> int:
    """Add the versions that the ledger lacks, and count them. Give each key's oldest first."""
    by_key = defaultdict(list)
    for version in versions:
        by_key[version.key].append(version)

    def keys_with_new_versions() -> dict[str, list[KnownVersion]]:
        known = known_versions(db, by_key)
        return {
            key: known[key]
            for key, listed in by_key.items()
            if {v.version for v in listed} - {v.version for v in known[key]}
        }

    if not keys_with_new_versions():  # the usual answer, which need not wait for a load's lock
        return 0
    with db.lock("load"), db.transaction():
        rows = [
            row | {"location": location}
            for key, known in keys_with_new_versions().items()
            for row in _new_rows(db, known, by_key[key])
        ]
        register_files(db, dumps(rows))
    return len(rows)


def _new_rows(db: Database, known: list[KnownVersion], listed: list[Version]) -> Iterator[Json]:
    """Number one key's new versions, and renumber the known ones that come after them."""
    name = names.parse(listed[0].key)._asdict()
    stamp, known_left = None, len(known)
    for number, version in enumerate(_oldest_first(known, listed), 1):
        if isinstance(version, KnownVersion):
            stamp, known_left = version.stamp, known_left - 1
            continue
        # A file restored from a backup has an old time, and is still the newer version.
        stamp = max(version.modified_at, stamp or version.modified_at)
        if known_left:
            make_room_for_version(db, version.key, number)
        yield version._asdict() | name | {"stamp": stamp, "version_no": number}


def _oldest_first(known: list[KnownVersion], listed: list[Version]) -> list[KnownVersion | Version]:
    """Merge the two lists. A slow multipart upload can appear between two known versions."""
    places = {version.version: place for place, version in enumerate(known)}
    merged: list[KnownVersion | Version] = list(known)
    next_known = len(known)
    for version in reversed(listed):
        if version.version in places:
            next_known = places[version.version]
        else:
            merged.insert(next_known, version)
    return merged


def to_load(db: Database) -> list[int]:
    """The files for a sweep: those that wait or are marked for replay, and are due for a try."""
    return list_files_to_load(db, waiting=True, present_keys=[], max_crashes=MAX_CRASHES)


def to_replay(db: Database) -> list[int]:
    """The marked files that may follow a delivery. One that has crashed is left to the sweep."""
    return list_files_to_load(db, waiting=False, present_keys=[], max_crashes=1)


def to_load_by_command(db: Database, present_keys: Iterable[str] = ()) -> list[int]:
    """All that wait or are marked, however often they were tried, and failed files still there."""
    return list_files_to_load(db, waiting=True, present_keys=list(present_keys), max_crashes=None)


def add_event(
    db: Database,
    event_type: str,
    file: File | None = None,
    *,
    counts: Counter[str] | None = None,
    error: str | None = None,
    metadata: Json,
) -> int:
    return insert_event(
        db,
        event_type,
        file_id=file.id if file else None,
        error=error,
        counts=[counts[name] if counts else 0 for name in COUNTS],
        metadata=dumps({"version": file.version, **metadata} if file else metadata),
    )
