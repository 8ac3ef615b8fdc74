"""The settings that can differ from file to file: name, dialect, formats and languages."""

import codecs
import re
import string

from pimbridge.config import settings, transforms
from pimbridge.config.layout import FINDINGS, LAYOUTS, MANIFEST, REPORT
from pimbridge.config.problems import Problems
from pimbridge.config.settings import ByName, refusal, row_for
from pimbridge.config.transforms import Chain
from pimbridge.csvs.dialect import Dialect
from pimbridge.jsonb import Json
from pimbridge.model.rules import Names
from pimbridge.model.values import ValueType

FORMATS: dict[str, ValueType] = {
    "format_integer": "integer",
    "format_decimal": "decimal",
    "format_boolean": "boolean",
    "format_date": "date",
}
FOR_ANY_FILE = (*Dialect.__struct_fields__, *FORMATS)  # these also have a row for all files
FOR_ONE_FILE = (*FOR_ANY_FILE, "file_name", "languages", "repeat_untranslated")


def file_name(rows: ByName, csv_name: str) -> str:
    if not (row := rows.get(f"{csv_name}:file_name")):
        return csv_name
    name: str = row["value"].strip()
    if not re.fullmatch(r"[^./\\][^/\\]{0,99}", name) or not name.isprintable():
        raise refusal(row, "Give a file name without a folder.")
    others = [rows.get(f"{n}:file_name", {}).get("value", n) for n in LAYOUTS if n != csv_name]
    if name.lower() in [other.strip().lower() for other in (*others, MANIFEST, FINDINGS, REPORT)]:
        raise refusal(row, "Another file has that name. Choose another.")
    return name


def dialect(rows: ByName, csv_name: str) -> Dialect:
    found, problems = settings.read(Dialect, rows, csv_name), Problems()

    def check(name: str, is_good: bool, fix: str) -> None:
        if not is_good:
            problems.add(refusal(row_for(rows, name, csv_name), fix))

    marks = set(string.punctuation)
    check("delimiter", found.separator in marks | {"\t"}, "Use one punctuation mark, or tab.")
    check(
        "quote_character",
        found.quote_character in marks - {found.separator},
        "Use one punctuation mark, other than the delimiter.",
    )
    try:
        writes_no_mark = "".encode(found.encoding) == b""
    except (LookupError, UnicodeError):
        writes_no_mark = False
    fix = "Use one such as utf-8, cp1252 or utf-16-le; bom is its own setting."
    check("encoding", writes_no_mark, fix)
    is_unicode = not writes_no_mark or codecs.lookup(found.encoding).name.startswith("utf")
    check("bom", is_unicode or not found.bom, f"{found.encoding} has no such mark, so use false.")
    problems.raise_any()
    return found


def formats(rows: ByName, csv_name: str) -> dict[ValueType, Chain]:
    """The transformation for every value of each type that has one."""
    chains, problems = {}, Problems()
    for name, value_type in FORMATS.items():
        with problems.collected():
            chains[value_type] = _format(row_for(rows, name, csv_name))
    problems.raise_any()
    return {value_type: chain for value_type, chain in chains.items() if chain.calls}


def _format(row: Json) -> Chain:
    try:
        chain = transforms.parse(row["value"])
    except ValueError as error:
        raise refusal(row, str(error)) from None
    if not all(call.change for call in chain.calls):
        raise refusal(row, "Put locale, cvl_key, first and join on a column instead.")
    return chain


def languages(rows: ByName, csv_name: str) -> Names:
    """The locales in which the file repeats each row. Usually it has none."""
    row = rows.get(f"{csv_name}:languages")
    return tuple(dict.fromkeys(settings.split_names(row["value"]))) if row else ()


def repeats_untranslated(rows: ByName, csv_name: str) -> bool:
    """Whether a row is also written in the languages in which it has no text."""
    row = rows.get(f"{csv_name}:repeat_untranslated")
    if row and row["value"].strip().lower() not in ("true", "false"):
        raise refusal(row, "Use true or false.")
    return row is not None and row["value"].strip().lower() == "true"
