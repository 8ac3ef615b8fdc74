"""Read a file as records, each ready to store or refused with a reason."""

import hashlib
import re
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from pimbridge import jsonb
from pimbridge.errors import FileError
from pimbridge.inriver import normalize
from pimbridge.inriver.documents import MAX_RECORD, documents
from pimbridge.inriver.merge import is_deletion, merge, named_items
from pimbridge.inriver.names import DEFINITIONS, NODES, PRODUCTS
from pimbridge.inriver.parse import BadRecord, NotJson, parse, parse_loosely, text_of
from pimbridge.jsonb import Json

_TABLES = {"product": PRODUCTS, "channelnode": NODES, "attributefile": DEFINITIONS}
_LEADING_ID = re.compile(
    rb'\s*\{[^{\[]*?"(?:EntityId|Id|AttributeId)"\s*:\s*(?:(\d{1,200})\s*[,}]|"([\w.-]{1,200})")'
)


class Record(NamedTuple):
    line: int
    table: str
    entity_id: str
    body: bytes
    digest: bytes
    is_deletion: bool
    is_whole: bool  # merging it into nothing gives the record itself
    item_ids: list[str]  # those that it names without deleting them


class Refusal(NamedTuple):
    line: int
    entity_id: str | None  # where the bytes still show it
    body: bytes
    reason: str


def read(stream: IO[bytes], key: str, table: str | None) -> Iterator[Record | Refusal]:
    """`table` is where the file's path says that its records belong."""
    has_json, first_fault = False, None
    for line, raw in documents(stream, key):
        try:
            yield from _records(line, raw, table)
            has_json = True
        except NotJson as fault:
            first_fault = first_fault or f"at line {line} {fault}"
            yield _refusal(line, raw, fault)
        except BadRecord as fault:
            has_json = True
            yield _refusal(line, raw, fault)
    if first_fault and not has_json:
        raise FileError(f"no line is JSON: {first_fault}")


def _records(line: int, raw: bytes, table: str | None) -> Iterator[Record | Refusal]:
    # A group holds a thousand definitions, so each is checked alone and costs only itself.
    given = parse_loosely(raw) if table == DEFINITIONS else parse(raw)
    if type(given) is not dict:
        raise BadRecord("it is not a JSON object; each record must be one, on a line of its own")
    if table != DEFINITIONS:
        table = _table(given.get("EntityTypeId"), table)
    if table != DEFINITIONS:
        record = normalize.entity(given, "Product" if table == PRODUCTS else "ChannelNode")
        body = raw if record == given else jsonb.encode(record)
        yield _record(line, table, str(record["EntityId"]), record, body)
        return
    for member, kind in normalize.definitions(given):
        try:
            entity_id, record = normalize.definition(parse(text_of(member)), parse(text_of(kind)))
            yield _record(line, table, entity_id, record, jsonb.encode(record))
        except BadRecord as fault:
            yield _refusal(line, text_of(member), fault)


def _table(entity_type: Any, by_path: str | None) -> str:
    if entity_type is None and by_path is None:
        raise BadRecord("it has no EntityTypeId, and the file's path does not give one")
    if table := by_path if entity_type is None else _TABLES.get(str(entity_type).lower()):
        return table
    raise BadRecord(
        f"its type is {str(entity_type)[:40]!r}, and only Product and ChannelNode are loaded; "
        "an Item must come inside its Product"
    )


def _record(line: int, table: str, entity_id: str, record: Json, body: bytes) -> Record:
    digest = hashlib.sha256(body).digest()[:16]
    is_whole = merge(None, record).data == record
    return Record(
        line, table, entity_id, body, digest, is_deletion(record), is_whole, named_items(record)
    )


def _refusal(line: int, raw: bytes, fault: BadRecord) -> Refusal:
    match = _LEADING_ID.match(raw, endpos=4096)
    entity_id = (match[1] or match[2]).decode() if match else None
    return Refusal(line, entity_id, raw[:MAX_RECORD], str(fault))
