"""Set a written feed against its baseline: what has changed, what holds it, and why."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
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
from pimbridge.csvs.reader import WrongEncoding
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.runs import causes, checks, index, published_items, rules
from pimbridge.runs.baseline import Baseline, is_plainly_csv
from pimbridge.runs.causes import Tracer
from pimbridge.runs.feed import Feed
from pimbridge.runs.published_items import PublishedItems
from pimbridge.runs.records import Attempt, Cause, Hold, Renumbering, Review, Run
from pimbridge.runs.rules import Breach, Rules
from pimbridge.units import ALL

CHANGES = "changes.jsonl"  # in the run's folder: the first changes of each field
_MOST_CHANGES, _FEW = 100_000, 20  # after so many in all, only a few more of each field
UNREADABLE = "unreadable-baseline"


class CheckedFeed(NamedTuple):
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
) -> CheckedFeed:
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
        return CheckedFeed(
            found, {"added": total, "removed": 0, "changed": 0}, files, items, renumbered, {}
        )

    new = folders.of_run(run.folder, run.id, files)
    tally, rows_before, breaches = Tally(), {}, []
    with _holding_if_unreadable(baseline.folder, holds):
        comparison = _comparison(baseline.folder, baseline.run, new, feed, progress)
        _count(comparison, tally, run.folder)
        last = baseline.run.id if baseline.run else None
        recent = rules.publications_up_to(db, run.blower_folder or "", last)
        breaches = Rules(feed.config.limits, comparison, tally, total).check(
            renumbered if baseline.run else [], recent, baseline.is_in_use
        )
        rows_before = comparison.old_row_counts()
        if not baseline.run and total > feed.config.limits.hold_above_rows:
            holds += _unmatched_files(comparison)
    if breaches and db.unit != ALL:  # each unit's own run traces its files
        tracer = None
        if baseline.run:
            tracer = Tracer(db, baseline.run.started_at, arrivals, feed.config, files.values())
        _trace(breaches, tracer, items, before)
    if baseline.altered:
        with _holding_if_unreadable(baseline.altered, holds):
            breaches += _against_altered(baseline, new, feed, breaches, progress)
    _name_attributes(breaches, new)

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
    return CheckedFeed(found, tally.item_counts(), files, items, renumbered, net)


@contextmanager
def _holding_if_unreadable(folder: Folder, holds: list[Hold]) -> Iterator[None]:
    try:
        yield
    except (FileError, FileNotFoundError, PermissionError) as error:
        reason = error.problem if isinstance(error, WrongEncoding) else str(error)
        message = f"{folder.uri} cannot be checked against: {reason.rstrip('.')}."
        holds.append(Hold(UNREADABLE, message))


def _unmatched_files(comparison: Comparison) -> Iterator[Hold]:
    """Against somebody else's files, where a file on one side only cannot be checked."""
    if lacking := ", ".join(n.new for n in comparison.names if n.new and not n.old):
        yield Hold("files", f"Blower's folder lacks {lacking}, which is therefore unchecked.")
    others = (n.old for n in comparison.names if n.old and not n.new and is_plainly_csv(n.old))
    if left := ", ".join(others):
        message = f"This run does not replace {left} in Blower's folder. Delete it there, or give "
        yield Hold("files", message + "one of our files its name with a file_name setting.")


def _against_altered(
    baseline: Baseline, new: Folder, feed: Feed, known: list[Breach], progress: Progress
) -> list[Breach]:
    """The further holds that Blower's files give, as somebody has left them."""
    assert baseline.altered and baseline.run
    comparison, tally = _comparison(baseline.altered, None, new, feed, progress), Tally()
    for entity in comparison.entities():
        tally.add(entity, tally.fields.changes(entity))
    found = Rules(feed.config.limits, comparison, tally, len(feed.item_ids)).check([], [], True)
    named = {(breach.hold.rule, breach.hold.field) for breach in known}
    further = [breach for breach in found if (breach.hold.rule, breach.hold.field) not in named]
    changed = ", ".join(sorted(baseline.run.manifest.files.keys() - baseline.altered.intact))
    for breach in further:
        text = f"In Blower's folder, {changed} was changed after run {baseline.run.id}"
        breach.hold.causes = [Cause("other", text)]
    return further


def _name_attributes(breaches: list[Breach], new: Folder) -> None:
    """An id such as 8100 tells a reviewer nothing."""
    names = folders.attribute_names(new) if breaches else {}
    for hold, sample in breaches:
        field = sample[0][1] if sample and hold.field else ITEMS
        name = "" if field.csv_name else names.get(field.name, "")
        if name.replace(" ", "").casefold() not in field.name.casefold():
            hold.message += f" Attribute {field.name} is {name}."


def _comparison(
    old: Folder, old_run: Run | None, new: Folder, feed: Feed, progress: Progress
) -> Comparison:
    """Raises FileError unless the old rows can be matched with ours."""
    earlier = index.read(old_run.folder) if old_run else None
    ranges = index.differing_ranges(earlier, feed.index) if earlier else None
    comparison = Comparison(
        old,
        new,
        ranges=ranges,
        excerpts=feed.excerpts,
        with_dropped_columns=True,
        progress=progress,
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
        if hold.rule == rules.FORM:
            hold.causes = list(tracer.configuration(set()))
        elif sample:
            hold.causes = tracer.causes({field for _, field in sample}, of_items)
