"""What an edit of the configuration would do to a sample of the feed, before it is saved."""

from typing import NamedTuple

from msgspec import Struct

from pimbridge.config import settings
from pimbridge.config.layout import ITEMS
from pimbridge.config.tables import Rows
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.heiler.cells import ignore
from pimbridge.heiler.rows import Row
from pimbridge.heiler.table import Table
from pimbridge.operations import config_rows, sample
from pimbridge.operations.config_names import Cells, Names
from pimbridge.operations.config_rows import Problems, RowEdit
from pimbridge.operations.context import Context
from pimbridge.queries import query

_ROWS_SHOWN = 5
_NAMING_COLUMNS = ("source_value", "inriver_field", "entity_id", "value")
# What the products must hold for a file to have rows about them.
_MEMBERS = ["ResourceFilename", "TargetEntityId", "Bundle"]


class SampleRow(Struct):
    before: Cells | None  # None if the edit adds the row
    after: Cells | None  # None if it removes it


class FileEffect(Struct):
    csv_name: str
    file_names: tuple[str, str]  # before and after, as in the other pairs
    columns: list[str]  # the first two, to tell the rows apart, and those that differ
    rows: list[SampleRow]  # the first that differ
    differing: int  # how many of the sample's rows do
    first_lines: tuple[str, str] | None  # as they are written, if they differ and no cell does


class Preview(Struct):
    problems: Problems = {}
    files: list[FileEffect] = []
    items: int = 0  # in the sample
    unknown: list[str] = []  # the edited cells that name nothing in the catalog


class _File(NamedTuple):
    name: str
    headers: list[str]
    rows: dict[object, Cells]  # by what each is about
    first_lines: bytes


@query
def list_sample_products(db: Database, words: list[str], item_ids: list[str]) -> list[str]: ...


def preview_row(context: Context, edit: RowEdit) -> Preview:
    """The sample is every attribute, structure and category, and some products that it concerns."""
    db = context.db
    config_rows.check_table(edit.table)
    with db.snapshot():
        given = [cells for cells in (edit.before, edit.after) if cells]
        texts = [cells.get(column, "") for cells in given for column in _NAMING_COLUMNS]
        names = list(dict.fromkeys(name for text in texts for name in settings.split_names(text)))
        products = list_sample_products(db, [*names[:10], *_MEMBERS], names)
        rows = config_rows.rows_near(db, edit, sample.decorator_ids(db, products))
        if problems := config_rows.check_edit(db, edit, rows):
            return Preview(problems)
        try:
            after = _render(db, config_rows.edited(rows, edit), products)
        except ConfigError as error:
            return Preview({"": f"No sample can be shown until this is fixed: {error}"})
        try:
            before = _render(db, rows, products)
        except ConfigError:  # the edit fixes that
            before = {name: _File(file.name, [], {}, b"") for name, file in after.items()}
        (named,) = Names(db).of_rows([edit.after or {}])
    old, new = edit.before or {}, edit.after or {}
    unknown = [new[c] for c, name in named.items() if not name and new[c] != old.get(c)]
    effects = [_effect(n, before[n], after[n]) for n in after if before[n] != after[n]]
    return Preview({}, effects, len(before[ITEMS].rows), unknown)


def _render(db: Database, rows: Rows, product_ids: list[str]) -> dict[str, _File]:
    catalog = sample.catalog(db, rows, product_ids)
    writer = catalog.writer
    of_products = [writer.rows_of(product) for product in catalog.products()]
    used = dict.fromkeys(finding for product in of_products for finding in product.findings)
    found = {
        name: [row for product in of_products for row in product.rows[name]]
        for name in writer.item_tables
    }
    found |= writer.other_rows(catalog.categories, [], used)
    return {name: _file(writer.tables[name], file_rows) for name, file_rows in found.items()}


def _file(table: Table, rows: list[Row]) -> _File:
    headers = [column.name for column in table.file.columns]
    lines = zip(rows, zip(*table.cells(rows), strict=True), strict=True)
    cells = {_subject(row): dict(zip(headers, line, strict=True)) for row, line in lines}
    first_lines = table.header() + table.write([rows[:1]], ignore)[0]
    return _File(table.file.file_name, headers, cells, first_lines)


def _subject(row: Row) -> object:
    entities = row.item.id, row.attribute.id, row.category.node_id, row.parent.node_id
    structure = "" if row.item.id else row.structure.id  # an item's can change with the edit
    return *entities, structure, row.sequence, row.purpose, row.language


def _effect(csv_name: str, before: _File, after: _File) -> FileEffect:
    pairs = [(before.rows.get(key), after.rows.get(key)) for key in before.rows | after.rows]
    differing = [(old, new) for old, new in pairs if old != new]
    # A new column is empty in many rows. Those in which it has a value say more.
    differing.sort(key=lambda pair: _filled(pair[0]) == _filled(pair[1]))
    shown, headers = differing[:_ROWS_SHOWN], list(dict.fromkeys(before.headers + after.headers))
    columns = [
        header
        for header in headers
        if header in headers[:2]
        or any((old or {}).get(header) != (new or {}).get(header) for old, new in shown)
    ]
    lines = [f.first_lines.decode(errors="backslashreplace") for f in (before, after)]
    return FileEffect(
        csv_name,
        (before.name, after.name),
        columns,
        [SampleRow(*pair) for pair in shown],
        len(differing),
        (lines[0], lines[1]) if not differing and lines[0] != lines[1] else None,
    )


def _filled(cells: Cells | None) -> Cells:
    return {header: cell for header, cell in (cells or {}).items() if cell}
