"""The model's values as the JSON that dbt turns into rows. Empty members are left out."""

from contextlib import suppress
from datetime import UTC

import msgspec

from pimbridge.model.values import Value, Values, as_date


class ValueJson(msgspec.Struct, omit_defaults=True, gc=False):
    text: str = ""
    translations: dict[str, str] | None = None
    type: str = "text"
    key: str = ""
    is_inherited: bool = False
    timestamp: str = ""


def value_json(value: Value, is_inherited: bool = False) -> ValueJson:
    shaped = ValueJson(value.text, value.translations or None, value.type, value.key, is_inherited)
    if value.type == "date" and (moment := as_date(value.text)):
        # Python reads forms and offsets that PostgreSQL refuses, so dbt gets a plain one.
        with suppress(OverflowError):
            shaped.timestamp = (
                moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).isoformat()
            )
    return shaped


def values_json(values: Values, is_inherited: bool = False) -> list[ValueJson]:
    return [value_json(value, is_inherited) for value in values]
