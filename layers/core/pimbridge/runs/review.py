"""Set a written feed against its baseline: what has changed, what holds it, and why."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from pimbridge import storage
from pimbridge.batches import Progress, rare_collections
from pimbridge.compare import folders
from pimbridge.compare.feeds import ITEM, Comparison
from pimbridge.compare.fields import Field, Kind
from pimbridge.compare.folders import FileEntry, Folder
from pimbridge.compare.keys import KEYS
from pimbridge.compare.tally import ITEMS, LISTED, Tally, shown
from pimbridge.config import layout
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.runs import causes, checks, index, published_items, rules
from pimbridge.runs.baseline import Baseline
from pimbridge.runs.causes import Tracer
from pimbridge.runs.feed import Feed
from pimbridge.runs.published_items import PublishedItems
from pimbridge.runs.records import Attempt, Cause, Hold, Renumbering, Review
from pimbridge.runs.rules import Breach, Rules
from pimbridge.units import ALL

CHANGES = "changes.jsonl"  # in the run's folder: the first changes of each field
_MOST_CHANGES, _FEW = 100_000, 20  # after so many in all, only a few more of each field
UNREADABLE = "unreadable-baseline"


class Reviewed(NamedTuple):
    review: Review
    item_counts: dict[str, int]
    files: dict[str, FileEntry]
    items: PublishedItems
    renumbered: list[Renumbering]
    net_change: dict[str, int]


class ListedChange(msgspec.Struct):
    id: str
    field: str
    kind: Kind
    before: str
    after: str


def review(
    db: Database, run: Attempt, feed: Feed, baseline: Baseline, progress: Progress
) -> Reviewed:
    earlier = baseline.run or baseline.last_accepted
    before = published_items.of_run(db, earlier.id) if earlier else PublishedItems()
    items = PublishedItems(feed.item_ids, feed.item_numbers)
    renumbered = items.follow(before)
    files = {
        name: folders.describe(feed.config.files[file.csv_name], file.rows, file.bytes, file.sha256)
        for name, file in feed.files.items()
    }
    arrivals = causes.list_arrivals(db, earlier.started_at if earlier else None, run.started_at)
    holds = list(checks.shrunken_snapshots(db, feed.config.limits, arrivals))
    total = len(items.ids)
    if baseline.folder is None:
        listed = {"added": items.numbers[:LISTED], "removed": [], "changed": []}
        found = Review(baseline.description, holds, item_numbers=listed)
        return Reviewed(
            found, {"added": total, "removed": 0, "changed": 0}, files, items, renumbered, {}
        )

    tally, rows_before, breaches = Tally(), {}, []
    try:
        comparison = _comparison(
            baseline, folders.of_run(run.folder, run.id, files), feed, progress
        )
        _count(comparison, tally, run.folder)
        recent = rules.publications_up_to(db, run.blower_folder or "", baseline.folder.run_id)
        breaches = Rules(feed.config.limits, comparison, tally, total).check(
            renumbered if baseline.run else [], recent, baseline.blower_has_files
        )
        rows_before = comparison.old_row_counts()
    except (FileError, FileNotFoundError, PermissionError) as error:
        reason = str(error).rstrip(".")
        holds.append(
            Hold(UNREADABLE, f"{baseline.folder.uri} cannot be checked against: {reason}.")
        )
    if breaches and db.unit != ALL:  # each unit's own run traces its files
        tracer = None
        if baseline.run:
            tracer = Tracer(db, baseline.run.started_at, arrivals, feed.config, files.values())
        _trace(breaches, tracer, items, before)

    kinds: tuple[Kind, ...] = ("added", "removed", "changed")
    found = Review(
        baseline.description,
        holds + [breach.hold for breach in breaches],
        tally.by_field(),
        new_attributes=sorted(tally.listed[Field(layout.ATTRIBUTES, ""), "added"]),
        item_numbers={kind: sorted(tally.listed[ITEMS, kind]) for kind in kinds},
        rows_before=rows_before,
    )
    net = {field.label: count for field, count in tally.net.items() if count}
    return Reviewed(found, tally.item_counts(), files, items, renumbered, net)


def _comparison(baseline: Baseline, new: Folder, feed: Feed, progress: Progress) -> Comparison:
    """Raises FileError unless the baseline's rows can be matched with ours."""
    assert baseline.folder
    earlier = index.read(baseline.run.folder) if baseline.run else None
    ranges = index.differing_ranges(earlier, feed.index) if earlier else None
    comparison = Comparison(
        baseline.folder, new, ranges=ranges, with_dropped_columns=True, progress=progress
    )
    for names in comparison.names:
        if names.csv_name == layout.ITEMS and not (names.old and names.new):
            raise FileError(f"it has CSV files, but none called {names.new or names.old}")
    for pair in comparison.pairs.values():
        role = KEYS[pair.csv_name][0]
        if not pair.subject and (role == ITEM or layout.IDS[role] == pair.csv_name):
            header = new.entries[pair.name].header_of(role)
            raise FileError(f"its {pair.name} has no column {header}, by which rows are matched")
    return comparison


def _count(comparison: Comparison, tally: Tally, folder: str) -> None:
    written, total = Counter[Field](), 0
    encode = msgspec.json.Encoder().encode
    with storage.writer(f"{folder}/{CHANGES}") as file, rare_collections():
        for entity in comparison.entities():
            changes = tally.fields.changes(entity)
            tally.add(entity, changes)
            for key, field, kind, before, after in changes:
                if written[field] < (LISTED if total < _MOST_CHANGES else _FEW):
                    written[field] += 1
                    total += 1
                    listed = ListedChange(key, field.label, kind, shown(before), shown(after))
                    file.write(encode(listed) + b"\n")


def listed_changes(folder: str) -> Iterator[ListedChange]:
    if CHANGES in storage.names(folder):
        with storage.reader(f"{folder}/{CHANGES}") as file:
            yield from map(msgspec.json.Decoder(ListedChange).decode, file)


def _trace(
    breaches: list[Breach], tracer: Tracer | None, now: PublishedItems, before: PublishedItems
) -> None:
    """Give each hold its causes."""
    if tracer is None:
        text = "Blower's files are not from this database, so no input file can be named"
        breaches[0].hold.causes = [Cause("other", text)]
        return
    wanted = {number for breach in breaches for number, _ in breach.sample}
    item_ids = now.ids_of(wanted) | before.ids_of(wanted)
    for hold, sample in breaches:
        of_items = [(item_ids[n], f) for n, f in sample if f.is_of_items and n in item_ids]
        if sample:
            hold.causes = tracer.causes({field for _, field in sample}, of_items)
