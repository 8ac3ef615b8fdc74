"""List a unit's configuration, and save one row of it.

A unit can have a million decorators of items, so nothing here reads them all.
"""

from collections.abc import Callable, Iterable

from msgspec import Struct

from pimbridge.config import rows as config_rows
from pimbridge.config import store
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.rows import COLUMNS
from pimbridge.config.tables import DECORATORS, SETTINGS, TEMPLATE, Rows
from pimbridge.database import Database
from pimbridge.errors import BrokenRow, ConfigError, UsageError, suggest
from pimbridge.jsonb import Json
from pimbridge.model.ids import trimmed
from pimbridge.operations import config_check, sample
from pimbridge.operations.config_names import Cells, Names
from pimbridge.operations.context import Context
from pimbridge.queries import query

Problems = dict[str, str]  # by column, or by "" for those that lie elsewhere
_LIKE_ESCAPES = str.maketrans({mark: f"\\{mark}" for mark in "%_\\"})
_NEW_ID = 2**31  # above every stored row's, as the new row's own will be


class ConfigRow(Struct):
    id: int
    cells: Cells
    names: dict[str, str]  # by column, of what its cell refers to. Empty if the catalog lacks that.


class RowList(Struct):
    total: int
    rows: list[ConfigRow]
    problems: list[BrokenRow]  # of the table, apart from its decorators of items


class RowEdit(Struct):
    table: str
    row_id: int | None  # None to add a row
    before: Cells | None  # as the editor saw it
    after: Cells | None  # None to delete it


class Saved(Struct):
    problems: Problems = {}  # if there are any, nothing was saved
    is_outdated: bool = False  # the row is no longer `before`, so nothing was saved
    row: ConfigRow | None = None  # if it is outdated, as it is now


@query
def get_config_row(db: Database, table: str, id: int) -> Json | None: ...


@query
def find_decorators(
    db: Database,
    patterns: list[str],
    named: list[str],
    entity_type: str | None,
    decorator_type: str | None,
    skipped: int,
    most: int,
) -> tuple[int, list[Json]]:
    """The number of rows that match all the patterns or are about a `named` entity, and a page."""


def list_rows(
    context: Context,
    table: str,
    text: str = "",
    only: Cells | None = None,
    offset: int = 0,
    limit: int = 50,
) -> RowList:
    """The rows that hold each word of `text`, in a cell or a name, and the cells of `only`."""
    db, only, words = context.db, only or {}, text.lower().split()
    check_table(table)
    with db.snapshot():
        names, nearby = Names(db), sample.configuration(db)
        if table == DECORATORS:
            named = names.ids_matching(text) if words else []
            kinds = only.get("entity_type"), only.get("decorator_type")
            patterns = [f"%{word.translate(_LIKE_ESCAPES)}%" for word in words]
            total, page = find_decorators(db, patterns, named, *kinds, offset, limit)
            found = _described(table, page, names)
        else:
            found = [
                row
                for row in _described(table, _in_order(table, nearby[table]), names)
                if only.items() <= row.cells.items()
                for texts in [" ".join([*row.cells.values(), *row.names.values()]).lower()]
                if all(word in texts for word in words)
            ]
            total, found = len(found), found[offset : offset + limit]
        return RowList(total, found, [p for p in _broken(db, nearby) if p.table == table])


def get_row(context: Context, table: str, row_id: int) -> ConfigRow | None:
    row = get_config_row(context.db, check_table(table), row_id)
    return _described(table, [row], Names(context.db))[0] if row else None


def save_row(context: Context, edit: RowEdit) -> Saved:
    db, table = context.db, check_table(edit.table)
    with db.transaction():
        store.lock_config_tables(db)
        old = None if edit.row_id is None else get_config_row(db, table, edit.row_id)
        if edit.row_id is not None and (not old or _cells(table, old) != edit.before):
            return Saved(is_outdated=True, row=get_row(context, table, edit.row_id))
        if problems := check_edit(db, edit, rows_near(db, edit)):
            return Saved(problems)
        store.apply(db, [store.Edit(table, old, row_of(edit))])
    return Saved()


def rows_near(db: Database, edit: RowEdit, entity_ids: Iterable[str] = ()) -> Rows:
    """Enough of the configuration to check the edit, and to render these items."""
    cells = edit.after or edit.before or {}
    ids = [*entity_ids, trimmed(cells.get("entity_id", ""))]
    return sample.configuration(db, ids, trimmed(cells.get("decorator_value", "")) or None)


def row_of(edit: RowEdit) -> Json | None:
    """The edited row as its table would hold it."""
    if edit.after is None:
        return None
    row: Json = {"id": edit.row_id or _NEW_ID}
    for column in COLUMNS[edit.table]:
        try:
            row[column] = config_rows.value_of(column, edit.after.get(column, ""))
        except ValueError as error:
            raise ConfigError(BrokenRow(edit.table, row["id"], column, str(error))) from None
    if edit.table == SETTINGS:
        row.update(name=(row["name"] or "").strip(), value=row["value"] or "")
    return row


def edited(rows: Rows, edit: RowEdit) -> Rows:
    kept = [row for row in rows[edit.table] if row["id"] != edit.row_id]
    changed = [*kept, new] if (new := row_of(edit)) else kept
    return rows | {edit.table: sorted(changed, key=lambda row: row["id"])}


def check_edit(db: Database, edit: RowEdit, rows: Rows) -> Problems:
    """What the edit breaks. Other rows may be broken already, and must not stop it."""
    try:
        found = _broken(db, edited(rows, edit))
    except ConfigError as error:
        found = error.problems
    known = _broken(db, rows) if found else []
    changed = {column for column, _ in (edit.after or {}).items() - (edit.before or {}).items()}
    by_column: dict[str, list[str]] = {}
    for problem in found:
        is_own = (problem.table, problem.row_id) == (edit.table, edit.row_id or _NEW_ID)
        if not is_own and problem in known:
            continue
        # Of two rows that clash, either may be the one that is named.
        is_clash = problem.table == edit.table and problem.column in changed
        if is_own or is_clash:
            by_column.setdefault(problem.column, []).append(problem.message)
        else:
            by_column.setdefault("", []).append(str(problem))
    return {column: " ".join(messages) for column, messages in by_column.items()}


def _broken(db: Database, rows: Rows) -> list[BrokenRow]:
    try:
        config_check.workable(db, rows)
    except ConfigError as error:
        return error.problems
    return []


def check_table(table: str) -> str:
    if table not in COLUMNS:
        raise UsageError(f"There is no configuration table {table}. {suggest(table, COLUMNS)}")
    return table


def _cells(table: str, row: Json) -> Cells:
    return dict(zip(COLUMNS[table], config_rows.cells(table, row), strict=True))


def _described(table: str, rows: list[Json], names: Names) -> list[ConfigRow]:
    cells = [_cells(table, row) for row in rows]
    found = zip(rows, cells, names.of_rows(cells), strict=True)
    return [ConfigRow(row["id"], texts, named) for row, texts, named in found]


def _in_order(table: str, rows: list[Json]) -> list[Json]:
    """Columns stand as they do in their files."""
    if table != TEMPLATE:
        return rows
    files = {name: place for place, name in enumerate(LAYOUTS)}
    return sorted(
        rows, key=lambda r: (files.get(r["csv_name"], -1), r["position"] is None, r["position"])
    )


COMMANDS: dict[str, Callable[..., object]] = {
    "config_rows": list_rows,
    "config_row": get_row,
    "config_save": save_row,
}
