"""Write a feed: the CSV files, the findings and the index, in a run's own folder."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import msgspec

from pimbridge import storage
from pimbridge.batches import Progress, quietly, rare_collections
from pimbridge.config import layout, tables
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.excerpts import Excerpt
from pimbridge.heiler.sources import Rows
from pimbridge.heiler.writer import Writer, noting
from pimbridge.model.findings import Finding
from pimbridge.runs import all_units, index, reuse
from pimbridge.runs.assembly import Assembly, EarlierFileUnusable, WrittenFile
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.findings import Findings
from pimbridge.runs.index import Index, Part
from pimbridge.runs.reuse import ReuseMismatch
from pimbridge.units import ALL

log = logging.getLogger(__name__)

NO_ITEMS = "There are no items."
_UNDECIDED = "Nobody has decided what fills these columns"

# Is given a unit's catalog, each product with bytes that change whenever its model may have, and
# the rows of the files that are not about items.
Recorder = Callable[[Catalog, Iterator[tuple[str, bytes]], dict[str, Rows]], None]


class Reuse(msgspec.Struct):
    reused: int  # products whose rows were copied from the earlier run
    rendered: int
    mismatch: str | None = None  # set if the check of a sample found rows that were out of date


class Feed(msgspec.Struct):
    config: Config  # its `files` are those that were written
    files: dict[str, WrittenFile]  # by file name
    findings: Findings
    item_ids: list[str]  # of the published items
    item_numbers: list[str]  # theirs, as written
    holds: list[str]  # reasons not to publish it, whatever came before
    index: Index
    reuse: Reuse
    excerpts: dict[str, Excerpt]  # of its files and the earlier run's, by SHA-256


def is_final(hold: str) -> bool:
    """Whether this is a reason to hold that neither approve nor --force lifts."""
    return hold == NO_ITEMS or hold.startswith(_UNDECIDED)


def write_feed(
    db: Database,
    folder: str,
    earlier_folder: str | None = None,
    progress: Progress = quietly,
    record: Recorder | None = None,
) -> Feed:
    """Call this within db.snapshot(). Rows that have not changed come from `earlier_folder`."""
    feed = _write_with_reuse(db, folder, earlier_folder, progress, record)
    index.write(folder, feed.index)  # only now, when the earlier index has left memory
    return feed


def _write_with_reuse(
    db: Database,
    folder: str,
    earlier_folder: str | None,
    progress: Progress,
    record: Recorder | None,
) -> Feed:
    mismatch = None
    if earlier := index.read(earlier_folder) if earlier_folder else None:
        try:
            return _write(db, folder, earlier, progress, record)
        except (EarlierFileUnusable, ReuseMismatch) as error:
            log.warning("%s Rendering everything instead.", error)
            mismatch = str(error) if isinstance(error, ReuseMismatch) else None
    feed = _write(db, folder, None, progress, record)
    feed.reuse.mismatch = mismatch
    return feed


@rare_collections()
def _write(
    db: Database, folder: str, earlier: Index | None, progress: Progress, record: Recorder | None
) -> Feed:
    if db.unit == ALL:
        writer, catalogs, holds = all_units.read(db, earlier)
    else:
        catalog = Catalog(db, tables.read(db), earlier)
        writer, catalogs, holds = catalog.writer, [catalog], []
    findings = Findings()
    if db.unit != ALL:  # there, each unit's own run has these
        findings.add(catalog.categories.findings + catalog.item_findings)

    feed, item_ids, item_numbers = Assembly(writer, earlier), list[str](), list[str]()
    with ExitStack() as temporary_files:
        for catalog in catalogs:
            with db.visiting(catalog.unit):
                ranges = reuse.ranges(catalog, temporary_files, progress)
                # First, so that its working memory is free again before the index grows.
                _add_published_items(catalog, item_ids, item_numbers)
                part = feed.add(catalog, ranges)
            findings.add(part.all_findings())
        found: list[Finding] = []
        other_rows = writer.other_rows(catalog.categories, found, findings.about_names)
        progress(f"Saving {db.unit}", 0, 1)
        files = feed.save(folder, other_rows, noting(found))
    findings.add(found)
    storage.write(f"{folder}/{layout.FINDINGS}", findings.as_csv())
    if record and db.unit != ALL:
        record(catalog, _model_fingerprints(part), other_rows)

    holds += _holds(writer, findings, bool(item_ids), other_rows.get(layout.CATEGORIES) != [])
    counts = Reuse(feed.reused, sum(len(c.places) for c in catalogs) - feed.reused)
    return Feed(
        writer.config,
        files,
        findings,
        item_ids,
        item_numbers,
        holds,
        feed.index,
        counts,
        feed.excerpts,
    )


def _add_published_items(catalog: Catalog, item_ids: list[str], written: list[str]) -> None:
    """Add each published item's EntityId, and its Item# as written."""
    owned, published = catalog.numbers.items_of.values(), catalog.numbers.published
    numbers = {item: number for items in owned for item in items if (number := published(item))}
    item_ids += numbers
    written += catalog.writer.check_ids("item_number", numbers)


def _model_fingerprints(part: Part) -> Iterator[tuple[str, bytes]]:
    for product_id, entry, checksum in zip(
        part.product_ids(), part.entries, part.checksums, strict=True
    ):
        yield product_id, index.decode_entry(entry).fingerprint + checksum.to_bytes(4)


def _holds(
    writer: Writer, findings: Findings, has_items: bool, has_categories: bool
) -> Iterator[str]:
    if not has_items:
        yield NO_ITEMS
    types = {definition["EntityTypeId"] for definition in writer.definitions.attributes.values()}
    uses_undefined = findings.counts["undefined_attribute"] > writer.config.limits.hold_above_rows
    if not types:
        yield "There is no AttributeFile that defines Product or Item attributes."
    elif uses_undefined and "Item" not in types:
        yield "The AttributeFile defines no Item attribute."
    if layout.CATEGORIES in writer.tables and not has_categories:
        yield "There are no categories."
    for file in writer.config.files.values():
        if names := [column.name for column in file.columns if column.is_undecided]:
            yield (
                f"{_UNDECIDED} of {file.file_name}: "
                f"{', '.join(names)}. Give each another source_type: static, with no source_value, "
                "if it is meant to be blank."
            )
