"""Why an item is not in the feed."""

import json
import re
from typing import NamedTuple

from pimbridge.accumulator import items, timeline
from pimbridge.accumulator.timeline import Moment
from pimbridge.database import Database
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import dumps
from pimbridge.model.ids import NEW_PREFIX
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog

_LISTED = 10


class Mention(NamedTuple):
    file: str
    line: int
    reason: str


@query
def find_items_in_history(db: Database, product_ids: list[str], path: str) -> list[str]: ...


@query
def find_renumbered_items(db: Database, number: str) -> list[str]: ...


@query
def find_quarantined_mentions(
    db: Database, pattern: str, product_ids: list[str]
) -> list[Mention]: ...


@query
def list_uncounted_files(db: Database, product_id: str) -> list[tuple[str, str]]: ...


@query
def is_product(db: Database, id: str) -> bool: ...


def former_items(catalog: Catalog, name: str) -> dict[str, list[str]]:
    """The items that once went by this id or had this value, each with its products.

    Reading all the history would be slow. So values are looked for in the products that have lost
    an item, and former Item#s in those that changed since the last run and in what runs reported.
    """
    db, live = catalog.db, catalog.numbers.numbers
    decorated = [id_ for id_, number in catalog.config.legacy_ids["item"].items() if number == name]
    found = [name, name.removeprefix(NEW_PREFIX), *decorated, *find_renumbered_items(db, name)]
    with_losses = list({product for item, product in items.all_pairs(db) if item not in live})
    found += [
        i for i in find_items_in_history(db, with_losses, _path(["*"], name)) if i not in live
    ]
    fields = [dumps(field) for field in catalog.config.rules.item_number_fields]
    if fields:
        found += find_items_in_history(db, catalog.changed, _path(fields, name))
    return items.products_naming(db, list(dict.fromkeys(found))[: _LISTED + 2])


def _path(fields: list[str], text: str) -> str:
    """Finds the items with this value. Written as JSON, it stays a value whatever it holds."""
    values = [dumps(text), text] if re.fullmatch("0|[1-9][0-9]{0,99}", text) else [dumps(text)]
    tests = (f"@.Attributes.{field} == {value}" for field in fields for value in values)
    return f"$.Items[*] ? ({' || '.join(tests)})"


def reasons(catalog: Catalog, name: str) -> list[str]:
    db, former = catalog.db, former_items(catalog, name)
    found = [_why_gone(catalog, item, products, name) for item, products in former.items()]
    if is_product(db, name):
        found.append(f"{name} is a product, and not an item. See: pimbridge history {name}")
    gone = [item for item in former if item not in catalog.numbers.numbers]
    # As PostgreSQL shows the bytes of a line, in which JSON may have escaped the text or not.
    forms = {form for text in (name, *gone) for form in (text, json.dumps(text)[1:-1])}
    shown = (
        "".join(f"\\{b:o}" if b > 127 else chr(b) for b in f.replace("\\", r"\\").encode())
        for f in forms
    )
    whole_word = rf"(?<![\w.-])({'|'.join(map(re.escape, shown))})(?![\w.-])"
    for file, line, reason in find_quarantined_mentions(
        db, whole_word, [p for i in gone for p in former[i]]
    ):
        found.append(f"{file} line {line} may be about it, and is quarantined: {reason}.")
    return found or [
        f"No record that {db.unit} has loaded names it. Searched: every Item# and EntityId, each "
        "cell of items.csv, the values of items that have gone, former Item#s, and the quarantined "
        "lines. pimbridge status shows files that are not loaded."
    ]


def _why_gone(catalog: Catalog, item_id: str, products: list[str], name: str) -> str:
    db = catalog.db
    if item_id in catalog.numbers.numbers:
        return (
            f"{name} was the number of item {item_id}, which has another now. "
            f"See: pimbridge explain {item_id}"
        )
    if not (life := items.states(db, [item_id]).get(item_id)):
        files = [f"{key} is {why}." for p in products for key, why in list_uncounted_files(db, p)]
        return " ".join([f"No record that counts has added item {item_id}.", *files[-3:]])
    product = life[-1].product_id
    if life[-1].data is not None:
        findings = (f.detail for f in catalog.item_findings if f.entity == f"item {item_id}")
        return f"Item {item_id} of product {product} is left out: {'; '.join(findings)}."
    moments = list(timeline.moments(db, PRODUCTS, product))
    _, line = life[-1].place
    (file,) = timeline.list_sources(db, [life[-1].file_id])
    end = next(
        (m for m in moments if (m.file, m.version, m.line) == (file.key, file.version, line)), None
    )
    if end is None:
        return f"Product {product} is pruned: a snapshot that was declared complete lacks it."
    if end.effect == "deleted":
        return (
            f"Product {product} was deleted by {end.file} line {line}, and item {item_id} with it."
        )
    return f"Item {item_id} of product {product} was removed by {end.file} line {line}."


def state_of(moments: list[Moment]) -> str:
    effects = [moment.effect for moment in moments if moment.effect != "unchanged"]
    if not effects:
        return "absent"
    if effects[-1] in ("deleted", "unlisted"):
        return "deleted"
    return "pruned" if moments[-1].is_pruned else "live"
