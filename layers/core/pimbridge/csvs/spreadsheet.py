"""Cells of the files that we write for people. The feed's own cells are never altered."""

import codecs
import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from pimbridge import storage

# What a spreadsheet would run, or would save as something else.
_AT_RISK = re.compile(
    r"""'*(?!(?:0|[1-9]\d{0,10})\Z)(?:                  # a short whole number survives
        [=+\-@\t\r\n]                                   # a formula
        | \ *(?:true|false)\ *\Z
        | [ $(.]*\d[\d ,./:%)e+-]*(?:[ap]m)?\Z          # 007, 1.50, 1400000000011, 3/8, 1e5
        | \d*[ -]?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ,\d-]+\Z
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_REWRITTEN = re.compile(r"TRUE|FALSE|\d(?:[.,]\d+)?E\+\d\d")


def safe(cell: str) -> str:
    """Text that a spreadsheet will neither run nor alter. `original` undoes it."""
    return f"'{cell}" if _AT_RISK.match(cell) else cell


def original(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _AT_RISK.match(cell) else cell


def looks_rewritten(cell: str) -> bool:
    """Whether this is how a spreadsheet saves true, or a long number whose digits it has lost."""
    return bool(_REWRITTEN.fullmatch(cell))


@contextmanager
def writer(uri: str, header: Sequence[str]) -> Iterator[Callable[[Sequence[str]], object]]:
    """Gives a function that adds a row to a new CSV file."""
    with storage.writer(uri) as file:
        rows = csv.writer(codecs.getwriter("utf-8-sig")(file))  # the mark is for Excel
        rows.writerow(header)
        yield lambda row: rows.writerow(map(safe, row))
