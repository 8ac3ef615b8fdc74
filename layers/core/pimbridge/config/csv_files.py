"""The four configuration tables as CSV files, for git and for spreadsheets."""

import base64
import csv
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pimbridge import storage
from pimbridge.config.columns import MAPPING, TEMPLATE
from pimbridge.config.tables import DECORATORS, SETTINGS, Rows
from pimbridge.csvs import spreadsheet
from pimbridge.csvs.reader import CsvReader
from pimbridge.errors import ConfigError, FileError, UsageError, suggest
from pimbridge.jsonb import Json

# No ids: the order of a file's rows is the order of theirs.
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
_BLANK_FLAGS = {"required": False, "active": True}  # as in the tables
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def cells(table: str, row: Json) -> tuple[str, ...]:
    """A row as text. NULL and the empty text mean the same to the generator."""
    return tuple(
        str(bool(row.get(name))).lower()
        if name in _BLANK_FLAGS
        else ("" if row.get(name) is None else str(row[name]))
        for name in COLUMNS[table]
    )


def pack(rows: Rows) -> dict[str, str]:
    """Each file, compressed, so that a million decorators fit in a Lambda function's answer."""
    files = {}
    for table, names in COLUMNS.items():
        writer = csv.writer(text := io.StringIO())
        writer.writerow(names)
        for row in rows[table]:
            writer.writerow(
                cell if name in _BLANK_FLAGS else spreadsheet.safe(cell)
                for name, cell in zip(names, cells(table, row), strict=True)
            )
        content = text.getvalue().encode("utf-8-sig")  # the mark is for Excel
        files[f"{table}.csv"] = base64.b64encode(zlib.compress(content)).decode()
    return files


def unpack(files: dict[str, str], folder: str) -> None:
    for name, packed in files.items():
        storage.write(f"{folder}/{name}", zlib.decompress(base64.b64decode(packed)))


def read(folder: str, encoding: str) -> Rows:
    """Each row's id is its number in the file."""
    present = storage.names(folder)
    if missing := [name for table in COLUMNS if (name := f"{table}.csv") not in present]:
        raise UsageError(
            f"The folder lacks {', '.join(missing)}. pimbridge config export writes all four files."
        )
    rows = {table: _rows(table, CsvReader(folder, f"{table}.csv", encoding)) for table in COLUMNS}
    first: dict[str, int] = {}
    for row in rows[SETTINGS]:
        if first.setdefault(row["name"], row["id"]) != row["id"]:
            raise FileError(
                f"{SETTINGS}.csv rows {first[row['name']]} and {row['id']} both set "
                f"{row['name']}. Delete one."
            )
    return rows


def in_files(message: str) -> str:
    """A message about a table's row, reworded for the file that the row was read from."""
    return re.sub(r"^(\w+) row id ", r"\1.csv row ", message)


@contextmanager
def naming_files() -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError(in_files(str(error))) from None


def _rows(table: str, sheet: CsvReader) -> list[Json]:
    if any(name.startswith(" ") for name in sheet.header):
        raise FileError(
            f"{sheet.name} has spaces after its delimiters, which would become part of each value. "
            "Remove them."
        )
    header = [re.sub(r"[ -]", "_", name.strip().lower()) for name in sheet.header]
    for name in header:
        if name not in COLUMNS[table]:
            raise FileError(
                f"{sheet.name} has an unknown column {name!r}, or a title above its header. "
                f"{suggest(name, COLUMNS[table])}"
            )
    if sorted(header) != sorted(COLUMNS[table]):
        raise FileError(f"{sheet.name} needs each of these once: {', '.join(COLUMNS[table])}.")
    rows = []
    for number, line in sheet.numbered_rows():
        given = dict(zip(header, line, strict=True))
        if given.get("name", "").endswith("bom"):  # a flag, so TRUE is not in doubt
            given["value"] = given["value"].lower()
        try:
            row = {name: _value(name, cell) for name, cell in given.items()}
        except ValueError as error:
            raise FileError(f"{sheet.name} row {number}: {error}") from None
        if table == SETTINGS:
            row.update(name=row["name"] or "", value=row["value"] or "")
        rows.append(row | {"id": number})
    return rows


def _value(name: str, cell: str) -> str | int | None:
    word = spreadsheet.original(cell).strip().lower()
    if name in _BLANK_FLAGS:
        if word and word not in _FLAGS:
            raise ValueError(f"{name} cannot be {cell!r}. Use true or false.")
        return _FLAGS.get(word, _BLANK_FLAGS[name])
    if name == "position":
        if word and not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise ValueError(f"position cannot be {cell!r}. Use a whole number.")
        return int(word) if word else None
    if "\0" in cell:
        raise ValueError(f"{name} holds a NUL character, which cannot be stored. Remove it.")
    if name != "notes" and spreadsheet.looks_rewritten(cell):
        raise ValueError(
            f"{name} is {cell}, which a spreadsheet may have made of something else. Type it "
            "again after an apostrophe, as in 'true, 'TRUE or '1400000000011."
        )
    return spreadsheet.original(cell) or None
