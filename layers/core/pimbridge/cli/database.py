"""The commands that work on the database itself: sql and migrate."""

import csv
import io
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any

from msgspec import Raw
from psycopg2 import extensions
from typer import Argument, Option, Typer

from pimbridge import jsonb, schema, units
from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, local, target
from pimbridge.csvs import spreadsheet
from pimbridge.errors import UsageError

app = Typer()
Rows = Sequence[Sequence[object]]


@app.command()
def migrate(bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Bring the units' schemas up to this version of pimbridge."""
    with target(dsn, stack) as place:
        migrated = place.migrate(bu)
    terminal.say(f"Up to date: {', '.join(migrated)}." if migrated else "No unit is loaded yet.")


@app.command()
def sql(
    statement: Annotated[str, Argument(help="Of several statements, the last one's rows show.")],
    as_json: AsJson = False,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
    bu: Bu = None,
    dsn: Dsn = None,
) -> None:
    """Run SQL in a unit's schema, and print any rows."""
    if as_json and as_csv:
        raise UsageError("Choose one of --json and --csv.")
    with local(dsn) as place:
        unit = place.unit(bu)
        if unit == units.ALL and unit not in place.units():  # this is how it is turned on
            place.migrate(unit)
        cursor = schema.use_current(place.db, unit).connection.cursor()
        _read_as_json(cursor)
        cursor.execute(statement)
        headers = [column.name for column in cursor.description or ()]
        rows = cursor.fetchall() if headers else []
    if not headers:
        (terminal.note if as_json or as_csv else terminal.say)(cursor.statusmessage or "")
    if as_json:
        names = _distinct(headers)
        terminal.as_json([dict(zip(names, row, strict=True)) for row in rows])
    elif headers:
        (_print_csv if as_csv else _print_table)(headers, rows)


def _number(text: str) -> Raw | str:
    """With PostgreSQL's own digits. JSON has no NaN or Infinity, so those stay text."""
    return Raw(text) if text[-1].isdigit() else text


# The types that JSON has, each by its OID and the OID of an array of it.
_READERS: list[tuple[dict[int, int], Callable[[str], object]]] = [
    ({16: 1000}, lambda text: text == "t"),
    ({20: 1016, 21: 1005, 23: 1007}, int),
    ({700: 1021, 701: 1022, 1700: 1231}, _number),
    ({25: 1009, 1043: 1015}, str),
    ({114: 199, 3802: 3807}, jsonb.decode),
]


def _read_as_json(cursor: extensions.cursor) -> None:
    """Make the cursor give JSON's types, and any other type as PostgreSQL's text."""

    def register(oids: Iterable[int], read: Callable[[Any], object]) -> Any:
        kind = extensions.new_type(tuple(oids), "V", lambda v, _: None if v is None else read(v))
        extensions.register_type(kind, cursor)
        return kind

    register(extensions.string_types, str)
    for oids, read in _READERS:
        array = extensions.new_array_type(tuple(oids.values()), "A", register(oids, read))
        extensions.register_type(array, cursor)


def _distinct(names: list[str]) -> list[str]:
    """Number the repeats of a column's name, which a JSON object would drop."""
    distinct: list[str] = []
    for name in names:
        unique, number = name, 1
        while unique in distinct or (number > 1 and unique in names):
            number += 1
            unique = f"{name}_{number}"
        distinct.append(unique)
    return distinct


def _print_table(headers: list[str], rows: Rows) -> None:
    cells = ([v if type(v) is int else terminal.as_text(v) for v in row] for row in rows)
    terminal.table(headers, cells)


def _print_csv(headers: list[str], rows: Rows) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(
        [spreadsheet.safe(v) if isinstance(v, str) else terminal.as_text(v) for v in row]
        for row in (headers, *rows)
    )
    if sys.stdout.isatty():
        terminal.say(text.getvalue().replace("\r\n", "\n").removesuffix("\n"))
    else:  # a file gets the values as they are
        sys.stdout.write(text.getvalue())
