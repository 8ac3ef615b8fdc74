"""Find an item, and explain its rows or why it has none."""

from collections.abc import Callable

import msgspec

from pimbridge.accumulator import items
from pimbridge.config.layout import ITEMS
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.operations import missing
from pimbridge.operations.context import Context
from pimbridge.operations.origins import Cell, Origins
from pimbridge.operations.search import Finder, Match
from pimbridge.runs.catalog import Catalog
from pimbridge.units import ALL

_LISTED = 20  # of the items that have one value


class ExplainedRow(msgspec.Struct):
    csv: str
    cells: list[Cell]


class Explanation(msgspec.Struct):
    item_number: str | None = None
    item_id: str | None = None
    product_id: str | None = None
    is_in_feed: bool = False
    reasons: list[str] = []  # its findings, or why it is missing
    rows: list[ExplainedRow] = []
    categories: dict[str, list[str]] = {}  # the names from the root down, by published id
    matches: list[Match] = []  # if several items have the value that was asked for


def search_items(context: Context, text: str, limit: int = 50) -> list[Match]:
    """The live items with this Item# or EntityId, or with these words in items.csv."""
    with context.db.snapshot():
        return Finder(context.db).by_words(text.strip(), limit)


def explain_item(context: Context, item: str) -> Explanation:
    """`item` is an Item#, an EntityId, or any cell of items.csv."""
    if context.db.unit == ALL or not item:
        raise UsageError("Name an item, and with --bu the unit that it comes from.")
    with context.db.snapshot():
        finder = Finder(context.db)
        if named := finder.by_id(item):
            return _explain(finder.catalog, *named)
        is_item_id = bool(items.products_naming(context.db, [item]))
        matches = [] if is_item_id else finder.by_cell(item, _LISTED + 1)
        if len(matches) == 1:
            return _explain(finder.catalog, matches[0].product_id, matches[0].item_id)
        if matches:
            count = f"Over {_LISTED}" if len(matches) > _LISTED else len(matches)
            reason = f"{count} items have {item} in items.csv. Ask for one of them by its Item#."
            return Explanation(is_in_feed=True, reasons=[reason], matches=matches[:_LISTED])
        return Explanation(reasons=missing.reasons(finder.catalog, item))


def products_of(db: Database, name: str, *, search_history: bool) -> list[str]:
    """The product of the live item with this EntityId or Item#, or else its former products."""
    finder = Finder(db)
    if live := finder.by_id(name):
        return [live[0]]
    former = missing.former_items(finder.catalog, name) if search_history else {}
    return [product for products in former.values() for product in products]


def _explain(catalog: Catalog, product_id: str, item_id: str) -> Explanation:
    writer = catalog.writer
    catalog.check_link_targets([product_id])
    ((data, product),) = catalog.records([product_id])
    (item,) = [item for item in product.items if item.id == item_id]
    given = writer.rows_of(msgspec.structs.replace(product, items=[item]))
    writer.write_products({product_id: given})  # some findings only show in the cells
    origins = Origins(catalog, data, item)
    findings = [f for f in catalog.item_findings if f.entity == f"item {item_id}"] + given.findings
    return Explanation(
        item_number=catalog.config.id_chain("item_number").each([item.number])[0],
        item_id=item_id,
        product_id=product_id,
        is_in_feed=bool(given.rows[ITEMS]),
        reasons=[f"{kind} ({entity}): {detail}" for kind, entity, detail in findings],
        rows=[
            ExplainedRow(table.file.file_name, [origins.cell(table, c, row) for c in table.columns])
            for name, table in writer.item_tables.items()
            for row in given.rows[name]
        ],
        categories={c.id: [above.name.text for above in c.path()] for c in item.categories},
    )


COMMANDS: dict[str, Callable[..., object]] = {"explain": explain_item, "search_items": search_items}
