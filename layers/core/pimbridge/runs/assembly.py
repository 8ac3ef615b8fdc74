"""Put a feed's files together from stretches of rows, and hash them on the way."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO

import msgspec

from pimbridge import storage
from pimbridge.runs.index import Index
from pimbridge.runs.reuse import Stretch

_CHUNK = 1 << 20


class WrittenFile(msgspec.Struct):
    csv_name: str
    rows: int
    bytes: int
    sha256: str


class EarlierFileUnusable(Exception):
    """A file of the earlier run has gone, or is not as that run wrote it."""


def write_file(uri: str, csv_name: str, rows: int, chunks: Iterable[bytes]) -> WrittenFile:
    digest, size = hashlib.sha256(), 0
    with storage.writer(uri) as file:
        for chunk in chunks:
            digest.update(chunk)
            file.write(chunk)
            size += len(chunk)
    return WrittenFile(csv_name, rows, size, digest.hexdigest())


def chunks_of(csv_name: str, stretches: list[Stretch], earlier: Index | None) -> Iterator[bytes]:
    """One file's rows. At their end, this raises if the earlier file has been altered."""
    parts = {id(stretch.part): stretch.part for stretch in stretches}
    offsets = {key: part.files[csv_name].offsets() for key, part in parts.items()}
    with ExitStack() as stack:
        old = None
        for part, files, first, last in stretches:
            start, end = offsets[id(part)][first], offsets[id(part)][last]
            if files:
                files[csv_name].seek(start)
                yield from _read(files[csv_name], end - start)
            elif earlier:
                old = old or _EarlierFile(earlier, csv_name, stack)
                yield from old.read(start, end)
        if old:
            old.verify()


def _read(file: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0 and (chunk := file.read(min(size, _CHUNK))):
        size -= len(chunk)
        yield chunk


class _EarlierFile:
    """It is read once from start to end, so that all of it can be hashed."""

    def __init__(self, earlier: Index, csv_name: str, stack: ExitStack) -> None:
        self._expected, self._digest, self._at = earlier.files[csv_name], hashlib.sha256(), 0
        self._uri = f"{earlier.folder}/{self._expected.name}"
        try:
            self._file = stack.enter_context(storage.reader(self._uri))
        except OSError as error:
            raise EarlierFileUnusable(f"{self._uri} cannot be read.") from error

    def read(self, start: int, end: int) -> Iterator[bytes]:
        if start < self._at:
            raise EarlierFileUnusable(f"{self._uri} has its units in another order.")
        for chunk in _read(self._file, start - self._at):
            self._digest.update(chunk)
        for chunk in _read(self._file, end - start):
            self._digest.update(chunk)
            yield chunk
        self._at = end

    def verify(self) -> None:
        while chunk := self._file.read(_CHUNK):
            self._digest.update(chunk)
        if self._digest.hexdigest() != self._expected.sha256:
            raise EarlierFileUnusable(f"{self._uri} has been altered.")
