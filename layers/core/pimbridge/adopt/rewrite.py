"""Put what adopt found into configuration rows, keeping whatever of the operator's still holds."""

from collections import Counter

import msgspec

from pimbridge.adopt.columns import Placement
from pimbridge.adopt.sources import Sources
from pimbridge.config.columns import MAPPING, TEMPLATE
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import DECORATORS, SETTINGS, Config, Rows
from pimbridge.csvs.dialect import Dialect
from pimbridge.csvs.reader import CsvReader
from pimbridge.jsonb import Json

_NEW = {"id": 0, "notes": None}


def decorators(rows: Rows, subject: str, kind: str, given: dict[str, list[str]]) -> None:
    """These replace the same entities' decorators of that type."""

    def texts(row: Json) -> tuple[str, str] | None:
        place = row["entity_type"].strip().lower(), row["decorator_type"].strip().lower()
        return (
            (row["entity_id"].strip(), row["decorator_value"]) if place == (subject, kind) else None
        )

    wanted = dict.fromkeys((entity, value) for entity in sorted(given) for value in given[entity])
    kept = [r for r in rows[DECORATORS] if not (t := texts(r)) or t[0] not in given or t in wanted]
    present = set(map(texts, kept))
    rows[DECORATORS] = kept + [
        _NEW
        | {"entity_type": subject, "entity_id": entity, "decorator_type": kind}
        | {"decorator_value": value, "source": "adopt"}
        for entity, value in wanted
        if (entity, value) not in present
    ]


def columns(rows: Rows, sources: Sources, placements: list[Placement]) -> None:
    csv_name, template = sources.csv_name, []
    before = {r["column_name"]: r for r in rows[TEMPLATE] if r["csv_name"] == csv_name}
    renamed: dict[str, list[str]] = {}
    for position, placement in enumerate(placements, 1):
        header, own = placement.header, sources.configured.get(placement.header)
        source = placement.source
        if own and (not source or source.label == own.label):
            source = own
        row: Json = _NEW | {
            "source_type": source.type if source else "static",
            "source_value": source.value if source else None,
            "transformation": source.transformation or None if source else None,
            "default_value": None,
            "required": False,
        }
        if source and source.configured:
            renamed.setdefault(source.configured, []).append(header)
            mapped_only = row | {
                "source_type": "static",
                "source_value": None,
                "transformation": None,
            }
            row = before.get(source.configured, mapped_only)
        elif placement.verdict != "placed":
            near = f"{placement.match.candidate.label}: " if placement.match and not source else ""
            row["notes"] = f"adopt: {placement.verdict}. {near}{placement.note}"
        template.append(
            row | {"csv_name": csv_name, "position": 10 * position, "column_name": header}
        )
    others = [row for row in rows[TEMPLATE] if row["csv_name"] != csv_name]
    rows[TEMPLATE] = sorted(others + template, key=lambda row: list(LAYOUTS).index(row["csv_name"]))
    rows[MAPPING] = [moved for row in rows[MAPPING] for moved in _follow(row, csv_name, renamed)]


def _follow(mapping: Json, csv_name: str, renamed: dict[str, list[str]]) -> list[Json]:
    """A mapping follows its column. Left active without one, it would append a column."""
    if mapping["heiler_csv"] != csv_name or not mapping["active"]:
        return [mapping]
    headers = renamed.get(mapping["heiler_column"], [])
    return [mapping | {"heiler_column": h} for h in headers] or [mapping | {"active": False}]


def files(rows: Rows, config: Config, sheets: dict[str, CsvReader]) -> None:
    """Names and dialects. What most files share becomes the plain setting."""
    values = {row["name"]: row["value"] for row in rows[SETTINGS]}
    dialects = {name: file.dialect for name, file in config.files.items()}
    adopted = dialects | {name: sheet.dialect for name, sheet in sheets.items()}
    for setting in Dialect.__struct_fields__:
        if any(getattr(adopted[n], setting) != getattr(dialects[n], setting) for n in adopted):
            texts = {name: _text(dialect, setting) for name, dialect in adopted.items()}
            values[setting] = Counter(texts.values()).most_common(1)[0][0]
            for name, text in texts.items():
                _set(values, f"{name}:{setting}", text, values[setting])
    for name, sheet in sheets.items():
        _set(values, f"{name}:file_name", sheet.name, name)
    stored = {row["name"]: row for row in rows[SETTINGS]}
    rows[SETTINGS] = [stored.get(n, _NEW) | {"name": n, "value": v} for n, v in values.items()]


def _text(dialect: Dialect, setting: str) -> str:
    return str(msgspec.structs.asdict(dialect)[setting]).lower()


def _set(values: dict[str, str], name: str, value: str, usual: str) -> None:
    if value == usual:
        values.pop(name, None)
    else:
        values[name] = value
