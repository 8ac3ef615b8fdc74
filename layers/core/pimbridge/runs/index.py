"""A run's index: where each product's rows lie in the files, and what they were made from.

It lets the next run copy the rows of the products that have not changed. It is only ever a
shortcut: without it, or with a damaged one, a run renders everything.
"""

import zlib
from array import array
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import msgspec

from pimbridge import storage
from pimbridge.csvs.dialect import Dialect
from pimbridge.model.findings import Finding
from pimbridge.model.numbers import Outline

INDEX = "index.msgpack"

Ranges = list[tuple[int, int]]  # the start and end of each, in bytes


class EntryStart(msgspec.Struct, array_like=True, gc=False):
    """The part of an Entry that settling the Item#s needs. It is quicker to decode."""

    version: int  # of the product's stored record
    outline: Outline
    incomplete: list[str]  # its items that lack a required value


class Entry(EntryStart):
    """What one product's rows were made from."""

    looked_up: list[str]  # the other entities that its rows depend on
    fingerprint: bytes  # of all that


def _numbers(*first: int) -> Any:
    """A field that starts as an array of these."""
    return msgspec.field(default_factory=lambda: array("I", first))


class Packed(msgspec.Struct):
    """A list of byte strings in one buffer. An object for each would double a run's memory."""

    content: bytearray = msgspec.field(default_factory=bytearray)
    offsets: array = _numbers(0)  # type: ignore[type-arg]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, at: int) -> bytearray:
        return self.content[self.offsets[at] : self.offsets[at + 1]]

    def __iter__(self) -> Iterator[bytearray]:
        return (self.content[start:end] for start, end in pairwise(self.offsets))

    def append(self, member: bytes) -> None:
        self.content += member
        self.offsets.append(len(self.content))

    def extend(self, other: "Packed", start: int, end: int) -> None:
        shift = len(self.content) - other.offsets[start]
        self.content += memoryview(other.content)[other.offsets[start] : other.offsets[end]]
        self.offsets.extend(offset + shift for offset in other.offsets[start + 1 : end + 1])


class FilePart(msgspec.Struct):
    """The rows of a Part in one file."""

    start: int = 0  # in bytes
    sizes: array = _numbers()  # type: ignore[type-arg]
    rows: array = _numbers()  # type: ignore[type-arg]

    def offsets(self) -> "array[int]":
        """Where each product's bytes start and, last, where they all end."""
        return array("q", accumulate(self.sizes, initial=self.start))


class Part(msgspec.Struct):
    """Some products of one unit. Each list has one member for each, in the order of their rows.

    Ids, entries and findings stay encoded, since a million decoded ones would not fit in memory.
    """

    ids: Packed = msgspec.field(default_factory=Packed)
    entries: Packed = msgspec.field(default_factory=Packed)
    findings: Packed = msgspec.field(default_factory=Packed)
    checksums: array = _numbers()  # type: ignore[type-arg]  # of all the product's bytes
    files: dict[str, FilePart] = {}  # by default name

    def extend(self, other: "Part", start: int, end: int) -> None:
        self.ids.extend(other.ids, start, end)
        self.entries.extend(other.entries, start, end)
        self.findings.extend(other.findings, start, end)
        self.checksums += other.checksums[start:end]
        for name, file in self.files.items():
            file.sizes += other.files[name].sizes[start:end]
            file.rows += other.files[name].rows[start:end]

    def product_ids(self) -> Iterator[str]:
        return map(bytearray.decode, self.ids)

    def all_findings(self) -> Iterator[Finding]:
        for packed in self.findings:
            if len(packed) > 1:  # an empty list takes one byte
                yield from _findings(packed)


class IndexedFile(NamedTuple):
    name: str
    header: bytes
    sha256: str
    dialect: Dialect
    sources: str  # what filled its columns


class Index(msgspec.Struct):
    code: str  # the fingerprint of the code that wrote it
    item_number_fields: dict[str, tuple[str, ...]]  # by unit; its outlines depend on them
    last_events: dict[str, int]  # by unit
    files: dict[str, IndexedFile]  # by default name
    parts: dict[str, Part]  # by unit
    folder: str = ""  # where it was read from


def _from_bytes(kind: type, content: Any) -> "array[int]":
    return array("I", bytes(content))


encode = msgspec.msgpack.Encoder(enc_hook=array.tobytes).encode
decode_entry = msgspec.msgpack.Decoder(Entry).decode
decode_entry_start = msgspec.msgpack.Decoder(EntryStart).decode
decode_part = msgspec.msgpack.Decoder(Part, dec_hook=_from_bytes).decode
_findings = msgspec.msgpack.Decoder(list[Finding]).decode
_decode_index = msgspec.msgpack.Decoder(Index, dec_hook=_from_bytes).decode


def write(folder: str, index: Index) -> None:
    content = encode(index)
    with storage.writer(f"{folder}/{INDEX}") as file:
        file.write(content)
        file.write(zlib.crc32(content).to_bytes(4))


def read(folder: str) -> Index | None:
    """None if the folder has no index that can be trusted."""
    try:
        with storage.reader(f"{folder}/{INDEX}") as file:
            stored = memoryview(file.read())
        if zlib.crc32(stored[:-4]).to_bytes(4) != stored[-4:]:
            return None
        return msgspec.structs.replace(_decode_index(stored[:-4]), folder=folder)
    except (OSError, msgspec.DecodeError):
        return None


def differing_ranges(old: Index, new: Index) -> dict[str, tuple[Ranges, Ranges]]:
    """For each file about items, the old and the new bytes of the products whose rows differ.

    All other rows are the same in both runs. A file is left out if its header is not.
    """
    ranges: dict[str, tuple[Ranges, Ranges]] = {
        name: ([], [])
        for name, file in new.files.items()
        if name in old.files
        and (old.files[name].header, old.files[name].dialect) == (file.header, file.dialect)
    }
    for side, (own, other) in enumerate(((old, new), (new, old))):
        for unit, part in own.parts.items():
            differing = _differing(part, other.parts.get(unit) or Part())
            for name, sides in ranges.items():
                offsets = part.files[name].offsets()
                for at in differing:
                    add_range(sides[side], offsets[at], offsets[at + 1])
    return ranges


def _differing(part: Part, other: Part) -> list[int]:
    """The places of the products that the other Part lacks, or has with other bytes."""
    theirs = dict(zip(other.product_ids(), other.checksums, strict=True))
    pairs = zip(map(theirs.get, part.product_ids()), part.checksums, strict=True)
    return [at for at, (one, two) in enumerate(pairs) if one != two]


def add_range(ranges: Ranges, start: int, end: int) -> None:
    """Add a range, as part of the last one if it follows on from that."""
    if ranges and ranges[-1][1] == start:
        ranges[-1] = (ranges[-1][0], end)
    elif start < end:
        ranges.append((start, end))
