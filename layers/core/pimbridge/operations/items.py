"""Find an item, and explain its rows or why it has none."""

import re
from collections.abc import Callable
from typing import Any

from pimbridge.accumulator import timeline
from pimbridge.accumulator.timeline import Moment
from pimbridge.config import tables
from pimbridge.database import Database
from pimbridge.heiler import explain
from pimbridge.heiler.feed import discard
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.item_index import NEW_PREFIX, ItemIndex
from pimbridge.inriver.changes import ITEM
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import Json, dumps
from pimbridge.operations.context import Context


def products_of(db: Database, name: str, *, search_history: bool) -> list[str]:
    """The product of the live item with this EntityId or Item#, or else its former products."""
    if live := ItemIndex(db, tables.read(db), Findings(discard(""))).find(name):
        return [live[0]]
    return [product for product, _ in _holders(db, name)] if search_history else []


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
    if (state := state_of(moments)) == "pruned":
        return f"Product {product} is pruned: a snapshot that was declared complete lacks it."
    if state == "deleted":
        end = next(moment for moment in reversed(moments) if moment.effect != "unchanged")
        return f"Product {product} was deleted by {end.file}{f' line {end.line}' * bool(end.line)}."
    return (
        f"{name} was the number of {subject}, which has another now. See: pimbridge explain "
        f"{item_id}"
    )


def state_of(moments: list[Moment]) -> str:
    effects = [moment.effect for moment in moments if moment.effect != "unchanged"]
    if not effects:
        return "absent"
    if effects[-1] in ("deleted", "unlisted"):
        return "deleted"
    return "pruned" if moments[-1].is_pruned else "live"


COMMANDS: dict[str, Callable[..., object]] = {"explain": explain_item}
