"""Read a file as records, each ready to store or refused with a reason."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pimbridge import jsonb
from pimbridge.errors import FileError
from pimbridge.inriver import normalize
from pimbridge.inriver.documents import MAX_RECORD, Document
from pimbridge.inriver.merge import is_deletion, merge, named_items
from pimbridge.inriver.names import DEFINITIONS, NODES, PRODUCTS
from pimbridge.inriver.parse import BadRecord, NotJson, parse, parse_loosely, serialize
from pimbridge.jsonb import Json

MAX_REJECTED = 100_000  # records of one file

_TABLES = {"product": PRODUCTS, "channelnode": NODES, "attributefile": DEFINITIONS}
_LEADING_ID = re.compile(
    rb'\s*\{[^{\[]*?"(?:EntityId|Id|AttributeId)"\s*:\s*(?:(\d{1,200})\s*[,}]|"([\w.-]{1,200})")'
)


class Record(NamedTuple):
    line: int
    table: str
    entity_id: str
    digest: bytes  # of the body
    size: int
    is_deletion: bool
    is_whole: bool  # merging it into nothing gives the record itself
    body: bytes | None = None  # None if it is known to be stored already
    item_ids: Sequence[str] = ()  # the items that the body names without deleting them


class Refusal(NamedTuple):
    """A record that goes to quarantine."""

    line: int
    entity_id: str | None  # where the bytes still show it
    body: bytes
    reason: str


def digest_of(content: bytes) -> bytes:
    return hashlib.sha256(content).digest()[:16]


class Reader:
    """Reads the documents of one file, and fails the file if too many of them are bad."""

    def __init__(self, table: str | None) -> None:
        self.table = table  # where the file's path says that its records belong
        self.rejected = 0
        self.skipped = 0
        self._not_json = 0
        self._first_refusal = ""

    def read(self, document: Document, digest: bytes | None = None) -> Iterator[Record | Refusal]:
        """`digest` is that of the document's bytes, if the caller has it."""
        try:
            yield from self._records(document, digest)
        except BadRecord as fault:
            yield self._refuse(document, fault)

    def finish(self, records: int) -> None:
        """Call this at the end of the file, with the number of good records that it had."""
        if self._not_json and self._not_json == records + self.rejected + self.skipped:
            raise FileError(f"no line is JSON: {self._first_refusal}")

    def _records(self, document: Document, digest: bytes | None) -> Iterator[Record | Refusal]:
        line, raw = document
        # One document holds many definitions. Each is checked alone, so a bad one spoils no other.
        given = parse_loosely(raw) if self.table == DEFINITIONS else parse(raw)
        if type(given) is not dict:
            raise BadRecord(
                "it is not a JSON object; each record must be one, on a line of its own"
            )
        entity_type = given.get("EntityTypeId")
        if self.table != DEFINITIONS and str(entity_type).lower() == "channel":
            self.skipped += 1  # the root of the category tree, which is no category itself
            return
        table = DEFINITIONS if self.table == DEFINITIONS else _table(entity_type, self.table)
        if table != DEFINITIONS:
            record = normalize.entity(given, "Product" if table == PRODUCTS else "ChannelNode")
            body, digest = (raw, digest) if record == given else (jsonb.encode(record), None)
            yield _record(line, table, str(record["EntityId"]), record, body, digest)
            return
        for member, kind in normalize.definitions(given):
            try:
                name, record = normalize.definition(
                    parse(serialize(member)), parse(serialize(kind))
                )
                yield _record(line, table, name, record, jsonb.encode(record))
            except BadRecord as fault:
                yield self._refuse(Document(line, serialize(member)), fault)

    def _refuse(self, document: Document, fault: BadRecord) -> Refusal:
        line, raw = document
        self.rejected += 1
        self._not_json += isinstance(fault, NotJson)
        self._first_refusal = self._first_refusal or f"at line {line} {fault}"
        if self.rejected > MAX_REJECTED:
            raise FileError(f"over {MAX_REJECTED:,} records are bad: {self._first_refusal}")
        match = _LEADING_ID.match(raw, endpos=4096)
        entity_id = (match[1] or match[2]).decode() if match else None
        return Refusal(line, entity_id, raw[:MAX_RECORD], str(fault))


def _table(entity_type: Any, by_path: str | None) -> str:
    if entity_type is None and by_path is None:
        raise BadRecord("it has no EntityTypeId, and the file's path does not give one")
    if table := by_path if entity_type is None else _TABLES.get(str(entity_type).lower()):
        return table
    raise BadRecord(
        f"its type is {str(entity_type)[:40]!r}, and only Product and ChannelNode are loaded; "
        "an Item must come inside its Product"
    )


def _record(
    line: int, table: str, entity_id: str, record: Json, body: bytes, digest: bytes | None = None
) -> Record:
    is_whole = merge(None, record).data == record
    facts = (digest or digest_of(body), len(body), is_deletion(record), is_whole)
    return Record(line, table, entity_id, *facts, body, named_items(record))
