"""Any JSON value as text."""

from decimal import Decimal
from typing import Any

SEPARATOR = "|"


def text(raw: Any) -> str:
    kind = type(raw)
    if kind is str:
        return raw  # type: ignore[no-any-return]
    if kind is int:
        return str(raw)
    if kind is Decimal:
        digits = format(raw, "f") if raw else "0"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if kind is bool:
        return "true" if raw else "false"
    if raw is None:
        return ""
    return SEPARATOR.join(filter(None, map(text, raw.values() if kind is dict else raw)))


def has_value(raw: Any) -> bool:
    return text(raw) != ""
