"""A unit's four configuration tables, checked and arranged for a run."""

import re
from typing import NamedTuple

from pimbridge.config import columns, dialects, settings
from pimbridge.config.columns import MAPPING, TEMPLATE, Column
from pimbridge.config.layout import LAYOUTS, SUBJECTS
from pimbridge.config.limits import Limits
from pimbridge.config.settings import broken
from pimbridge.csvs.dialect import Dialect
from pimbridge.database import Database
from pimbridge.errors import suggest
from pimbridge.jsonb import Json

DECORATORS, SETTINGS = "decorator_data", "settings"
TABLES = (TEMPLATE, MAPPING, DECORATORS, SETTINGS)
MANIFEST, FINDINGS, REPORT = "manifest.json", "findings.csv", "report.html"

Rows = dict[str, list[Json]]  # each table's rows, in id order
Decorators = dict[tuple[str, str], dict[str, list[str]]]  # by subject and type, then by entity


class CsvFile(NamedTuple):
    csv_name: str  # the default name, by which configuration refers to it
    file_name: str
    dialect: Dialect
    columns: list[Column]


class Config(NamedTuple):
    files: dict[str, CsvFile]
    decorators: Decorators
    rendering: settings.Rendering
    limits: Limits

    def legacy_ids(self, subject: str) -> dict[str, str]:
        given = self.decorators.get((subject, "legacy_id"), {})
        return {entity_id: values[0] for entity_id, values in given.items()}


def stored_rows(db: Database) -> Rows:
    return {table: db.dicts("list_config_rows", table=table) for table in TABLES}


def read(db: Database) -> Config:
    return build(stored_rows(db), db.unit)


def build(rows: Rows, unit: str) -> Config:
    """Raises ConfigError for the first row that cannot work."""
    named = {row["name"]: row for row in rows[SETTINGS]}
    _check_setting_names(named)
    settings.loading(named)
    by_file = columns.columns(rows[TEMPLATE], rows[MAPPING], unit)
    files = {
        csv_name: CsvFile(csv_name, file_name, dialects.read(named, csv_name), by_file[csv_name])
        for csv_name, file_name in _file_names(named).items()
    }
    rendering, limits = (
        settings.read(settings.Rendering, named),
        settings.read(Limits, named),
    )
    return Config(files, _decorators(rows[DECORATORS]), rendering, limits)


def _check_setting_names(named: dict[str, Json]) -> None:
    kinds = (settings.Loading, settings.Rendering, Limits, Dialect)
    known = [name for kind in kinds for name in kind.__struct_fields__]
    per_file = [
        f"{f}:{name}" for f in LAYOUTS for name in ("file_name", *Dialect.__struct_fields__)
    ]
    for name, row in named.items():
        if name not in known + per_file:
            choices = per_file if ":" in name else known
            raise broken(SETTINGS, row, f"there is no setting {name!r}. {suggest(name, choices)}")


def _file_names(named: dict[str, Json]) -> dict[str, str]:
    renames = {name: row for name in LAYOUTS if (row := named.get(f"{name}:file_name"))}
    names = {name: renames[name]["value"].strip() if name in renames else name for name in LAYOUTS}
    taken = [name.lower() for name in (*names.values(), MANIFEST, FINDINGS, REPORT)]
    for csv_name, row in renames.items():
        name = names[csv_name]
        if not re.fullmatch(r"[^./\\][^/\\]{0,99}", name) or not name.isprintable():
            raise broken(SETTINGS, row, f"{name!r} is no file name. Give a name without a folder.")
        if taken.count(name.lower()) > 1:
            raise broken(SETTINGS, row, f"another file is named {name}. Choose another name.")
    return names


def _decorators(rows: list[Json]) -> Decorators:
    decorators: Decorators = {}
    holders: dict[tuple[str, str], str] = {}
    for row in rows:
        for column in ("entity_type", "entity_id", "decorator_type", "decorator_value"):
            if not (row[column] or "").strip():
                raise broken(DECORATORS, row, f"{column} is empty. Fill it in, or delete the row.")
        subject, entity_id = row["entity_type"].strip().lower(), row["entity_id"].strip()
        kind, value = row["decorator_type"].strip().lower(), row["decorator_value"]
        if subject not in SUBJECTS:
            raise broken(
                DECORATORS, row, f"entity_type {subject!r} is unknown. {suggest(subject, SUBJECTS)}"
            )
        values = decorators.setdefault((subject, kind), {}).setdefault(entity_id, [])
        if kind == "legacy_id":
            value = value.strip()
            if values not in ([], [value]):
                raise broken(
                    DECORATORS,
                    row,
                    f"{subject} {entity_id} already has the legacy id {values[0]}. Delete one row.",
                )
            if (holder := holders.setdefault((subject, value), entity_id)) != entity_id:
                raise broken(
                    DECORATORS,
                    row,
                    f"{subject} {holder} already has the legacy id {value}. Change one row.",
                )
        if value not in values:
            values.append(value)
    return decorators
