"""Which quarantined lines are still open, because nothing has made up for what they said.

A line is resolved by a correction, an exclusion, a deletion, a record in a snapshot or a listing,
or a record that restates its whole entity. The query decides all but the last.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from pimbridge.accumulator import items, timeline
from pimbridge.accumulator.timeline import Event
from pimbridge.config import settings
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.inriver.merge import is_deletion, items_of, merge
from pimbridge.inriver.values import has_value
from pimbridge.jsonb import Json
from pimbridge.model import numbers
from pimbridge.model.rules import Rules
from pimbridge.queries import query

_NOT_CONTENT = {"EntityTypeId", "Attributes", "Items"}  # the last two are compared one by one


class OpenLine(msgspec.Struct):
    id: int
    file_id: int
    source_file: str
    line: int
    entity_id: str  # empty where the bytes do not show it
    reason: str
    export_order: str
    mentions_items: bool
    patched_table: str | None  # the entity's table, if a later delta has a record for it


@query
def list_unreplaced_lines(db: Database) -> list[OpenLine]: ...


def open_lines(db: Database) -> list[OpenLine]:
    """Those of the file that loaded last come first."""
    lines = list_unreplaced_lines(db)
    resolved: set[int] = set()
    with suppress(ConfigError):  # a missing setting is a problem of its own, which status reports
        resolved = set(_restated(db, lines))
    return [line for line in lines if line.id not in resolved]


def _restated(db: Database, lines: list[OpenLine]) -> Iterator[int]:
    """The ids of the lines whose entity has since been sent whole."""
    patched: dict[str, dict[str, list[OpenLine]]] = defaultdict(lambda: defaultdict(list))
    for line in lines:
        if line.patched_table:
            patched[line.patched_table][line.entity_id].append(line)
    if not patched:
        return
    rules, owners = settings.read(Rules, settings.stored(db)), items.owners(db)
    for table, by_entity in patched.items():
        for entity_id, events in timeline.events(db, table, by_entity):
            for event in _restatements(entity_id, events, owners):
                if not _holds_fragment(event.record, rules):
                    yield from (line.id for line in by_entity[entity_id] if _resolves(event, line))


def _restatements(entity_id: str, events: list[Event], owners: dict[str, str]) -> Iterator[Event]:
    """The records that mention all that was stored, apart from items that have moved away."""
    stored: Json = {}
    for event in events:
        given = items_of(event.record)
        own = {
            id_: item
            for id_, item in items_of(stored).items()
            if owners.get(id_, entity_id) == entity_id
        }
        if (
            event.data is not None
            and _mentions_all(stored, event.record)
            and all(id_ in given and _mentions_all(item, given[id_]) for id_, item in own.items())
        ):
            yield event
        stored = event.data or {}


def _mentions_all(stored: Json, record: Json) -> bool:
    """Whether the record sets or clears each attribute and member that has a value."""
    values = {name for name, value in stored.get("Attributes", {}).items() if has_value(value)}
    members = {name for name, value in stored.items() if value} - _NOT_CONTENT
    return is_deletion(record) or (
        values <= record.get("Attributes", {}).keys() and members <= record.keys()
    )


def _holds_fragment(record: Json, rules: Rules) -> bool:
    outline = numbers.outline(merge(None, record).data, rules)
    return any(not item.claim and numbers.is_fragment(item) for item in outline)


def _resolves(restatement: Event, line: OpenLine) -> bool:
    # If the line brought a new product, nothing is stored, and any patch would restate that.
    lacks_items = line.mentions_items and "Items" not in restatement.record
    return restatement.place > (line.export_order, line.line) and not lacks_items
