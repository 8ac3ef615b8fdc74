"""Put what adopt found into configuration rows, keeping whatever of the operator's still holds."""

from collections import Counter

from pimbridge.adopt.candidates import Candidates
from pimbridge.adopt.verdicts import Placement
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import DECORATORS, MAPPING, SETTINGS, TEMPLATE, Config, Rows
from pimbridge.csvs.dialect import Dialect
from pimbridge.csvs.reader import CsvReader
from pimbridge.jsonb import Json

_NEW = {"id": 0, "notes": None}
_BLANK_COLUMN = _NEW | {"source_type": "static", "required": False}
_BLANK_COLUMN |= dict.fromkeys(("source_value", "transformation", "default_value"))


def decorators(rows: Rows, subject: str, kind: str, given: dict[str, list[str]]) -> None:
    """These replace the same entities' decorators of that type."""

    def texts(row: Json) -> tuple[str, str] | None:
        place = row["entity_type"].strip().lower(), row["decorator_type"].strip().lower()
        return (
            (row["entity_id"].strip(), row["decorator_value"]) if place == (subject, kind) else None
        )

    wanted = dict.fromkeys((e, value) for e in sorted(given) for value in given[e] if value.strip())
    kept = [r for r in rows[DECORATORS] if not (t := texts(r)) or t[0] not in given or t in wanted]
    present = set(map(texts, kept))
    new = _NEW | {"entity_type": subject, "decorator_type": kind, "source": "adopt"}
    rows[DECORATORS] = kept + [
        new | {"entity_id": entity, "decorator_value": value}
        for entity, value in wanted
        if (entity, value) not in present
    ]


def columns(rows: Rows, candidates: Candidates, placements: list[Placement]) -> None:
    csv_name, template = candidates.csv_name, []
    before = {
        r["column_name"].strip(): r for r in rows[TEMPLATE] if r["csv_name"].strip() == csv_name
    }
    renamed: dict[str, list[str]] = {}
    for position, (header, verdict, source, _, _, note) in enumerate(placements, 1):
        own = candidates.configured.get(header)
        twins = (one for one in (own, *candidates.configured.values()) if one)
        source = next((one for one in twins if one.label == source.label), source)
        if source.configured and (source.type != "undecided" or source is own):
            renamed.setdefault(source.configured, []).append(header)
            row = before.get(source.configured, _BLANK_COLUMN)
        else:
            row = _BLANK_COLUMN | {
                "source_type": source.type,
                "source_value": source.value,
                "transformation": source.transformation,
                "default_value": source.default,
                "notes": None if verdict in ("placed", "copied") else f"adopt: {verdict}; {note}",
            }
        template.append(
            row | {"csv_name": csv_name, "position": 10 * position, "column_name": header}
        )
    others = [row for row in rows[TEMPLATE] if row["csv_name"].strip() != csv_name]
    rows[TEMPLATE] = sorted(
        others + template, key=lambda r: list(LAYOUTS).index(r["csv_name"].strip())
    )
    rows[MAPPING] = [moved for row in rows[MAPPING] for moved in _follow(row, csv_name, renamed)]


def _follow(mapping: Json, csv_name: str, renamed: dict[str, list[str]]) -> list[Json]:
    """A mapping follows its column. Left active without one, it would append a column."""
    if not mapping["active"] or mapping["heiler_csv"].strip() != csv_name:
        return [mapping]
    headers = renamed.get(mapping["heiler_column"].strip(), [])
    return [mapping | {"heiler_column": h} for h in headers] or [mapping | {"active": False}]


def setting(rows: Rows, name: str, value: str, unless: str | None = None) -> None:
    """A setting for one file needs no row if it has the value `unless`."""
    old = next((row for row in rows[SETTINGS] if row["name"].strip() == name), _NEW)
    new = [] if value == unless else [old | {"name": name, "value": value}]
    rows[SETTINGS] = [kept for row in rows[SETTINGS] for kept in (new if row is old else [row])]
    rows[SETTINGS] += new if old is _NEW else []


def files(rows: Rows, config: Config, readers: dict[str, CsvReader]) -> None:
    """Names and dialects. What most files share becomes the setting for all."""
    before = {name: file.dialect for name, file in config.files.items()}
    adopted = before | {name: reader.dialect for name, reader in readers.items()}
    for field in Dialect.__struct_fields__:
        if any(getattr(adopted[name], field) != getattr(before[name], field) for name in adopted):
            texts = {
                name: str(getattr(dialect, field)).lower() for name, dialect in adopted.items()
            }
            setting(rows, field, usual := Counter(texts.values()).most_common(1)[0][0])
            for name, text in texts.items():
                setting(rows, f"{name}:{field}", text, unless=usual)
    for name, reader in readers.items():
        setting(rows, f"{name}:file_name", reader.name, unless=name)
