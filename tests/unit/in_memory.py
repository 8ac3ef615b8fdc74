"""The model and the writer without a database. The default configuration is read from its SQL."""

import sqlite3
from functools import cache, partial

from pimbridge import jsonb
from pimbridge.config import tables
from pimbridge.database import SQL
from pimbridge.heiler.writer import Writer, noting
from pimbridge.inriver import normalize
from pimbridge.model import numbers
from pimbridge.model.categories import Categories
from pimbridge.model.definitions import Definitions
from pimbridge.model.ids import Contest
from pimbridge.model.items import Context, items_of_product
from tests.support import item, product, whole

_TABLES = """
CREATE TABLE settings (id integer PRIMARY KEY, name UNIQUE, value, notes);
CREATE TABLE csv_template_config (
    id integer PRIMARY KEY, csv_name, position, column_name, source_type, source_value,
    transformation, default_value, required
);
"""


@cache
def _defaults():
    db = sqlite3.connect(":memory:")
    db.row_factory = sqlite3.Row
    db.executescript(_TABLES + "".join(p.read_text() for p in (SQL / "defaults").glob("*.sql")))
    names = ("settings", "csv_template_config")
    found = {name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for name in names}
    db.close()
    return found


def column(csv_name, name, source_type, source_value, transformation=None, **others):
    row = {"csv_name": csv_name, "column_name": name, "position": None, "id": 900}
    row |= {"source_type": source_type, "source_value": source_value, "default_value": None}
    return row | {"transformation": transformation, "required": False} | others


def config(settings=(), columns=(), decorators=(), mappings=()):
    values = {row["name"]: row["value"] for row in _defaults()["settings"]}
    values |= {"withheld_attributes": "Filler"} | dict(settings)
    names = ("entity_type", "entity_id", "decorator_type", "decorator_value")
    rows = {
        "settings": [{"name": n, "value": v, "notes": ""} for n, v in values.items()],
        "csv_template_config": [*_defaults()["csv_template_config"], *columns],
        "decorator_data": [dict(zip(names, row, strict=True)) for row in decorators],
        "field_mapping": list(mappings),
    }
    numbered = {t: [row | {"id": n} for n, row in enumerate(r, 1)] for t, r in rows.items()}
    return tables.build(numbered, "gm")


class Feed:
    """A catalog's items, rows and findings. Its products are made whole unless `as_given`."""

    def __init__(
        self, *products, attributes=(), nodes=(), as_given=False, owners=(), since=(), **rows
    ):
        self.config = config(**rows)
        products = jsonb.decode(jsonb.encode([p if as_given else whole(p) for p in products]))
        definitions = Definitions(normalize.definition(a, None)[1] for a in attributes)
        writer, rules = Writer("gm", self.config, definitions), self.config.rules
        legacy_ids = self.config.legacy_ids
        self.tree = Categories(
            nodes,
            definitions,
            rules,
            Contest(legacy_ids["category"]),
            is_complete=writer.is_complete,
        )
        as_written = partial(self.config.ids_as_written, "item_number")
        outlines = [(str(p["EntityId"]), numbers.outline(p, rules)) for p in products]
        settled, self.findings = numbers.settle(
            outlines, dict(owners), Contest(legacy_ids["item"], lambda _: dict(since), as_written)
        )
        self.context = Context(rules, writer.dictionary, self.tree, settled)
        self.products = [items_of_product(p, self.context) for p in products]
        self.items = {i.id: i for p in self.products for i in p.items}
        given = [writer.rows_of(p) for p in self.products]
        self.findings += self.tree.findings + [f for one in given for f in one.findings]
        rows = writer.other_rows(self.tree, self.findings, dict.fromkeys(self.findings))
        rows |= {n: [row for one in given for row in one.rows[n]] for n in writer.item_tables}
        self.columns = {}
        for name, table in writer.tables.items():
            headers = [column.name for column in table.file.columns]
            cells = table.cells(rows[name], noting(self.findings))
            self.columns[name] = dict(zip(headers, cells, strict=True))

    def cells(self, name, *headers):
        """A tuple for each row or, for one column, its cell."""
        columns = [self.columns[name][header] for header in headers]
        return list(zip(*columns, strict=True)) if len(columns) > 1 else columns[0]

    def found(self, kind):
        """The entities that have a finding of this kind."""
        return [finding.entity for finding in self.findings if finding.kind == kind]


def cell_of(raw, transformation=None, **options):
    added = column("items.csv", "X", "inriver_field", "ItemX", transformation)
    (cell,) = Feed(product(1, item(11, ItemX=raw)), columns=[added], **options).cells(
        "items.csv", "X"
    )
    return cell
