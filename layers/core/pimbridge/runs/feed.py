"""Write a feed: the CSV files, the findings and the index, in a run's own folder."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain

import msgspec

from pimbridge import processes, storage
from pimbridge.batches import Progress, quietly
from pimbridge.config import layout, tables
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.heiler.sources import Rows
from pimbridge.heiler.writer import Writer, noting
from pimbridge.model.findings import Finding
from pimbridge.runs import all_units, assembly, index, reuse
from pimbridge.runs.assembly import EarlierFileUnusable, WrittenFile
from pimbridge.runs.catalog import Catalog, code_fingerprint
from pimbridge.runs.findings import Findings
from pimbridge.runs.index import FilePart, Index, IndexedFile, Part
from pimbridge.runs.reuse import ReuseMismatch, Stretch
from pimbridge.units import ALL

log = logging.getLogger(__name__)

NO_ITEMS = "There are no items."  # the one reason for a hold that nothing lifts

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
    item_ids: list[str]  # these three have a member for each published item
    item_numbers: list[str]  # as written
    product_ids: list[str]
    category_ids: list[str]  # as written
    holds: list[str]  # reasons not to publish it, whatever came before
    index: Index
    reuse: Reuse


def write_feed(
    db: Database,
    folder: str,
    earlier_folder: str | None = None,
    progress: Progress = quietly,
    record: Recorder | None = None,
) -> Feed:
    """Call this within db.snapshot(). Rows that have not changed come from `earlier_folder`."""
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


def _write(
    db: Database, folder: str, earlier: Index | None, progress: Progress, record: Recorder | None
) -> Feed:
    if db.unit == ALL:
        writer, catalogs, holds = all_units.read(db, earlier)
    else:
        catalog = Catalog(db, tables.read(db), earlier)
        writer, catalogs, holds = catalog.writer, [catalog], []
    new, findings = Index(code_fingerprint(), {}, {}, {}, {}), Findings()
    stretches: list[Stretch] = []
    ends = {name: len(table.header()) for name, table in writer.item_tables.items()}
    items: dict[str, str] = {}  # each published item's product
    numbers: list[str] = []
    with ExitStack() as stack:
        for catalog in catalogs:
            unit = catalog.unit
            with db.visiting(unit):
                since = earlier.last_events.get(unit, 0) if earlier else 0
                own = reuse.stretches(catalog, since, stack, progress)
                new.last_events[unit] = reuse.get_last_event_id(db)
            new.item_number_fields[unit] = catalog.config.rules.item_number_fields
            new.parts[unit] = part = _joined(own, ends)
            stretches += own
            if db.unit != ALL:  # each unit's own run has these
                findings.add(catalog.categories.findings + catalog.item_findings)
            findings.add(part.all_findings())
            published = _published_items(catalog)
            written = catalog.writer.check_ids(
                "item_number", {i: catalog.numbers.numbers[i] for i in published}
            )
            items |= published
            numbers += written
        found: list[Finding] = []
        other_rows = writer.other_rows(catalogs[0].categories, found, findings.about_names)
        others = {
            name: (len(rows), writer.tables[name].write([rows], noting(found))[0])
            for name, rows in other_rows.items()
        }
        findings.add(found)
        progress(f"Saving {db.unit}", 0, 1)
        files = _save(writer, folder, new, stretches, earlier, others)
    storage.write(f"{folder}/{layout.FINDINGS}", findings.as_csv())
    index.write(folder, new)
    if record and db.unit != ALL:
        record(catalogs[0], _model_fingerprints(new.parts[db.unit]), other_rows)

    category_ids = []
    if layout.CATEGORIES in writer.tables:
        ids = [category.id for category in catalogs[0].categories.in_order]
        category_ids = writer.config.id_chain("category_id").each(ids)
    holds += _holds(writer, findings, bool(items), bool(category_ids))
    reused = sum(s.end - s.start for s in stretches if s.files is None)
    counts = Reuse(reused, sum(s.end - s.start for s in stretches) - reused)
    return Feed(
        writer.config,
        files,
        findings,
        list(items),
        numbers,
        list(items.values()),
        category_ids,
        holds,
        new,
        counts,
    )


def _joined(stretches: list[Stretch], ends: dict[str, int]) -> Part:
    """The stretches as one part that starts at the files' `ends`, which move on past it."""
    part = Part(files={name: FilePart(end) for name, end in ends.items()})
    for stretch in stretches:
        part.extend(stretch.part, stretch.start, stretch.end)
    for name, file in part.files.items():
        ends[name] += sum(file.sizes)
    return part


def _published_items(catalog: Catalog) -> dict[str, str]:
    incomplete = catalog.numbers.incomplete
    owned = catalog.numbers.items_of.items()
    return {item: product for product, items in owned for item in items if item not in incomplete}


def _save(
    writer: Writer,
    folder: str,
    new: Index,
    stretches: list[Stretch],
    earlier: Index | None,
    others: dict[str, tuple[int, bytes]],
) -> dict[str, WrittenFile]:
    """Write every file, in threads, and note those that are about items in the index."""

    def save(name: str) -> WrittenFile:
        table = writer.tables[name]
        uri, header = f"{folder}/{table.file.file_name}", table.header()
        if name in others:
            return assembly.write_file(uri, name, others[name][0], [header, others[name][1]])
        rows = sum(sum(part.files[name].rows) for part in new.parts.values())
        chunks = chain([header], assembly.chunks_of(name, stretches, earlier))
        written = assembly.write_file(uri, name, rows, chunks)
        new.files[name] = IndexedFile(
            table.file.file_name, header, written.sha256, table.file.dialect
        )
        return written

    largest_first = sorted(writer.tables, key=lambda name: name not in layout.VALUE_FILES)
    with ThreadPoolExecutor(processes.CORES) as threads:
        saved = dict(zip(largest_first, threads.map(save, largest_first), strict=True))
    return {table.file.file_name: saved[name] for name, table in writer.tables.items()}


def _model_fingerprints(part: Part) -> Iterator[tuple[str, bytes]]:
    for product_id, entry, checksum in zip(
        part.product_ids, part.entries, part.checksums, strict=True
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
                f"Nobody has decided what fills these columns of {file.file_name}: "
                f"{', '.join(names)}. Give each a source_type other than undecided."
            )
