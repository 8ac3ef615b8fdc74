"""Check that a snapshot's parts have all loaded. Nothing marks its last part."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from pimbridge.database import Database
from pimbridge.queries import query


class Snapshot(NamedTuple):
    stamp: datetime
    unloaded: list[str]  # the parts that are missing, failed or waiting, each as a clause
    damaged: list[str]  # the parts from which records may be missing, each as a clause


class Part(msgspec.Struct):
    key: str
    name: str
    part: int | None
    name_stamp: datetime
    status: str
    rejected_count: int
    is_excluded: bool
    is_complete: bool
    has_exclusions: bool


@query
def list_snapshot_parts(db: Database, stamp: datetime | None) -> list[Part]: ...


def inspect(db: Database, stamp: datetime | None = None) -> Snapshot | None:
    """The snapshot with this stamp or, without one, the newest that has loaded a part."""
    parts = list_snapshot_parts(db, stamp)
    if not parts:
        return None
    numbers = {part.part for part in parts if part.part is not None}
    gaps = sorted(set(range(1, max(numbers, default=0))) - numbers)
    unloaded = [f"part {gap} has not arrived" for gap in gaps[:5]]
    damaged = []
    included = {part.name for part in parts if not part.is_excluded}
    complete = {part.name for part in parts if part.is_complete}
    for part in parts:
        if part.is_excluded:
            if part.name not in included:
                damaged.append(f"{part.key} is excluded")
        elif part.status != "loaded":
            # The part is still there if only its correction or a copy has not loaded.
            faults = damaged if part.name in complete else unloaded
            faults.append(f"{part.key} {'failed' if part.status == 'failed' else 'waits'}")
        elif part.has_exclusions:
            damaged.append(f"{part.key} has an excluded entity")
        elif part.rejected_count:
            damaged.append(f"{part.key} has a rejected line")
    return Snapshot(parts[0].name_stamp, unloaded, damaged)
