"""Transformations: chains such as `locale(es) | trim | truncate(40)`. Nothing is evaluated."""

import csv
import hashlib
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal, localcontext
from functools import cached_property
from typing import NamedTuple

from pimbridge.errors import suggest
from pimbridge.inriver.values import SEPARATOR
from pimbridge.model.values import NUMBER, ValueType, as_date

Change = Callable[[str], str]

_CALL = re.compile(r'\s*(\w+)\s*(?:\(((?:"[^"]*"|[^")])*)\))?\s*(?:\||$)')
_DATE_PARTS = {
    "YYYY": "{0.year:04}",
    "YY": "{0:%y}",
    "MM": "{0.month:02}",
    "DD": "{0.day:02}",
    "HH": "{0.hour:02}",
    "mm": "{0.minute:02}",
    "ss": "{0.second:02}",
    "M": "{0.month}",
    "D": "{0.day}",
}


class Call(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    change: Change | None  # what it does to one text; None if it chooses or joins texts

    def __str__(self) -> str:
        quoted = (
            '"{}"'.format(a.replace('"', '""')) if re.search(r'^$|^\s|[,)"\r\n]', a) else a
            for a in self.arguments
        )
        return f"{self.name}({', '.join(quoted)})" if self.arguments else self.name


@dataclass(frozen=True)
class Chain:
    """Which text of each value to take, what to do to those texts, and how to join them."""

    calls: tuple[Call, ...] = ()

    def __str__(self) -> str:
        return " | ".join(map(str, self.calls))

    def then(self, later: "Chain") -> "Chain":
        return Chain(self.calls + later.calls)

    def _first(self, *names: str) -> Call | None:
        return next((call for call in self.calls if call.name in names), None)

    @cached_property
    def locale(self) -> str | None:
        call = self._first("locale", "cvl_key")
        return call.arguments[0].strip() if call and call.name == "locale" else None

    @cached_property
    def is_key(self) -> bool:
        return self.locale is None and self._first("cvl_key") is not None

    @cached_property
    def separator(self) -> str | None:
        """What stands between several values. None if only the first is kept."""
        if not (call := self._first("join", "first")):
            return SEPARATOR
        return call.arguments[0] if call.name == "join" else None

    @cached_property
    def _changes(self) -> tuple[list[Change], list[Change]]:
        """Those for each value, and those for the joined cell."""
        joiner = self._first("join", "first")
        at = self.calls.index(joiner) if joiner else len(self.calls)
        before, after = self.calls[:at], self.calls[at:]
        return [c.change for c in before if c.change], [c.change for c in after if c.change]

    def each(self, texts: list[str]) -> list[str]:
        """The cells of texts that are each alone in their cell."""
        before, after = self._changes
        return _changed(texts, before + after)

    def parts(self, texts: list[str]) -> list[str]:
        """The texts of one cell, ready to be joined."""
        return list(filter(None, _changed(texts, self._changes[0])))

    def joined(self, parts: list[str]) -> str:
        cell = "".join(parts[:1]) if self.separator is None else self.separator.join(parts)
        return _changed([cell], self._changes[1])[0]

    def formats(self, value_type: ValueType) -> bool:
        """Whether this says how to write values of a type, so that no format setting applies."""
        if value_type == "boolean":
            pairs = (pair for call in self.calls if call.name == "map" for pair in call.arguments)
            return any(pair.partition("=")[0].strip() in ("true", "false") for pair in pairs)
        names = ("date",) if value_type == "date" else ("decimals", "decimal_comma")
        return self._first(*names) is not None


def _changed(texts: list[str], changes: Sequence[Change]) -> list[str]:
    for change in changes:
        texts = [text and change(text) for text in texts]
    return texts


def _whole_number(given: str, most: int, least: int = 1) -> int:
    if not (given.isascii() and given.isdigit() and least <= int(given) <= most):
        raise ValueError(f"{given!r} must be a whole number from {least} to {most}.")
    return int(given)


def _truncate(length: str) -> Change:
    limit = _whole_number(length, 1_000_000)
    return lambda text: text[:limit]


def _pad(length: str) -> Change:
    width = _whole_number(length, 100)
    return lambda text: text.rjust(width, "0")


def _hashed_id(digits: str) -> Change:
    first = 10 ** (_whole_number(digits, 18) - 1)
    return lambda text: str(
        first + int(hashlib.sha256(text.encode()).hexdigest(), 16) % (9 * first)
    )


def _map(*pairs: str) -> Change:
    if not pairs or not all("=" in pair for pair in pairs):
        raise ValueError("Write it as map(true=Y, false=N).")
    table = {old.strip(): new.strip() for old, _, new in (pair.partition("=") for pair in pairs)}
    return lambda text: table.get(text, text)


def _replace(old: str, new: str) -> Change:
    if not old:
        raise ValueError(f'There is nothing to replace. For a space, write replace(" ", {new}).')
    return lambda text: text.replace(old, new)


def _decimals(count: str) -> Change:
    places = _whole_number(count, 20, least=0)

    def change(text: str) -> str:
        if not NUMBER.fullmatch(text):
            return text
        with localcontext(rounding=ROUND_HALF_UP):
            return f"{Decimal(text):z.{places}f}"

    return change


def _decimal_comma(text: str) -> str:
    return text.replace(".", ",") if NUMBER.fullmatch(text) else text


def _date(pattern: str) -> Change:
    pieces = re.split(f"({'|'.join(_DATE_PARTS)})", pattern)
    if len(pieces) == 1 or re.search("[^TZ\\W]|[%{}]", "".join(pieces[::2])):
        raise ValueError(f"Write a date with {', '.join(_DATE_PARTS)}, as in date(MM/DD/YYYY).")
    template = "".join(_DATE_PARTS.get(piece, piece) for piece in pieces)
    return lambda text: template.format(moment) if (moment := as_date(text)) else text


# Each function, as it is written, and what makes its change from the arguments.
FUNCTIONS: dict[str, tuple[str, Callable[..., Change] | None]] = {
    "locale": ("locale(es)", None),
    "cvl_key": ("cvl_key", None),
    "trim": ("trim", lambda: str.strip),
    "upper": ("upper", lambda: str.upper),
    "lower": ("lower", lambda: str.lower),
    "single_line": ("single_line", lambda: lambda text: " ".join(text.splitlines())),
    "truncate": ("truncate(40)", _truncate),
    "pad": ("pad(13)", _pad),
    "prefix": ("prefix(GM-)", lambda start: lambda text: start + text),
    "replace": ("replace(old, new)", _replace),
    "map": ("map(true=Y, false=N)", _map),
    "decimals": ("decimals(2)", _decimals),
    "decimal_comma": ("decimal_comma", lambda: _decimal_comma),
    "date": ("date(MM/DD/YYYY)", _date),
    "first": ("first", None),
    "join": ("join(;)", None),
    "hashed_id": ("hashed_id(9)", _hashed_id),
}


def call(name: str, *arguments: str) -> Call:
    """Raises ValueError, which says how to write it."""
    if name not in FUNCTIONS:
        raise ValueError(f"There is no function {name}. {suggest(name, FUNCTIONS)}")
    usage, make = FUNCTIONS[name]
    if name != "map" and len(arguments) != usage.count("(") + usage.count(","):
        raise ValueError(f'Write it as {usage}. Put an argument that holds , or ) in "quotes".')
    return Call(name, arguments, make(*arguments) if make else None)


def _arguments(name: str, written: str) -> list[str]:
    on_one_line = re.sub(r'("[^"]*")|\s*[\r\n]\s*', r"\1", written)  # a long map may be wrapped
    if name in ("join", "prefix") and re.match(r' +(?![ "])', on_one_line):
        raise ValueError(f'A space at the start would be lost. Write {name}("{on_one_line}").')
    try:
        return next(csv.reader([on_one_line], skipinitialspace=True), [])
    except csv.Error:
        raise ValueError('Put "quotes" only around a whole argument.') from None


def parse(written: str | None) -> Chain:
    """Raises ValueError, which says how to write it."""
    calls, text, at = [], (written or "").strip(), 0
    while at < len(text):
        if not (found := _CALL.match(text, at)):
            raise ValueError(f"Cannot read {text[at:]!r}. Write a chain as trim | truncate(40).")
        name, at = found[1].lower(), found.end()
        calls.append(call(name, *_arguments(name, found[2] or "")))
    if sum(one.name in ("locale", "cvl_key") for one in calls) > 1:
        raise ValueError("Keep only one locale or cvl_key in a chain.")
    return Chain(tuple(calls))
