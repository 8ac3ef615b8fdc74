"""The commands that work on the database itself: sql and migrate."""

import csv
import io
import sys
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import count
from typing import Annotated, Any

from psycopg2 import extensions, extras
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
        _read_values_whole(cursor)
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


def _read_values_whole(cursor: extensions.cursor) -> None:
    """Read JSON and numbers with all their digits, and what JSON lacks as PostgreSQL's text."""

    def register(oids: Sequence[int], convert: Callable[[Any], object]) -> None:
        kind = extensions.new_type(
            tuple(oids), "VALUE", lambda text, _: None if text is None else convert(text)
        )
        extensions.register_type(kind, cursor)

    known = extensions.string_types.items()
    register([oid for oid, kind in known if not kind.name.endswith("ARRAY")], str)
    register(extensions.BOOLEAN.values, lambda text: text == "t")
    register(extensions.INTEGER.values + extensions.LONGINTEGER.values, int)
    register(extensions.DECIMAL.values + extensions.FLOAT.values, _number)
    extras.register_default_json(cursor, loads=jsonb.decode)
    extras.register_default_jsonb(cursor, loads=jsonb.decode)


def _number(text: str) -> Decimal | str:
    """JSON has no NaN or Infinity."""
    return number if (number := Decimal(text)).is_finite() else text


def _distinct(names: list[str]) -> list[str]:
    """Number the repeats of a column's name, which a JSON object would drop."""
    distinct: list[str] = []
    for name in names:
        candidates = (f"{name}_{number}" for number in count(2))
        taken = {*names, *distinct}
        distinct.append(
            name if name not in distinct else next(c for c in candidates if c not in taken)
        )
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
