"""Render products into temporary files, on several cores if there are many."""

import tempfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import IO, NamedTuple

import msgspec

from pimbridge import processes
from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.model import numbers
from pimbridge.queries import query
from pimbridge.runs import index
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.index import Entry, FilePart, Part

ITEMS_PER_PROCESS = 1000  # fewer would not repay starting it


class Rendered(NamedTuple):
    part: Part
    files: dict[str, IO[bytes]]  # by default name


@query
def export_snapshot(db: Database) -> str: ...


@query
def import_snapshot(db: Database, snapshot: str) -> None: ...


def render(
    catalog: Catalog, product_ids: list[str], stack: ExitStack, progress: Progress
) -> list[Rendered]:
    """The temporary files last as long as `stack`."""
    item_count = sum(len(catalog.numbers.items_of[product_id]) for product_id in product_ids)
    count = max(1, min(processes.CORES, item_count // ITEMS_PER_PROCESS))
    ends = [len(product_ids) * n // count for n in range(count + 1)]
    files = [{name: _temporary(stack) for name in catalog.writer.item_tables} for _ in range(count)]
    own, *others = (
        partial(_render, catalog, product_ids[ends[n] : ends[n + 1]], files[n])
        for n in range(count)
    )
    snapshot = export_snapshot(catalog.db) if others else ""

    def elsewhere(job: Callable[[Database, Progress], bytes]) -> bytes:
        with catalog.db.another() as db, db.snapshot():
            import_snapshot(db, snapshot)
            return job(db, quietly)

    parts = processes.in_parallel(
        partial(own, catalog.db, progress), [partial(elsewhere, job) for job in others]
    )
    return [Rendered(index.decode_part(part), f) for part, f in zip(parts, files, strict=True)]


def _temporary(stack: ExitStack) -> IO[bytes]:
    """It has no name, so even a run that is killed leaves nothing behind."""
    return stack.enter_context(tempfile.TemporaryFile(buffering=1 << 18))


def _render(
    catalog: Catalog,
    product_ids: list[str],
    files: dict[str, IO[bytes]],
    db: Database,
    progress: Progress,
) -> bytes:
    """Write the products' rows to the files, and give their encoded Part."""
    writer, part = catalog.writer, Part(files={name: FilePart() for name in files})
    for batch in catalog.batches(product_ids, db):
        progress(f"Writing {catalog.unit}", len(part.product_ids), len(product_ids))
        rows = {product.id: writer.rows_of(product) for _, product in batch}
        checksums = [0] * len(batch)
        for name, pieces in writer.write_products(rows).items():
            files[name].writelines(pieces)
            part.files[name].sizes.extend(map(len, pieces))
            part.files[name].rows.extend([len(given.rows[name]) for given in rows.values()])
            # Adding the size tells a row in one file from the same row in the next.
            checksums = [zlib.crc32(p, c + len(p)) for p, c in zip(pieces, checksums, strict=True)]
        part.checksums += checksums
        for data, product in batch:
            looked_up = sorted(product.looked_up)
            entry = Entry(
                catalog.versions[product.id],
                numbers.outline(data, catalog.config.rules),
                rows[product.id].incomplete,
                looked_up,
                catalog.fingerprint(product.id, looked_up),
            )
            part.product_ids.append(product.id)
            part.entries.append(msgspec.Raw(index.encode(entry)))
            part.findings.append(msgspec.Raw(index.encode(rows[product.id].findings)))
    for file in files.values():
        file.flush()
    return index.encode(part)
