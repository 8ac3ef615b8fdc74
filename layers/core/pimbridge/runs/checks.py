"""Reasons to hold a run back from the shops."""

from collections.abc import Iterator

from pimbridge.accumulator import catalog, snapshots
from pimbridge.config import tables
from pimbridge.config.limits import Limits
from pimbridge.database import Database
from pimbridge.jsonb import Json
from pimbridge.runs import publish, published_items
from pimbridge.runs.feed import Feed
from pimbridge.runs.index import decode_entry
from pimbridge.runs.publish import Destination
from pimbridge.runs.published_items import PublishedItems
from pimbridge.units import ALL


def unfinished_loading(db: Database) -> Iterator[str]:
    if (snapshot := snapshots.inspect(db)) and snapshot.unloaded:
        yield (
            f"the snapshot of {snapshot.stamp} is partly loaded: {', '.join(snapshot.unloaded[:5])}"
        )
    if count := db.value("count_replays"):
        yield f"a replay is unfinished: {count} files are still marked"
    if not catalog.follows_settings(db):
        yield "the history is not yet merged under the changed delta_mode or stamp_time_zone"


def before_comparing(db: Database, destination: Destination, feed: Feed) -> list[str]:
    """The reasons to hold a feed that need no baseline."""
    if db.unit != ALL:
        return [*feed.holds, *unfinished_loading(db)]
    holds, items = list(feed.holds), set(feed.item_ids)
    for unit, part in feed.index.parts.items():
        with db.visiting(unit):
            own = {item.id for e in part.entries for item in decode_entry(e).outline.items} & items
            holds += (f"{unit}: {reason}" for reason in _troubles(db, destination, own))
    return holds


def _troubles(db: Database, destination: Destination, items: set[str]) -> Iterator[str]:
    """What keeps one unit from going into the target all."""
    yield from unfinished_loading(db)
    if not publish.is_live(db, destination):
        yield "it is in shadow"
    if db.value("is_held"):
        yield "its last run is held"
    # Check each unit's loss, since the total would hide a small unit's.
    limits = tables.read(db).limits
    for last in db.dicts("get_last_published_run"):
        before = published_items.unpack(last["roster"]).ids
        lost = sum(item not in items for item in before)
        yield from loss(limits, lost, len(before), limits.hold_items_gone_percent, "items are gone")


def shrinkage(
    limits: Limits,
    now: PublishedItems,
    files: dict[str, Json],
    before: PublishedItems,
    files_before: dict[str, Json],
) -> Iterator[str]:
    """Against the last published run."""
    gone = len(set(before.numbers).difference(now.numbers))
    percent = limits.hold_items_gone_percent
    yield from loss(limits, gone, len(before.numbers), percent, "Item#s are gone")

    gone = len(set(before.categories).difference(now.categories))
    percent = limits.hold_categories_gone_percent
    yield from loss(limits, gone, len(before.categories), percent, "category ids are gone")

    bare, percent = now.lost_categories_since(before), limits.hold_items_uncategorised_percent
    yield from loss(limits, bare, len(before.ids), percent, "items lost all their categories")

    rows_before = {file["csv_name"]: file["rows"] for file in files_before.values()}
    for name, file in files.items():
        total, percent = rows_before.get(file["csv_name"], 0), limits.hold_rows_lost_percent
        yield from loss(limits, total - file["rows"], total, percent, f"rows of {name} are gone")


def loss(limits: Limits, lost: int, total: int, percent: float, what: str) -> Iterator[str]:
    if lost > limits.hold_above_rows and lost * 100 > percent * total:
        yield f"{lost:,} of {total:,} {what}, over the limit of {percent:g}%"
