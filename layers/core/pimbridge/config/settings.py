"""A unit's settings table. The defaults, and what each means, are in sql/defaults."""

import zoneinfo
from typing import Any, Literal, TypeVar

import msgspec

from pimbridge.config.problems import Problems, broken
from pimbridge.database import Database
from pimbridge.errors import BrokenRow, ConfigError
from pimbridge.jsonb import Json
from pimbridge.model.ids import trimmed
from pimbridge.model.rules import Names
from pimbridge.queries import query

SETTINGS = "settings"
S = TypeVar("S", bound=msgspec.Struct)
ByName = dict[str, Json]  # the table's rows


class Loading(msgspec.Struct, frozen=True):
    """The settings that decide what the stored history merges to."""

    delta_mode: Literal["patch", "replace"]
    stamp_time_zone: str


class AllUnits(msgspec.Struct, frozen=True):
    """The settings of the target `all`."""

    all_units: Names
    all_configuration_unit: str


@query
def list_settings(db: Database) -> list[Json]: ...


def by_name(rows: list[Json]) -> ByName:
    return {row["name"].strip(): row for row in rows}


def stored(db: Database) -> ByName:
    return by_name(list_settings(db))


def split_names(text: str) -> Names:
    return tuple(name for part in text.split(",") if (name := trimmed(part)))


def row_for(rows: ByName, name: str, csv_name: str = "") -> Json:
    """A row such as `items.csv:delimiter` comes before the plain one, for that file alone."""
    if row := rows.get(f"{csv_name}:{name}") or rows.get(name):
        return row
    message = f"has no row named {name}. Insert it again; docs/configuration.md gives its default."
    raise ConfigError(BrokenRow(SETTINGS, None, "name", message))


def refusal(row: Json, fix: str) -> ConfigError:
    return broken(SETTINGS, row, "value", f"{row['name']} cannot be {row['value']!r}. {fix}")


def read(kind: type[S], rows: ByName, csv_name: str = "") -> S:
    """Fill a struct from the settings that have its fields' names."""
    values: dict[str, Any] = {}
    problems = Problems()
    for field in msgspec.structs.fields(kind):
        with problems.collected():
            row = row_for(rows, field.name, csv_name)
            text = row["value"].strip()
            try:
                given = split_names(text) if field.type == Names else text
                values[field.name] = msgspec.convert(given, field.type, strict=False)
            except msgspec.ValidationError:
                raise refusal(row, row["notes"] or "See docs/configuration.md.") from None
    problems.raise_any()
    return kind(**values)


def loading(rows: ByName) -> Loading:
    settings = read(Loading, rows)
    zone = settings.stamp_time_zone
    if zone != "UTC" and zone not in zoneinfo.available_timezones():
        raise refusal(rows["stamp_time_zone"], "Use a time zone such as UTC or America/New_York.")
    return settings
