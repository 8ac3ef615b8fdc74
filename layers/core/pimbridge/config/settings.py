"""A unit's settings table. The defaults, and what each means, are in sql/defaults/settings.sql."""

import zoneinfo
from typing import Any, Literal, TypeVar

import msgspec

from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.jsonb import Json

Names = tuple[str, ...]
S = TypeVar("S", bound=msgspec.Struct)


class Loading(msgspec.Struct, frozen=True):
    """The settings that decide what the stored history merges to."""

    delta_mode: Literal["patch", "replace"]
    stamp_time_zone: str


class Rendering(msgspec.Struct, frozen=True):
    item_number_fields: Names
    category_id_fields: Names
    media_file_fields: Names
    bundle_link_types: Names
    ignored_link_types: Names
    all_units: Names
    all_configuration_unit: str


def broken(table: str, row: Json, problem: str) -> ConfigError:
    return ConfigError(f"{table} row id {row['id']}: {problem}")


def split_names(text: str) -> Names:
    return tuple(name for part in text.split(",") if (name := part.strip()))


def read(kind: type[S], rows: dict[str, Json], prefix: str = "") -> S:
    """Fill a struct from settings rows. A row named `prefix` + name comes before the plain name."""
    values: dict[str, Any] = {}
    for field in msgspec.structs.fields(kind):
        row = rows.get(prefix + field.name) or rows.get(field.name)
        if row is None:
            raise ConfigError(
                f"settings has no row named {field.name}. Insert it again; "
                "docs/configuration.md gives its default."
            )
        try:
            text = row["value"].strip()
            given = split_names(text) if field.type == Names else text
            values[field.name] = msgspec.convert(given, field.type, strict=False)
        except msgspec.ValidationError as error:
            mend = f"Change its value: {row['notes'] or 'see docs/configuration.md'}"
            problem = f"{row['name']} cannot be {row['value']!r} ({error}). {mend}"
            raise broken("settings", row, problem) from None
    return kind(**values)


def stored(db: Database) -> dict[str, Json]:
    return {row["name"]: row for row in db.dicts("list_settings")}


def loading(rows: dict[str, Json]) -> Loading:
    settings = read(Loading, rows)
    zone = settings.stamp_time_zone
    if zone != "UTC" and zone not in zoneinfo.available_timezones():
        problem = f"{zone!r} is no time zone. Use a name such as UTC or America/New_York."
        raise broken("settings", rows["stamp_time_zone"], problem)
    return settings
