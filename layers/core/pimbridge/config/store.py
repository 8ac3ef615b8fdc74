"""Turn a unit's stored configuration into a wanted one, touching only the rows that differ."""

import hashlib
import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

import msgspec

from pimbridge import jsonb
from pimbridge.config import log, rows, tables
from pimbridge.config.columns import MAPPING, TEMPLATE
from pimbridge.config.rows import COLUMNS, NAME_COLUMNS, Cells, cells
from pimbridge.config.tables import DECORATORS, SETTINGS, Rows
from pimbridge.database import SQL, Database
from pimbridge.jsonb import Json
from pimbridge.queries import query

_LISTED = 100  # of each table's edits
# The order of ids matters only among rows that are equal in these columns.
_ORDERED_WITHIN = {
    TEMPLATE: ("csv_name", "position"),
    MAPPING: ("heiler_csv",),
    DECORATORS: ("entity_type", "entity_id", "decorator_type"),
    SETTINGS: ("name",),
}
# A stored row and a wanted one are the same row if they agree in all columns, else in those that
# name them, else in these.
_KEPT_WHEN_RENAMED: dict[str, list[tuple[str, ...]]] = {
    TEMPLATE: [("csv_name", "source_type", "source_value", "transformation")],
    MAPPING: [("heiler_csv", "heiler_column"), ("heiler_csv", "inriver_field")],
}


class Edit(NamedTuple):
    table: str
    old: Json | None  # None to add a row
    new: Json | None  # None to remove one
    is_moved: bool = False  # it needs a new id, to follow a row that it used to precede

    @property
    def kind(self) -> str:
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        is_same = cells(self.table, self.old) == cells(self.table, self.new)
        return "reordered" if is_same else "changed"

    def __str__(self) -> str:
        if self.old and self.kind == "reordered":
            return f"reordered {' '.join(rows.name(self.table, self.old))}"
        return rows.describe(self.table, self.old, self.new)


class TableChanges(msgspec.Struct):
    counts: dict[str, int]  # by kind of edit
    lines: list[str]  # the first edits, in words


class Moment(NamedTuple):
    unit: str  # its database, schema and time of creation, which tell it from any namesake
    now: datetime


def default_rows(db: Database) -> Rows:
    """What a new unit starts with: the same scripts, run on temporary tables."""
    with db.transaction(keep=False):
        for table in tables.TABLES:
            shadow_config_table(db, table)
        for path in sorted((SQL / "defaults").glob("*.sql")):
            db.script(path.read_text("utf-8"))
        return tables.stored_rows(db)


def fingerprint(given: Rows) -> str:
    texts = [[cells(table, row) for row in given[table]] for table in COLUMNS]
    return hashlib.sha256(jsonb.encode(texts)).hexdigest()


def plan(stored: Rows, wanted: Rows) -> list[Edit]:
    return [edit for table in COLUMNS for edit in _edits(table, stored[table], wanted[table])]


def _edits(table: str, stored: list[Json], wanted: list[Json]) -> Iterable[Edit]:
    unpaired = {row["id"]: row for row in stored}
    paired: dict[int, Json] = {}  # by place in `wanted`
    for columns in (COLUMNS[table], NAME_COLUMNS[table], *_KEPT_WHEN_RENAMED.get(table, ())):
        free: dict[Cells, deque[int]] = defaultdict(deque)
        for row_id, row in unpaired.items():
            free[rows.some_cells(row, columns)].append(row_id)
        for place, row in enumerate(wanted):
            if (
                unpaired
                and place not in paired
                and (ids := free.get(rows.some_cells(row, columns)))
            ):
                paired[place] = unpaired.pop(ids.popleft())
    last_ids: dict[Cells, float] = {}
    for place, new in enumerate(wanted):
        old, group = paired.get(place), _group(table, new)
        if old and old["id"] > last_ids.get(group, -math.inf):
            last_ids[group] = old["id"]
            if cells(table, old) != cells(table, new):
                yield Edit(table, old, new)
        else:
            last_ids[group] = math.inf  # a new id is above all others, so the rest must follow
            yield Edit(table, old, new, is_moved=old is not None)
    yield from (Edit(table, old, None) for old in unpaired.values())


def _group(table: str, row: Json) -> Cells:
    return tuple(str(row.get(column)).strip().lower() for column in _ORDERED_WITHIN[table])


def summary(edits: list[Edit]) -> dict[str, TableChanges]:
    return {
        table: TableChanges(dict(Counter(e.kind for e in found)), list(map(str, found[:_LISTED])))
        for table in COLUMNS
        if (found := [edit for edit in edits if edit.table == table])
    }


def overwritten(db: Database, edits: list[Edit], since: datetime | None) -> list[log.Change]:
    """The changes made after `since` that these edits would overwrite or undo."""
    changes = log.changes_since(db, since)
    gained: Counter[tuple[str, Cells]] = Counter()  # net, so a change that was undone is none
    gained_names: Counter[tuple[str, Cells]] = Counter()
    for change in changes:
        for row, step in ((change.old_row, -1), (change.new_row, 1)):
            if row:
                gained[change.table_name, cells(change.table_name, row)] += step
                gained_names[change.table_name, rows.name(change.table_name, row)] += step
    lost = {(e.table, cells(e.table, e.old)) for e in edits if e.old and e.kind != "reordered"}
    added = {(e.table, rows.name(e.table, e.new)) for e in edits if e.new and not e.old}

    def is_overwritten(change: log.Change) -> bool:
        table = change.table_name
        if change.new_row:
            content = table, cells(table, change.new_row)
            return content in lost and gained[content] > 0
        name = table, rows.name(table, change.old_row or {})
        return name in added and gained_names[name] < 0

    return list(filter(is_overwritten, changes))


def apply(db: Database, edits: list[Edit]) -> None:
    """Call this in the transaction that locked the tables and read the rows for `plan`."""
    savers = {
        TEMPLATE: save_csv_template_config,
        MAPPING: save_field_mapping,
        DECORATORS: save_decorator_data,
        SETTINGS: save_settings,
    }
    for table, save in savers.items():
        removed, updated, inserted = list[int](), list[Json](), list[Json]()
        for _, old, new, is_moved in (edit for edit in edits if edit.table == table):
            if old and (is_moved or not new):
                removed.append(old["id"])
            if new:
                row = (old or {}) | {column: new.get(column) for column in COLUMNS[table]}
                (updated if old and not is_moved else inserted).append(row)
        delete_config_rows(db, table, removed)
        if inserted:
            first_id = reserve_config_ids(db, table, len(inserted))
            inserted = [row | {"id": row_id} for row_id, row in enumerate(inserted, first_id)]
        save(db, jsonb.dumps(updated + inserted))


@query
def lock_config_tables(db: Database) -> None: ...


@query
def get_config_moment(db: Database) -> Moment: ...


@query
def shadow_config_table(db: Database, table: str) -> None: ...


@query
def delete_config_rows(db: Database, table: str, ids: list[int]) -> None: ...


@query
def reserve_config_ids(db: Database, table: str, count: int) -> int:
    """The first of `count` new ids."""


@query
def save_csv_template_config(db: Database, rows: str) -> None: ...


@query
def save_field_mapping(db: Database, rows: str) -> None: ...


@query
def save_decorator_data(db: Database, rows: str) -> None: ...


@query
def save_settings(db: Database, rows: str) -> None: ...
