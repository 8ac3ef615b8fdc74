"""Reasons to hold a run that lie in its input, or in the units of the target `all`."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from pimbridge.accumulator import catalog, snapshots
from pimbridge.config import tables
from pimbridge.config.limits import Limits
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs import publish, published_items, records
from pimbridge.runs.causes import Arrival, file_cause
from pimbridge.runs.feed import Feed
from pimbridge.runs.index import decode_entry
from pimbridge.runs.publish import Destination
from pimbridge.runs.records import Hold
from pimbridge.runs.rules import over_limit
from pimbridge.text import counted
from pimbridge.units import ALL

_NAMED = 5


class Part(NamedTuple):
    key: str
    version: str
    stamp: datetime
    is_loaded: bool
    is_complete: bool
    rejected_last_line: memoryview | None


@query
def list_newest_snapshot_parts(db: Database) -> list[Part]: ...


@query
def count_unfinished_replays(db: Database) -> int: ...


def without_baseline(db: Database, destination: Destination, feed: Feed) -> Iterator[Hold]:
    """Call this in the snapshot in which the feed was written."""
    yield from (Hold("catalog", message) for message in feed.holds)
    if db.unit != ALL:
        yield from _unfinished_loading(db)
        return
    items = set(feed.item_ids)
    for unit, part in feed.index.parts.items():
        own = {item.id for e in part.entries for item in decode_entry(e).outline} & items
        with db.visiting(unit):
            holds = [*_unfinished_loading(db), *_keeps_out_of_all(db, destination, own)]
        yield from (replace(hold, message=f"{unit}: {hold.message}") for hold in holds)


def _keeps_out_of_all(db: Database, destination: Destination, items: set[str]) -> Iterator[Hold]:
    if not publish.is_live(db, destination):
        yield Hold("unit", "it is in shadow.")
    if (last := records.get_last_written_run(db)) and last.is_held:
        yield Hold("unit", "its last run is held.")
    # Check each unit's loss, since the total would hide a small unit's.
    if published := records.get_published_run(db):
        before = published_items.of_run(db, published.id).ids
        lost, limits = sum(item not in items for item in before), tables.read(db).limits
        yield from over_limit(
            limits, "hold_items_gone_percent", lost, len(before), "items are gone"
        )


def _unfinished_loading(db: Database) -> Iterator[Hold]:
    if (snapshot := snapshots.inspect(db)) and snapshot.unloaded:
        missing = ", ".join(snapshot.unloaded[:_NAMED])
        yield Hold("snapshot", f"The snapshot of {snapshot.stamp} is partly loaded: {missing}.")
    yield from _newest_snapshot(db)
    if count := count_unfinished_replays(db):
        yield Hold("replay", f"A replay is unfinished, with {counted(count, 'file')} still marked.")
    if not catalog.follows_settings(db):
        message = "The history is not yet merged under the changed delta_mode or stamp_time_zone."
        yield Hold("replay", message)


def _newest_snapshot(db: Database) -> Iterator[Hold]:
    parts = list_newest_snapshot_parts(db)
    if parts and not any(part.is_loaded for part in parts):
        found = [file_cause(db, p.key, p.version, "is not loaded") for p in parts[:_NAMED]]
        message = f"No part of the newest snapshot, of {parts[0].stamp}, is loaded."
        yield Hold("snapshot", message, causes=found)
    complete = {part.key for part in parts if part.is_complete}  # a cut version replaces nothing
    for part in parts:
        if part.key not in complete and _is_cut_off(bytes(part.rejected_last_line or b"")):
            cause = file_cause(db, part.key, part.version, "ends in the middle of a record")
            message = f"The last line of {part.key}, in the newest snapshot, is cut off."
            yield Hold("snapshot", message, causes=[cause])


def _is_cut_off(line: bytes) -> bool:
    """As against whole, and rejected for what it says."""
    if not (line := line.strip()).endswith(b"}"):
        return line.startswith(b"{")
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return False


def shrunken_snapshots(db: Database, limits: Limits, arrivals: list[Arrival]) -> Iterator[Hold]:
    for file in arrivals:
        lost, what = file.earlier_records - file.records, f"records of {file.key} are gone"
        for hold in over_limit(
            limits, "hold_snapshot_shrunk_percent", lost, file.earlier_records, what
        ):
            hold.causes = [
                file_cause(db, file.key, file.version, "was sent again, with fewer records")
            ]
            yield hold
