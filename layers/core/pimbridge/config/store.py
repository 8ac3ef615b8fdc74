"""What a configuration would change in a unit's tables, and making that change."""

import hashlib
from collections import Counter
from collections.abc import Iterator

from pimbridge import jsonb
from pimbridge.accumulator import ledger
from pimbridge.config.columns import MAPPING, TEMPLATE
from pimbridge.config.csv_files import COLUMNS, cells
from pimbridge.config.tables import DECORATORS, SETTINGS, Rows
from pimbridge.database import Database
from pimbridge.jsonb import Json

_LISTED = 100  # of each table's changes
_SHOWN = 200  # characters of a value
# The columns that name a row to a person.
_NAMES = {
    TEMPLATE: ("csv_name", "column_name"),
    MAPPING: ("heiler_csv", "heiler_column", "inriver_field"),
    DECORATORS: ("entity_type", "entity_id", "decorator_type"),
    SETTINGS: ("name",),
}


def _texts(table: str, rows: Rows) -> list[tuple[str, ...]]:
    return [cells(table, row) for row in rows[table]]


def fingerprint(rows: Rows) -> str:
    return hashlib.sha256(jsonb.encode([_texts(table, rows) for table in COLUMNS])).hexdigest()


def changes(stored: Rows, wanted: Rows) -> dict[str, Json]:
    """For each table that differs: counts, and a line for each of the first changes."""
    result = {}
    for table in COLUMNS:
        before, after = _texts(table, stored), _texts(table, wanted)
        if before != after:
            found = list(_changes(table, before, after))
            result[table] = {
                "counts": Counter(kind for kind, _ in found),
                "lines": [f"{kind} {text}" for kind, text in found[:_LISTED]],
            }
    return result


def _changes(
    table: str, before: list[tuple[str, ...]], after: list[tuple[str, ...]]
) -> Iterator[tuple[str, str]]:
    def named(texts: Counter[tuple[str, ...]]) -> Iterator[tuple[str, dict[str, str]]]:
        for text in texts.elements():
            row = dict(zip(COLUMNS[table], text, strict=True))
            yield " ".join([row.pop(name) for name in _NAMES[table]]), row

    def listed(row: dict[str, str]) -> str:
        return ", ".join(f"{name} {text[:_SHOWN]!r}" for name, text in row.items() if text)

    had, has = Counter(before), Counter(after)
    gone: dict[str, list[dict[str, str]]] = {}
    for name, row in named(had - has):
        gone.setdefault(name, []).append(row)
    for name, row in named(has - had):
        if gone.get(name):
            old = gone[name].pop(0)
            edits = (
                f"{column} {old[column][:_SHOWN]!r} to {text[:_SHOWN]!r}"
                for column, text in row.items()
                if text != old[column]
            )
            yield "changed", f"{name}: {', '.join(edits)}"
        else:
            yield "added", f"{name}: {listed(row)}"
    yield from (("removed", f"{name}: {listed(r)}") for name, rows in gone.items() for r in rows)
    kept = {text for text in had if had[text] == has[text]}
    if had == has or [t for t in before if t in kept] != [t for t in after if t in kept]:
        yield "reordered", "the rows"


def save(db: Database, stored: Rows, wanted: Rows, changed: dict[str, Json]) -> None:
    """A table that differs is written whole, since the order of its ids has a meaning."""
    created = {cells(DECORATORS, row): row["created_at"] for row in stored[DECORATORS]}
    for table in changed:
        rows = [row | {"created_at": created.get(cells(table, row))} for row in wanted[table]]
        db.run("clear_config_table", table=table)
        db.run(f"insert_{table}", rows=jsonb.dumps(rows))
    if changed:
        counts = {table: change["counts"] for table, change in changed.items()}
        ledger.add_event(db, "config_import", metadata=counts)
