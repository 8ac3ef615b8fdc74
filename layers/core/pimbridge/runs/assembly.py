"""Put a feed's files together from ranges of rows, and hash them on the way."""

import hashlib
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from typing import IO

import msgspec

from pimbridge import excerpts, processes, storage
from pimbridge.config.layout import VALUE_FILES
from pimbridge.database import Database
from pimbridge.excerpts import Excerpt
from pimbridge.heiler.cells import Note
from pimbridge.heiler.sources import Rows
from pimbridge.heiler.writer import Writer
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog, code_fingerprint
from pimbridge.runs.index import FilePart, Index, IndexedFile, Part
from pimbridge.runs.reuse import ProductRange

_CHUNK = 1 << 20


class WrittenFile(msgspec.Struct):
    csv_name: str
    rows: int
    bytes: int
    sha256: str


class EarlierFileUnusable(Exception):
    """A file of the earlier run has gone, or is not as that run wrote it."""


@query
def get_last_event_id(db: Database) -> int: ...


class Assembly:
    """A feed's files as they are being put together, and their index."""

    def __init__(self, writer: Writer, earlier: Index | None) -> None:
        self.index = Index(code_fingerprint(), {}, {}, {}, {})
        self.reused = 0  # products
        self.excerpts: dict[str, Excerpt] = {}  # the rows that are not reused, by their file's hash
        self._writer, self._earlier, self._ranges = writer, earlier, list[ProductRange]()
        self._sizes = {name: len(table.header()) for name, table in writer.item_tables.items()}

    def add(self, catalog: Catalog, ranges: list[ProductRange]) -> Part:
        """Put one unit's products after those that are there."""
        part = Part(files={name: FilePart(start=size) for name, size in self._sizes.items()})
        for products in ranges:
            part.extend(products.source.part, products.start, products.end)
        for name, file in part.files.items():
            self._sizes[name] += sum(file.sizes)
        self._ranges += ranges
        self.reused += sum(r.end - r.start for r in ranges if r.source.files is None)
        self.index.parts[catalog.unit] = part
        self.index.last_events[catalog.unit] = get_last_event_id(catalog.db)
        self.index.item_number_fields[catalog.unit] = catalog.config.rules.item_number_fields
        return part

    def save(self, folder: str, other_rows: dict[str, Rows], note: Note) -> dict[str, WrittenFile]:
        """Write every file. `other_rows` are those of the files that are not about items."""
        tables = self._writer.tables
        others = {name: tables[name].write([rows], note) for name, rows in other_rows.items()}

        def save_one(name: str) -> WrittenFile:
            file, header = tables[name].file, tables[name].header()
            uri = f"{folder}/{file.file_name}"
            if name in others:
                return _write_file(uri, name, len(other_rows[name]), [header, *others[name]])
            rows = sum(sum(part.files[name].rows) for part in self.index.parts.values())
            # The checks will read the rows that changed. From S3, they would download it all.
            room = excerpts.MAX_BYTES if self.reused and storage.is_s3(folder) else 0
            dropped, added = Excerpt(room), Excerpt(room)
            chunks = chain([header], self._chunks(name, len(header), dropped, added))
            written = _write_file(uri, name, rows, chunks)
            self.excerpts[written.sha256] = added
            self.index.files[name] = IndexedFile(
                file.file_name, header, written.sha256, file.dialect, file.sources()
            )
            return written

        largest_first = sorted(tables, key=lambda name: name not in VALUE_FILES)
        with ThreadPoolExecutor(processes.CORES) as threads:
            saved = dict(zip(largest_first, threads.map(save_one, largest_first), strict=True))
        return {table.file.file_name: saved[name] for name, table in tables.items()}

    def _chunks(self, csv_name: str, at: int, dropped: Excerpt, added: Excerpt) -> Iterator[bytes]:
        """One file's rows, from byte `at`. This raises if the earlier file has been altered."""
        sources = {id(products.source): products.source for products in self._ranges}
        offsets = {key: source.part.files[csv_name].offsets() for key, source in sources.items()}
        with ExitStack() as stack:
            old = None
            for products in self._ranges:
                in_source = offsets[id(products.source)]
                start, end = in_source[products.start], in_source[products.end]
                if files := products.source.files:
                    files[csv_name].seek(start)
                    yield from added.keep(at, _read(files[csv_name], end - start))
                elif self._earlier:
                    old = old or _EarlierFile(self._earlier, csv_name, stack, dropped)
                    yield from old.read(start, end)
                at += end - start
            if old:
                self.excerpts[old.verified_hash()] = dropped


def _write_file(uri: str, csv_name: str, rows: int, chunks: Iterable[bytes]) -> WrittenFile:
    digest, size = hashlib.sha256(), 0
    with storage.writer(uri) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
            size += len(chunk)
    return WrittenFile(csv_name, rows, size, digest.hexdigest())


def _read(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0 and (chunk := file.read(min(size, _CHUNK))):
        size -= len(chunk)
        yield chunk


class _EarlierFile:
    """It is read once from start to end, so that all of it can be hashed."""

    def __init__(self, earlier: Index, csv_name: str, stack: ExitStack, skipped: Excerpt) -> None:
        self._expected, self._digest, self._at = earlier.files[csv_name], hashlib.sha256(), 0
        self._uri, self._skipped = f"{earlier.folder}/{self._expected.name}", skipped
        try:
            self._file = stack.enter_context(storage.reader(self._uri))
        except OSError as error:
            raise EarlierFileUnusable(f"{self._uri} cannot be read.") from error

    def read(self, start: int, end: int) -> Iterator[bytes]:
        if start < self._at:
            raise EarlierFileUnusable(f"{self._uri} has its units in another order.")
        self._skip_to(start)
        for chunk in _read(self._file, end - start):
            self._digest.update(chunk)
            yield chunk
        self._at = end

    def verified_hash(self) -> str:
        self._skip_to(sys.maxsize)
        if self._digest.hexdigest() != self._expected.sha256:
            raise EarlierFileUnusable(f"{self._uri} has been altered.")
        return self._expected.sha256

    def _skip_to(self, end: int) -> None:
        for chunk in self._skipped.keep(self._at, _read(self._file, end - self._at)):
            self._digest.update(chunk)
