"""What happened to a file, an entity or an item?"""

from pimbridge.accumulator import timeline
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import Json
from pimbridge.operations import items
from pimbridge.operations.context import Context


def _file_ids(db: Database, name: str | None) -> list[int] | None:
    if name is None:
        return None
    if not (ids := db.column("find_files", name=name, version=None)):
        raise UsageError(
            f"{db.unit} has no file {name}. It has not arrived, or came to another unit's folder."
        )
    return ids


def events(context: Context, file: str | None = None, limit: int = 20) -> Json:
    db = context.db
    ids = _file_ids(db, file)
    return {
        "files": db.dicts("describe_files", ids=ids or [], most=limit),
        "events": db.dicts("list_events", ids=ids, most=limit)[::-1],
    }


def quarantine(
    context: Context, file: str | None = None, moot_too: bool = False, limit: int = 50
) -> Json:
    db = context.db
    lines = db.dicts("list_quarantine", ids=_file_ids(db, file), moot_too=moot_too, most=limit)
    total = 0
    for line in lines:
        line["raw"], total = bytes(line["raw"]).decode(errors="backslashreplace"), line.pop("total")
    return {"total": total, "records": lines}


def history(context: Context, entity_id: str, limit: int = 50) -> list[Json]:
    """Of a product, node or attribute; or, given an item, of its product."""
    db = context.db
    with db.snapshot():
        entities = [(table, entity_id) for table in db.column("list_entity_types", id=entity_id)]
        if (PRODUCTS, entity_id) not in entities:
            products = items.products_of(db, entity_id, search_history=not entities)
            entities += [(PRODUCTS, product) for product in products]
        if not entities and not db.rows("list_ignored_records", id=entity_id, entity_type=PRODUCTS):
            raise UsageError(f"No record that {db.unit} has loaded names {entity_id}.")
        return [
            _history(db, *entity, limit)
            for entity in dict.fromkeys(entities or [(PRODUCTS, entity_id)])
        ]


def _history(db: Database, table: str, entity_id: str, limit: int) -> Json:
    moments = list(timeline.moments(db, table, entity_id))
    shown = [moment for moment in moments if moment.effect != "unchanged"]
    return {
        "table": table,
        "id": entity_id,
        "state": items.state_of(moments),
        "records": sum(moment.line is not None for moment in moments),
        "earlier_changes": len(shown[:-limit]),
        "changes": [
            {
                **{
                    name: getattr(moment, name)
                    for name in ("stamp", "file", "version", "line", "effect")
                },
                "fields": [change._asdict() for change in moment.changes],
            }
            for moment in shown[-limit:]
        ],
        "ignored": db.dicts("list_ignored_records", id=entity_id, entity_type=table)[-limit:],
    }
