"""The transformations that are worth trying, judging by the look of the texts on either side."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, product

from pimbridge.adopt.candidates import Candidate, step
from pimbridge.adopt.heiler_file import FEW
from pimbridge.inriver.values import SEPARATOR

Steps = tuple[str, ...]

_MIN_SUPPORTING_ROWS = 4  # rows: more than one stale value gives, even in a row for each language
_NUMBER = re.compile(r"-?\d+(?:([.,])(\d{1,20}))?")
_DATE = re.compile(r"(?:\d{1,4}([./-])\d\d?\1\d{1,4}|\d{8})([ T]?\d\d:?\d\d(?::?\d\d)?Z?)?")
_DATE_ORDERS = (
    "DD MM YYYY",
    "MM DD YYYY",
    "YYYY MM DD",
    "DD MM YY",
    "MM DD YY",
    "D M YYYY",
    "M D YYYY",
)


def _commonest(things: Iterable[str], most: int = 1) -> list[str]:
    return [thing for thing, _ in Counter(things).most_common(most)]


def changes(cells: list[str]) -> list[Steps]:
    """Chains that could end in these cells: a format, a case, padding and a length limit."""
    formats: list[Steps] = [()]
    numbers = [found for cell in cells if (found := _NUMBER.fullmatch(cell))]
    comma = ("decimal_comma",) if any(found[1] == "," for found in numbers) else ()
    for places in _commonest(str(len(found[2] or "")) for found in numbers):
        formats += [comma, (step("decimals", places), *comma)]
    for found in list(filter(None, map(_DATE.fullmatch, cells)))[:1]:
        time = found[2] or ""
        for part in ("HH", "mm", "ss"):
            time = re.sub(r"\d\d", part, time, count=1)
        formats += [(step("date", o.replace(" ", found[1] or "") + time),) for o in _DATE_ORDERS]
    if any(cell.lower() != cell.upper() for cell in cells):
        formats += [("upper",), ("lower",)]
    padded = (found[0] for cell in cells if (found := re.search(r"^0\w+$|(?<!\d)0\d+$", cell)))
    pads = [(step("pad", width),) for width in _commonest(str(len(p[:100])) for p in padded)]
    lengths = sorted(map(len, cells))[-2:]
    limits = [(step("truncate", lengths[0]),)] if lengths.count(max(lengths, default=0)) > 1 else []
    found_steps = product(dict.fromkeys(formats), [(), *pads], [(), *limits])
    return [tuple(chain(*steps)) for steps in found_steps]


def white_space_steps(texts: list[str]) -> list[Steps]:
    """Ways to remove white space that our texts have."""
    steps = ["single_line"] if any("\n" in text for text in texts) else []
    steps += ["trim"] if any(text != text.strip() for text in texts) else []
    return list(dict.fromkeys([(), tuple(steps[:1]), tuple(steps)]))


def joins(cells: list[str], texts: list[str]) -> list[Steps]:
    """Ways to join our texts, if some have several values."""
    several = [cell for cell, text in zip(cells, texts, strict=True) if SEPARATOR in text]
    marks = _commonest((mark for cell in several for mark in re.findall(r"[\W_]+", cell)), 4)
    return [(), ("first",), *((step("join", mark),) for mark in marks)] if several else [()]


def with_prefix_or_default(
    one: Candidate, cells: list[str], texts: list[str]
) -> Iterator[Candidate]:
    """The candidate with what its `texts` still lack: a constant prefix, or a default."""
    both = [(cell, text) for cell, text in zip(cells, texts, strict=True) if cell != text]
    starts = (cell[: -len(text)] for cell, text in both if text and cell.endswith(text))
    for start in _commonest(start for start in starts if start.strip("0")):  # zeros are padding
        yield one._replace(steps=(*one.steps, step("prefix", start)))
    for default, count in Counter(cell for cell, text in both if not text).most_common(1):
        if count >= max(
            0.9 * texts.count(""), 1 if one.is_computed("parent_id") else _MIN_SUPPORTING_ROWS
        ):
            yield one._replace(default=default)


def mapping(cells: list[str], texts: list[str]) -> str | None:
    """The small map that turns most of our texts into Heiler's cells."""
    different = set(texts) - {""}
    if len(different) > min(FEW, len(texts) / 2):
        return None
    table: dict[str, tuple[str, int]] = {}
    for (text, cell), count in Counter(zip(texts, cells, strict=True)).most_common():
        if text and SEPARATOR not in text and "=" not in text:
            table.setdefault(text, (cell, count))
    changed = {
        text: found for text, found in sorted(table.items(), reverse=True) if text != found[0]
    }
    least = 1 if len(changed) > len(table) / 2 else _MIN_SUPPORTING_ROWS
    pairs = [f"{text}={cell}" for text, (cell, count) in changed.items() if count >= least]
    return step("map", *pairs) if pairs else None


def joined_fields(cell: str, fields: dict[str, str]) -> Candidate | None:
    """The fields, given with their texts, that make up a cell with one separator between them."""
    for between in sorted(set(re.findall(r"[\W_]+", cell)), key=len, reverse=True):
        names, rest = [], cell.casefold() + between
        while fitting := [
            n for n, text in fields.items() if rest.startswith(text.casefold() + between)
        ]:
            names.append(max(fitting, key=lambda name: len(fields[name])))
            rest = rest[len(fields[names[-1]].casefold() + between) :]
        if len(names) > 1 and not rest:
            return Candidate("joined_fields", ", ".join(names), steps=(step("join", between),))
    return None
