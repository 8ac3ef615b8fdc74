"""What happened to a file, an entity or an item?"""

import re
from typing import Any

from pimbridge.accumulator import timeline
from pimbridge.accumulator.timeline import Moment
from pimbridge.config import tables
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.heiler import explain
from pimbridge.heiler.feed import discard
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.item_index import NEW_PREFIX, ItemIndex
from pimbridge.inriver.changes import ITEM
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import Json, dumps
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
            live = ItemIndex(db, tables.read(db), Findings(discard(""))).find(entity_id)
            holders = [live] if live else [] if entities else _holders(db, entity_id)
            entities += [(PRODUCTS, product) for product, _ in holders]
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
        "state": _state(moments),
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


def _state(moments: list[Moment]) -> str:
    effects = [moment.effect for moment in moments if moment.effect != "unchanged"]
    if not effects:
        return "absent"
    if effects[-1] in ("deleted", "unlisted"):
        return "deleted"
    return "pruned" if moments[-1].is_pruned else "live"


def _holders(db: Database, name: str) -> list[tuple[Any, ...]]:
    """Each product and item that has ever gone by this EntityId or Item#."""
    settings = tables.read(db)
    decorated = [id_ for id_, number in settings.legacy_ids("item").items() if number == name]
    ids = {name, name.removeprefix(NEW_PREFIX), *decorated}
    tests = [("@.EntityId", id_) for id_ in ids]
    tests += [
        (f"@.Attributes.{dumps(field)}", name) for field in settings.rendering.item_number_fields
    ]
    # Written as JSON, a name stays a string in the path, whatever it holds.
    terms = [f"{path} == {dumps(text)}" for path, text in tests]
    terms += [f"{path} == {int(text)}" for path, text in tests if text.isascii() and text.isdigit()]
    return db.rows("find_item_holders", path=f"$.Items[*] ? ({' || '.join(terms)})")


def explain_item(context: Context, item: str) -> Json:
    db = context.db
    with db.snapshot():
        if found := explain.explain(db, item):
            return found
        reasons = [_why_gone(db, product, item_id, item) for product, item_id in _holders(db, item)]
        if db.dicts("get_entity", table=PRODUCTS, id=item):
            reasons.append(f"{item} is a product, and not an item. See: pimbridge history {item}")
        whole_word = rf"(?<![\w.-]){re.escape(item)}(?![\w.-])"
        for line in db.dicts("find_quarantined_mentions", pattern=whole_word):
            reasons.append(
                f"{line['file']} line {line['line']} mentions it, and is quarantined: "
                f"{line['reason']}"
            )
        nothing = [
            f"No record that {db.unit} has loaded names it. pimbridge status shows files that are "
            "not loaded."
        ]
        return {
            "item_number": None,
            "item_id": None,
            "product_id": None,
            "is_in_feed": False,
            "reasons": reasons or nothing,
            "rows": [],
        }


def _why_gone(db: Database, product: str, item_id: str, name: str) -> str:
    moments = list(timeline.moments(db, PRODUCTS, product))
    turns = [(m, c) for m in moments for c in m.changes if (c.item_id, c.field) == (item_id, ITEM)]
    subject = f"item {item_id} of product {product}"
    if not turns:
        ignored = db.dicts("list_ignored_records", id=product, entity_type=PRODUCTS)
        files = "; ".join(f"{row['file']} is {row['why']}" for row in ignored[-3:])
        return f"No record that counts has added {subject}. {files}".strip()
    if (last := turns[-1])[1].after is None:
        return f"{subject.capitalize()} was removed by {last[0].file} line {last[0].line}."
    if (state := _state(moments)) == "pruned":
        return f"Product {product} is pruned: a snapshot that was declared complete lacks it."
    if state == "deleted":
        end = next(moment for moment in reversed(moments) if moment.effect != "unchanged")
        return f"Product {product} was deleted by {end.file}{f' line {end.line}' * bool(end.line)}."
    return (
        f"{name} was the number of {subject}, which has another now. See: pimbridge explain "
        f"{item_id}"
    )
