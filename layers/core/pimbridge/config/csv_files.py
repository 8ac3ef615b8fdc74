"""The four configuration tables as CSV files, for git and for spreadsheets."""

import csv
import io
import re
import zlib
from datetime import datetime
from typing import Annotated

import msgspec

from pimbridge import storage
from pimbridge.config.rows import COLUMNS, FLAGS, cells, value_of
from pimbridge.config.tables import SETTINGS, Rows
from pimbridge.csvs import spreadsheet
from pimbridge.csvs.reader import CsvReader
from pimbridge.errors import FileError, UsageError, suggest
from pimbridge.jsonb import Json

STAMP = "export.json"
Packed = dict[str, bytes]  # each file by its name, compressed for the way from a Lambda function
_Time = Annotated[datetime, msgspec.Meta(tz=True)]


class Stamp(msgspec.Struct):
    """When a folder last equalled the tables, so that an import can tell what has changed since."""

    exported_at: _Time | None = None
    imported_at: dict[str, _Time] = {}  # for each unit, of each database, that has imported it

    def packed(self) -> Packed:
        return {STAMP: zlib.compress(msgspec.json.format(msgspec.json.encode(self)) + b"\n")}


def pack(rows: Rows, exported_at: datetime) -> Packed:
    """The files have no ids: the order of their rows is the order of the ids."""
    files = {}
    for table, names in COLUMNS.items():
        writer = csv.writer(text := io.StringIO())
        writer.writerow(names)
        for row in rows[table]:
            writer.writerow(
                cell if name in FLAGS else spreadsheet.safe(cell)
                for name, cell in zip(names, cells(table, row), strict=True)
            )
        files[f"{table}.csv"] = zlib.compress(text.getvalue().encode("utf-8-sig"))  # for Excel
    return files | Stamp(exported_at).packed()


def unpack(files: Packed, folder: str) -> None:
    for name, packed in files.items():
        storage.write(f"{folder}/{name}", zlib.decompress(packed))


def read_stamp(folder: str) -> Stamp:
    """A folder without a stamp counts as older than every logged change."""
    if STAMP not in storage.names(folder):
        return Stamp()
    try:
        with storage.reader(f"{folder}/{STAMP}") as file:
            return msgspec.json.decode(file.read().decode("utf-8-sig"), type=Stamp)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise FileError(
            f"{STAMP} cannot be read ({error}). Restore it, or delete it: the folder then counts "
            "as older than every change."
        ) from None


def read(folder: str, encoding: str, default_settings: list[Json]) -> Rows:
    """Each row's id is its number in the file. A setting that the file lacks takes its default."""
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
    rows[SETTINGS] += (row | {"id": 0} for row in default_settings if row["name"] not in first)
    return rows


def in_files(message: str) -> str:
    """A message about a table's row, reworded for the file that the row was read from."""
    return re.sub(r"(?m)^(\w+) row id ", r"\1.csv row ", message)


def _rows(table: str, reader: CsvReader) -> list[Json]:
    if any(name.startswith(" ") for name in reader.header):
        raise FileError(
            f"{reader.name} has spaces after its delimiters, which would become part of each "
            "value. Remove them."
        )
    header = [re.sub(r"[ -]", "_", name.strip().lower()) for name in reader.header]
    for name in header:
        if name not in COLUMNS[table]:
            raise FileError(
                f"{reader.name} has an unknown column {name!r}, or a title above its header. "
                f"{suggest(name, COLUMNS[table])}"
            )
    if sorted(header) != sorted(COLUMNS[table]):
        raise FileError(f"{reader.name} needs each of these once: {', '.join(COLUMNS[table])}.")
    rows = []
    for number, line in reader.numbered_rows():
        given = dict(zip(header, line, strict=True))
        if given.get("name", "").endswith("bom"):  # a flag, so TRUE is not in doubt
            given["value"] = given["value"].lower()
        try:
            row = {name: _value(name, cell) for name, cell in given.items()}
        except ValueError as error:
            raise FileError(f"{reader.name} row {number}: {error}") from None
        if table == SETTINGS:
            row.update(name=row["name"] or "", value=row["value"] or "")
        rows.append(row | {"id": number})
    return rows


def _value(name: str, cell: str) -> str | int | None:
    if name not in ("notes", "position", *FLAGS) and spreadsheet.looks_rewritten(cell):
        raise ValueError(
            f"{name} is {cell}, which a spreadsheet may have made of something else. Type it "
            "again after an apostrophe, as in 'true, 'TRUE or '1400000000011."
        )
    return value_of(name, spreadsheet.original(cell))
