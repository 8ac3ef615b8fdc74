"""A field's values, read as its definition says."""

import re
from datetime import datetime
from decimal import Decimal
from itertools import zip_longest
from typing import Any, Literal

import msgspec

from pimbridge.inriver.values import text as as_text

DEFAULT_LOCALE = "en"
NO_TRANSLATIONS: dict[str, str] = {}  # shared by most values, so never changed

ValueType = Literal["text", "integer", "decimal", "boolean", "date"]


class Value(msgspec.Struct, frozen=True, gc=False):
    text: str  # in the default locale
    translations: dict[str, str] = NO_TRANSLATIONS  # by locale
    type: ValueType = "text"
    key: str = ""  # of a choice from a controlled vocabulary list (CVL)

    def locales(self) -> set[str]:
        return {DEFAULT_LOCALE, *self.translations} if self.text else set(self.translations)


Values = tuple[Value, ...]

NO_VALUE = Value("")
NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)", re.ASCII)
_JSON_TYPES: dict[type, ValueType] = {int: "integer", Decimal: "decimal", bool: "boolean"}


def localised(raw: Any, fallback: str = "") -> Value:
    """A text with its translations. Plain text is in the default locale."""
    if type(raw) is not dict:
        return Value(as_text(raw) or fallback, NO_TRANSLATIONS)
    if "stringMap" in raw:
        return localised(raw["stringMap"], fallback)
    texts = {locale: text for locale, given in raw.items() if (text := as_text(given))}
    return Value(texts.pop(DEFAULT_LOCALE, fallback), texts)


def as_date(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return None


def _is_of_type(text: str, wanted: ValueType) -> bool:
    if wanted == "date":
        return as_date(text) is not None
    if wanted == "boolean":
        return text.lower() in ("true", "false")
    is_number = NUMBER.fullmatch(text) is not None
    return is_number and (wanted == "decimal" or not text.partition(".")[2].strip("0"))


class Field:
    """How to read one field's values. One that the AttributeFile lacks has no `type`."""

    __slots__ = ("_labels", "_listed", "is_cvl", "is_multi", "is_plain_text", "type")

    def __init__(
        self,
        value_type: ValueType | None = None,
        *,
        is_cvl: bool = False,
        is_multi: bool = False,
        labels: dict[str, Any] | None = None,
    ) -> None:
        self.type, self.is_cvl, self.is_multi = value_type, is_cvl, is_multi
        self._labels = {key: localised(label) for key, label in (labels or {}).items() if key}
        self._listed = {
            key: (Value(label.text, label.translations, "text", key),)
            for key, label in self._labels.items()
            if label.text
        }
        self.is_plain_text = value_type in (None, "text") and not is_cvl

    def read(self, raw: Any, wrong_values: list[str] | None = None) -> Values:
        """A value that contradicts the type is kept as text, and added to `wrong_values`."""
        json_type = type(raw)
        if json_type is dict:
            if "key" in raw:
                return self._choice(as_text(raw["key"]), raw.get("value"))
            return self._object(raw, wrong_values)
        if json_type is list:
            return tuple([value for member in raw for value in self.read(member, wrong_values)])
        if not (text := as_text(raw)):
            return ()
        if self.is_cvl:
            keys = [key.strip() for key in text.split(";")] if self.is_multi else [text]
            return tuple([value for key in keys for value in self._choice(key, None)])
        given = _JSON_TYPES.get(json_type, "text")
        if self.type is None or self.type == given:
            return (Value(text, NO_TRANSLATIONS, given),)
        return (Value(text, NO_TRANSLATIONS, self._checked(text, wrong_values)),)

    def _checked(self, text: str, wrong_values: list[str] | None) -> ValueType:
        if self.type is None or self.type == "text":
            return "text"
        if _is_of_type(text, self.type):
            return self.type
        if wrong_values is not None:
            wrong_values.append(text)
        return "text"

    def _object(self, raw: dict[str, Any], wrong_values: list[str] | None) -> Values:
        is_lone = len(raw) == 1
        if is_lone and "value" in raw:
            return self._choice("", raw["value"])
        if "keys" in raw or (is_lone and "values" in raw):
            pairs = zip_longest(_as_list(raw.get("keys")), _as_list(raw.get("values")))
            return tuple([v for key, label in pairs for v in self._choice(as_text(key), label)])
        value = localised(raw)
        if value.text and not self.is_plain_text:
            value = Value(value.text, value.translations, self._checked(value.text, wrong_values))
        return (value,) if value.text or value.translations else ()

    def _choice(self, key: str, raw_label: Any) -> Values:
        """In each locale, the list's label, else the record's. The key stands in for the text."""
        if type(raw_label) is not dict and (listed := self._listed.get(key)):
            return listed
        own, label = localised(raw_label, key), self._labels.get(key, NO_VALUE)
        value = Value(label.text or own.text, own.translations | label.translations, "text", key)
        return (value,) if value.text or value.translations else ()


UNDEFINED = Field()


def _as_list(raw: Any) -> list[Any]:
    return raw if type(raw) is list else [raw]
