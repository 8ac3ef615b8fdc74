"""Read one version of a file into the history."""

import hashlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import IO, NamedTuple

from pimbridge import storage
from pimbridge.accumulator import bucket, folder, history, storing
from pimbridge.accumulator.history import Entities
from pimbridge.accumulator.ledger import File
from pimbridge.accumulator.storing import KnownLine
from pimbridge.batches import (
    Progress,
    ahead,
    batched,
    map_ahead,
    quick_thread_switches,
    rare_collections,
)
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.inriver import documents, records
from pimbridge.inriver.documents import Document
from pimbridge.inriver.names import PRODUCTS
from pimbridge.inriver.records import Record, Refusal

_CHUNK_BYTES = 1 << 20
_BATCH_BYTES = 4 << 20
_LARGE_FILE_BYTES = 4 << 20


@dataclass
class Contents:
    sha256: str | None = None
    records: int = 0  # stored, so not counting the rejected or the skipped
    rejected: int = 0
    skipped: int = 0
    entities: Entities = field(default_factory=history.no_entities)


class _Download:
    """A file's bytes, counted and hashed as they pass."""

    def __init__(self) -> None:
        self.hash, self.size = hashlib.sha256(), 0

    def chunks(self, source: IO[bytes]) -> Iterator[bytes]:
        while chunk := source.read(_CHUNK_BYTES):
            self.hash.update(chunk)
            self.size += len(chunk)
            yield chunk


class _Lines(NamedTuple):
    documents: list[Document]
    digests: list[bytes]
    known: dict[int, KnownLine]  # by place in this batch


class _Parsed(NamedTuple):
    records: list[Record]
    refusals: list[Refusal]
    new_lines: dict[bytes, Record]  # by the digest of the line


def read(
    db: Database,
    file: File,
    progress: Progress,
    on_products: Callable[[list[str]], None] = lambda ids: None,
) -> Contents:
    """Raises FileError if the file cannot be used. The caller's transaction then rolls back.

    Batches are fetched, parsed and stored at the same time, each stage in a thread of its own.
    `on_products` is given the ids of each batch's products, once their records are stored.
    """
    _check(file)
    contents, download, reader = Contents(), _Download(), records.Reader(file.entity_type)
    # A snapshot mostly repeats the last one's lines. A replay is there to parse them again.
    may_repeat = file.kind == "snapshot" and file.entity_type == PRODUCTS and not file.is_marked
    with rare_collections(), quick_thread_switches(), ExitStack() as stack:
        chunks = download.chunks(stack.enter_context(_open(file)))
        fetched = stack.enter_context(closing(ahead(_fetch(chunks, file.key))))
        batches = (
            _Lines(lines, digests, storing.known_lines(db, digests) if may_repeat else {})
            for lines, digests in fetched
        )
        parsed = stack.enter_context(closing(map_ahead(partial(_parse, reader), batches)))
        for batch in stack.enter_context(closing(_with_bodies_stored(db, file, parsed))):
            storing.add_records(db, file, batch.records, first_position=contents.records)
            storing.quarantine(db, file, batch.refusals)
            if may_repeat:
                storing.add_known_lines(db, batch.new_lines)
            contents.records += len(batch.records)
            for record in batch.records:
                contents.entities[record.table][record.entity_id] = None
            on_products(list({r.entity_id: None for r in batch.records if r.table == PRODUCTS}))
            progress(f"Reading {file.key}", download.size, file.size)
    if download.size != file.size:
        raise OSError(f"read {download.size} bytes of {file.size}")
    reader.finish(contents.records)
    is_correction = file.name_stamp is not None and file.version_no > 1
    if not contents.records + reader.rejected and (is_correction or file.kind != "delta"):
        kind = "correction" if is_correction else file.kind
        raise FileError(f"the {kind} is empty, which is taken for a damaged upload")
    contents.sha256 = download.hash.hexdigest()
    contents.rejected, contents.skipped = reader.rejected, reader.skipped
    return contents


def _fetch(chunks: Iterator[bytes], key: str) -> Iterator[tuple[list[Document], list[bytes]]]:
    found = documents.documents(chunks, key)
    for batch in batched(found, _BATCH_BYTES, lambda document: len(document.raw) + 500):
        yield batch, [records.digest_of(document.raw) for document in batch]


def _parse(reader: records.Reader, lines: _Lines) -> _Parsed:
    parsed = _Parsed([], [], {})
    for place, (document, digest) in enumerate(zip(lines.documents, lines.digests, strict=True)):
        if known := lines.known.get(place):
            parsed.records.append(known.record(document.line))
            continue
        for found in reader.read(document, digest):
            if isinstance(found, Refusal):
                parsed.refusals.append(found)
            else:
                parsed.records.append(found)
                if found.table == PRODUCTS:
                    parsed.new_lines[digest] = found
    return parsed


def _with_bodies_stored(
    db: Database, file: File, batches: Iterator[_Parsed]
) -> Generator[_Parsed, None, None]:
    """Bodies are most of PostgreSQL's work, so a large file's go through a second connection."""

    def store(connection: Database, batch: _Parsed) -> _Parsed:
        storing.add_bodies(connection, batch.records)
        return batch

    if file.size < _LARGE_FILE_BYTES:
        yield from map(partial(store, db), batches)
        return
    with db.another() as second:
        storing.commit_without_waiting(second)
        yield from map_ahead(partial(store, second), batches)


def _check(file: File) -> None:
    written = file.modified_at if storage.is_s3(file.location) else datetime.now(UTC)
    if file.name_stamp and file.stamp - written > timedelta(days=1):
        raise FileError(
            f"the stamp in the name, {file.name_stamp}, is over a day in the future and would "
            "outrank every later file; send it under its right name"
        )
    if file.size > documents.MAX_FILE:
        raise FileError(documents.TOO_LARGE)


def _open(file: File) -> IO[bytes]:
    uri, gone = f"{file.location}/{file.key}", FileError("this version has gone from the source")
    if not storage.is_s3(uri):
        if not folder.holds(file):
            raise gone
        return storage.reader(uri)
    try:
        return storage.reader(uri, file.version)
    except OSError:
        # S3 may answer "forbidden" for a version that has gone, so only a listing can tell.
        listed = (v[:2] for key in bucket.versions(file.location, file.key) for v in key)
        if (file.key, file.version) not in listed:
            raise gone from None
        raise
