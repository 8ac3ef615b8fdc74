"""Find the object versions that the ledger lacks, at a cost that does not grow with the years."""

import time
from datetime import UTC, datetime, timedelta

from pimbridge.accumulator import bucket, ledger
from pimbridge.batches import batched
from pimbridge.database import Database
from pimbridge.queries import query

KNOWN_VERSIONS_PER_SWEEP = 10_000


@query
def save_sweep_cursor(db: Database, cursor: str) -> None: ...


def discover(db: Database, root: str, folders: list[str], deadline: float) -> None:
    """Register new versions. In a large export, each sweep lists only a part of the keys.

    It goes on from a saved key, and also lists the folders where new files land. The cursor is a
    key because a time would miss an upload that began before it and ended after.
    """
    start = ledger.get_unit_state(db).sweep_cursor
    end = _walk(db, root, sorted(f"{folder}/" for folder in folders), start, deadline)
    save_sweep_cursor(db, end)
    if start or end:
        for prefix in _where_new_files_land(folders):
            ledger.register(db, root, [v for key in bucket.versions(root, prefix) for v in key])


def _walk(db: Database, root: str, prefixes: list[str], cursor: str, deadline: float) -> str:
    """List from the cursor until enough known versions are seen. Give the next cursor, or ""."""
    known = 0
    for prefix in prefixes:
        is_inside = cursor.startswith(prefix)
        if cursor > prefix and not is_inside:
            continue
        listed = bucket.versions(root, prefix, cursor if is_inside else "")
        for keys in batched(listed, KNOWN_VERSIONS_PER_SWEEP // 10, len):
            versions = [version for key in keys for version in key]
            known += len(versions) - ledger.register(db, root, versions)
            if known >= KNOWN_VERSIONS_PER_SWEEP or time.monotonic() > deadline:
                return versions[-1].key
    return ""


def _where_new_files_land(folders: list[str]) -> list[str]:
    now = datetime.now(UTC)
    months = sorted({f"PRODUCT/{now + timedelta(days=days):%Y/%m}/" for days in (-1, 0, 1)})
    return [
        f"{folder}/{inner}"
        for folder in folders
        for inner in ("AttributeFile", "CHANNEL/", *months)
    ]
