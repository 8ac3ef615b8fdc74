"""Reasons to hold a run back from the shops."""

from collections.abc import Iterator

from pimbridge.accumulator import catalog, snapshots
from pimbridge.config import layout
from pimbridge.config.limits import Limits
from pimbridge.database import Database
from pimbridge.heiler.feed import Feed
from pimbridge.jsonb import Json
from pimbridge.runs.published_items import PublishedItems

NO_ITEMS = "there are no items"  # the one reason that force does not lift


def unfinished_loading(db: Database) -> Iterator[str]:
    if (snapshot := snapshots.inspect(db)) and snapshot.unloaded:
        yield (
            f"the snapshot of {snapshot.stamp} is partly loaded: {', '.join(snapshot.unloaded[:5])}"
        )
    if count := db.value("count_replays"):
        yield f"a replay is unfinished: {count} files are still marked"
    if not catalog.follows_settings(db):
        yield "the history is not yet merged under the changed delta_mode or stamp_time_zone"


def emptiness(feed: Feed) -> Iterator[str]:
    if not feed.roster.ids:
        yield NO_ITEMS
    if not feed.definitions.attributes:
        yield "there is no AttributeFile that defines Product or Item attributes"
    elif feed.findings.counts[
        "undefined_attribute"
    ] > feed.config.limits.hold_above_rows and not any(
        definition["EntityTypeId"] == "Item" for definition in feed.definitions.attributes.values()
    ):
        yield "the AttributeFile defines no Item attribute"
    if layout.CATEGORIES in feed.tables and not feed.roster.categories:
        yield "there are no categories"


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
