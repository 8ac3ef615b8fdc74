"""When did a product, a category or an attribute change, field by field?"""

from datetime import datetime
from typing import Any

from msgspec import Struct

from pimbridge.accumulator import timeline
from pimbridge.accumulator.timeline import Moment
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.inriver.names import PRODUCTS
from pimbridge.operations import items, missing
from pimbridge.operations.context import Context
from pimbridge.queries import query


class ChangedField(Struct):
    item_id: str | None  # None for a field of the entity itself
    field: str
    before: Any
    after: Any


class Change(Struct):
    stamp: datetime
    file: str
    version: str
    line: int | None  # None where a listing deleted the entity by leaving it out
    effect: str
    fields: list[ChangedField]


class IgnoredRecord(Struct):
    file: str
    version: str
    line: int
    why: str


class History(Struct):
    table: str
    id: str
    state: str  # live, deleted, pruned or absent
    records: int
    earlier_changes: int  # how many the limit left out
    changes: list[Change]
    ignored: list[IgnoredRecord]


@query
def list_entity_types(db: Database, id: str) -> list[str]: ...


@query
def list_ignored_records(db: Database, id: str, entity_type: str) -> list[IgnoredRecord]: ...


def history(context: Context, entity_id: str, limit: int = 50) -> list[History]:
    """The history of each entity with this id. An item's id or Item# leads to its product."""
    db = context.db
    with db.snapshot():
        entities = [(table, entity_id) for table in list_entity_types(db, entity_id)]
        if (PRODUCTS, entity_id) not in entities:
            products = items.products_of(db, entity_id, search_history=not entities)
            entities += [(PRODUCTS, product) for product in products]
        if not entities and not list_ignored_records(db, entity_id, PRODUCTS):
            raise UsageError(f"No record that {db.unit} has loaded names {entity_id}.")
        return [
            _history(db, *entity, limit)
            for entity in dict.fromkeys(entities or [(PRODUCTS, entity_id)])
        ]


def _history(db: Database, table: str, entity_id: str, limit: int) -> History:
    moments = list(timeline.moments(db, table, entity_id))
    changes = [moment for moment in moments if moment.effect != "unchanged"]
    return History(
        table=table,
        id=entity_id,
        state=missing.state_of(moments),
        records=sum(moment.line is not None for moment in moments),
        earlier_changes=len(changes[:-limit]),
        changes=[_change(moment) for moment in changes[-limit:]],
        ignored=list_ignored_records(db, entity_id, table)[-limit:],
    )


def _change(moment: Moment) -> Change:
    fields = [ChangedField(c.item_id, c.field, c.before, c.after) for c in moment.changes]
    return Change(moment.stamp, moment.file, moment.version, moment.line, moment.effect, fields)
