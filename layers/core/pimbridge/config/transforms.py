"""Transformations: chains such as `locale(es) | trim | truncate(40)`. Nothing is evaluated."""

import csv
import hashlib
import re
from collections.abc import Callable
from typing import NamedTuple

from pimbridge.errors import suggest
from pimbridge.inriver.values import KEY

Step = Callable[[list[str]], list[str]]

_CALL = re.compile(r'\s*(\w+)\s*(?:\(((?:"[^"]*"|[^")])*)\))?\s*(?:\||$)')


class Chain(NamedTuple):
    """Which text of each value to take, and then what to do to those texts."""

    pick: str | None = None  # a locale, or KEY
    steps: tuple[Step, ...] = ()
    written: tuple[tuple[str, ...], ...] = ()  # each call's name and arguments, for comparing

    def then(self, later: "Chain") -> "Chain":
        return Chain(
            self.pick or later.pick, self.steps + later.steps, self.written + later.written
        )


def _each(change: Callable[[str], str]) -> Step:
    return lambda texts: [changed for text in texts if (changed := change(text))]


def _length(given: str, most: int) -> int:
    if not (given.isascii() and given.isdigit() and 0 < int(given) <= most):
        raise ValueError(f"{given!r} must be a whole number from 1 to {most}.")
    return int(given)


def _truncate(length: str) -> Step:
    limit = _length(length, 1_000_000)
    return _each(lambda text: text[:limit])


def _pad(length: str) -> Step:
    width = _length(length, 100)
    return _each(lambda text: text.rjust(width, "0"))


def _hashed_id(digits: str) -> Step:
    first = 10 ** (_length(digits, 18) - 1)
    return _each(
        lambda text: str(first + int(hashlib.sha256(text.encode()).hexdigest(), 16) % (9 * first))
    )


def _map(*pairs: str) -> Step:
    if not pairs or not all("=" in pair for pair in pairs):
        raise ValueError("Write it as map(true=Y, false=N).")
    table = {old.strip(): new.strip() for old, _, new in (pair.partition("=") for pair in pairs)}
    return _each(lambda text: table.get(text, text))


# Each function, as it is written, and what makes its step from the arguments.
_FUNCTIONS: dict[str, tuple[str, Callable[..., Step] | None]] = {
    "locale": ("locale(es)", None),
    "cvl_key": ("cvl_key", None),
    "trim": ("trim", lambda: _each(str.strip)),
    "upper": ("upper", lambda: _each(str.upper)),
    "lower": ("lower", lambda: _each(str.lower)),
    "single_line": ("single_line", lambda: _each(lambda text: " ".join(text.splitlines()))),
    "truncate": ("truncate(40)", _truncate),
    "pad": ("pad(13)", _pad),
    "prefix": ("prefix(GM-)", lambda start: _each(lambda text: start + text)),
    "replace": ("replace(old, new)", lambda old, new: _each(lambda text: text.replace(old, new))),
    "map": ("map(true=Y, false=N)", _map),
    "first": ("first", lambda: lambda texts: texts[:1]),
    "join": ("join(;)", lambda between: lambda texts: [between.join(texts)] if texts else []),
    "hashed_id": ("hashed_id(9)", _hashed_id),
}


def _arguments(written: str) -> list[str]:
    on_one_line = re.sub(r'("[^"]*")|\s*[\r\n]\s*', r"\1", written)  # a long map may be wrapped
    try:
        return next(csv.reader([on_one_line], skipinitialspace=True), [])
    except csv.Error:
        raise ValueError('Put "quotes" only around a whole argument.') from None


def parse(written: str | None) -> Chain:
    """Raises ValueError, with the mend."""
    chain, text, at = Chain(), (written or "").strip(), 0
    while at < len(text):
        if not (call := _CALL.match(text, at)):
            raise ValueError(f"Cannot read {text[at:]!r}. Write a chain as trim | truncate(40).")
        name, at = call[1].lower(), call.end()
        arguments = _arguments(call[2] or "")
        if name not in _FUNCTIONS:
            raise ValueError(f"There is no function {name}. {suggest(name, _FUNCTIONS)}")
        usage, make = _FUNCTIONS[name]
        if name != "map" and len(arguments) != usage.count("(") + usage.count(","):
            raise ValueError(f'Write it as {usage}. Put an argument that holds , or ) in "quotes".')
        if make is None and chain.pick:
            raise ValueError("Keep only one locale or cvl_key in a chain.")
        pick = None if make else arguments[0].strip() if arguments else KEY
        steps = (make(*arguments),) if make else ()
        chain = chain.then(Chain(pick, steps, ((name, *arguments),)))
    return chain
