"""Each file's dialect, from the settings."""

import codecs
import string

from pimbridge.config import settings
from pimbridge.csvs.dialect import Dialect
from pimbridge.jsonb import Json


def read(rows: dict[str, Json], csv_name: str) -> Dialect:
    """A row such as `items.csv:delimiter` applies to that file alone."""
    dialect = settings.read(Dialect, rows, f"{csv_name}:")

    def check(name: str, is_good: bool, mend: str) -> None:
        if not is_good:
            row = rows.get(f"{csv_name}:{name}") or rows[name]
            raise settings.broken("settings", row, f"{name} cannot be {row['value']!r}. {mend}")

    marks = set(string.punctuation)
    check("delimiter", dialect.separator in marks | {"\t"}, "Use one punctuation mark, or tab.")
    check(
        "quote_character",
        dialect.quote_character in marks - {dialect.separator},
        "Use one punctuation mark, other than the delimiter.",
    )
    try:
        is_plain = "".encode(dialect.encoding) == b""
    except (LookupError, UnicodeError):
        is_plain = False
    check(
        "encoding", is_plain, "Use one such as utf-8, cp1252 or utf-16-le; bom is its own setting."
    )
    is_unicode = codecs.lookup(dialect.encoding).name.startswith("utf")
    check("bom", is_unicode or not dialect.bom, f"{dialect.encoding} has none: use false.")
    return dialect
