"""Render products into temporary files, on several cores if there are many."""

import tempfile
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from itertools import islice
from typing import IO, NamedTuple

from pimbridge import processes
from pimbridge.batches import Progress, batched, quietly
from pimbridge.database import Database
from pimbridge.jsonb import Json
from pimbridge.model import numbers
from pimbridge.model.items import Product
from pimbridge.queries import query
from pimbridge.runs import index
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.index import Entry, FilePart, Part

ITEMS_PER_PROCESS = 250  # fewer would not repay starting it
ITEMS_PER_SHARE = 200  # the least that a process takes at a time
_ITEMS_PER_BATCH = 25  # few enough to stay in the processor's cache

Files = dict[str, IO[bytes]]  # by default name


class Rendered(NamedTuple):
    part: Part
    files: Files | None  # the temporary ones, or None for the earlier run's


@query
def export_snapshot(db: Database) -> str: ...


@query
def import_snapshot(db: Database, snapshot: str) -> None: ...


def render(
    catalog: Catalog, product_ids: list[str], stack: ExitStack, progress: Progress
) -> list[Rendered]:
    """The temporary files last as long as `stack`."""
    item_count = sum(map(catalog.weight, product_ids))
    # Each process soon copies the catalog's memory, so a night's few changes get only one.
    least = max(ITEMS_PER_PROCESS, len(catalog.numbers.numbers) // 20)
    count = max(1, min(processes.CORES, item_count // least))
    files = [{name: _temporary(stack) for name in catalog.writer.item_tables} for _ in range(count)]
    snapshot = export_snapshot(catalog.db) if count > 1 else ""

    def work(files: Files, db: Database, progress: Progress) -> bytes:
        part = Part(files={name: FilePart() for name in files})
        for share in shares:
            progress(f"Writing {catalog.unit}", share.start, len(product_ids))
            _render(catalog, db, product_ids[share.start : share.stop], part, files)
        for file in files.values():
            file.flush()
        return index.encode(part)

    def work_elsewhere(files: Files) -> bytes:
        with catalog.db.another() as db, db.snapshot():
            import_snapshot(db, snapshot)
            return work(files, db, quietly)

    with processes.shared_ranges(len(product_ids), item_count // ITEMS_PER_SHARE) as shares:
        parts = processes.in_parallel(
            partial(work, files[0], catalog.db, progress),
            [partial(work_elsewhere, own) for own in files[1:]],
        )
    return [Rendered(index.decode_part(part), f) for part, f in zip(parts, files, strict=True)]


def _temporary(stack: ExitStack) -> IO[bytes]:
    """It has no name, so even a run that is killed leaves nothing behind."""
    return stack.enter_context(tempfile.TemporaryFile(buffering=1 << 18))


def _render(
    catalog: Catalog, db: Database, product_ids: list[str], part: Part, files: Files
) -> None:
    """Add the products' rows to the files, and what describes them to `part`."""
    records = catalog.records(product_ids, db)
    for batch in batched(product_ids, _ITEMS_PER_BATCH, catalog.weight):
        _render_batch(catalog, islice(records, len(batch)), part, files)


def _render_batch(
    catalog: Catalog, records: Iterable[tuple[Json, Product]], part: Part, files: Files
) -> None:
    rows = {}
    for data, product in records:
        rows[product.id], looked_up = catalog.writer.rows_of(product), sorted(product.looked_up)
        entry = Entry(
            catalog.version(product.id),
            numbers.outline(data, catalog.config.rules),
            rows[product.id].incomplete,
            looked_up,
            catalog.fingerprint(product.id, looked_up),
        )
        part.entries.append(index.encode(entry))
    checksums = [0] * len(rows)
    for name, pieces in catalog.writer.write_products(rows).items():
        files[name].writelines(pieces)
        part.files[name].sizes.extend(map(len, pieces))
        part.files[name].rows.extend([len(given.rows[name]) for given in rows.values()])
        # Adding the size tells a row in one file from the same row in the next.
        checksums = [zlib.crc32(p, c + len(p)) for p, c in zip(pieces, checksums, strict=True)]
    part.checksums.extend(checksums)
    for product_id, given in rows.items():
        part.ids.append(product_id.encode())
        part.findings.append(index.encode(given.findings))
