"""A configuration row as a person sees it: its cells, its name, and a change to it in words."""

import re

from pimbridge.config.columns import MAPPING, TEMPLATE
from pimbridge.config.tables import DECORATORS, SETTINGS
from pimbridge.jsonb import Json

Cells = tuple[str, ...]

COLUMNS = {
    TEMPLATE: (
        *("csv_name", "position", "column_name", "source_type", "source_value"),
        *("default_value", "transformation", "required", "notes"),
    ),
    MAPPING: (
        *("inriver_entity", "inriver_field", "heiler_csv", "heiler_column"),
        *("transformation_rule", "active", "notes"),
    ),
    DECORATORS: (
        *("entity_type", "entity_id", "decorator_type", "decorator_value"),
        *("source", "notes"),
    ),
    SETTINGS: ("name", "value", "notes"),
}
FLAGS = {"required": False, "active": True}  # with their defaults in the tables
NAME_COLUMNS = {
    TEMPLATE: ("csv_name", "column_name"),
    MAPPING: ("heiler_csv", "heiler_column", "inriver_field"),
    DECORATORS: ("entity_type", "entity_id", "decorator_type"),
    SETTINGS: ("name",),
}
_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SHOWN = 200  # characters of a value


def _cell(row: Json, column: str) -> str:
    value = row.get(column)
    if column in FLAGS:
        return "true" if value else "false"
    return "" if value is None else str(value)


def some_cells(row: Json, columns: tuple[str, ...]) -> Cells:
    return tuple([_cell(row, column) for column in columns])


def cells(table: str, row: Json) -> Cells:
    """A row as text, without its id. NULL and the empty text mean the same to a run."""
    return some_cells(row, COLUMNS[table])


def value_of(column: str, cell: str) -> str | int | None:
    """A typed cell as its table holds it. Raises ValueError, which says what to type."""
    word = cell.strip().lower()
    if column in FLAGS:
        if word and word not in _WORDS:
            raise ValueError(f"{column} cannot be {cell!r}. Use true or false.")
        return _WORDS.get(word, FLAGS[column])
    if column == "position":
        if word and not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise ValueError(f"position cannot be {cell!r}. Use a whole number.")
        return int(word) if word else None
    if "\0" in cell:
        raise ValueError(f"{column} holds a NUL character, which cannot be stored. Remove it.")
    return cell or None


def name(table: str, row: Json) -> Cells:
    """The cells that say what a row is about."""
    return some_cells(row, NAME_COLUMNS[table])


def describe(table: str, old: Json | None, new: Json | None) -> str:
    """Such as: changed line_ending: value 'crlf' to 'lf'."""
    row = old or new or {}
    if old and new:
        kind = "changed"
        details = [
            f"{column} {_cell(old, column)[:_SHOWN]!r} to {_cell(new, column)[:_SHOWN]!r}"
            for column in COLUMNS[table]
            if _cell(old, column) != _cell(new, column)
        ]
    else:
        kind = "added" if new else "removed"
        details = [
            f"{column} {_cell(row, column)[:_SHOWN]!r}"
            for column in COLUMNS[table]
            if column not in NAME_COLUMNS[table] and _cell(row, column)
        ]
    return (
        f"{kind} {' '.join(name(table, row))}: {', '.join(details) or 'nothing that a run reads'}"
    )
