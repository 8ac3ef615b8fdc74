"""A few products as the model has them, at a cost that the size of the catalog hardly moves."""

from collections.abc import Sequence

from pimbridge.config import tables
from pimbridge.config.tables import DECORATORS, Rows
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.inriver.merge import items_of
from pimbridge.jsonb import Json
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog, read_products


@query
def list_nearby_decorators(db: Database, ids: list[str], legacy_id: str | None) -> list[Json]: ...


@query
def has_item_number_decorators(db: Database) -> bool: ...


def configuration(db: Database, ids: Sequence[str] = (), legacy_id: str | None = None) -> Rows:
    """The stored rows, but of the items' many decorators only those with these ids."""
    found = {t: tables.list_config_rows(db, t) for t in tables.TABLES if t != DECORATORS}
    return found | {DECORATORS: list_nearby_decorators(db, list(ids), legacy_id)}


def catalog(db: Database, rows: Rows, product_ids: list[str]) -> Catalog:
    """A catalog of only these products. No other product's item contests their Item#s."""
    return Catalog(db, tables.build(rows, db.unit), only=product_ids)


def decorator_ids(db: Database, product_ids: list[str]) -> list[str]:
    """The ids by which decorators can name these products' items: EntityIds, then Item#s."""
    ids = [item for product in read_products(db, product_ids) for item in items_of(product)]
    if not has_item_number_decorators(db):
        return ids
    try:
        found = catalog(db, configuration(db, ids), product_ids)
    except ConfigError:  # the caller meets it too
        return ids
    return ids + found.config.id_chain("item_number").each(list(found.numbers.numbers.values()))
