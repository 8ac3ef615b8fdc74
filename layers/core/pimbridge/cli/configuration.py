"""config adopt, export, import, check and log."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated

import msgspec
from typer import Argument, Exit, Option, Typer

from pimbridge import storage
from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, Yes, target
from pimbridge.config import csv_files
from pimbridge.config.store import TableChanges
from pimbridge.csvs.reader import check_encoding
from pimbridge.errors import UsageError
from pimbridge.operations.configuration import (
    config_adopt,
    config_check,
    config_export,
    config_import,
    config_log,
)
from pimbridge.targets.target import Target

app = Typer(
    name="config", help="Adopt Heiler's layout; keep configuration as files.", no_args_is_help=True
)
Folder = Annotated[str, Argument(help="The folder of the four configuration files.")]
Encoding = Annotated[str, Option(help="The files' encoding, such as cp1252 or utf-16-le.")]
_LISTED = 10  # of the changes that adopt proposes to one table
_DONE = "Done. It applies from the next run."


@app.command()
def adopt(
    heiler_dir: Annotated[str, Argument(help="Heiler's CSVs: a folder or an s3:// prefix.")],
    encoding: Encoding = "utf-8",
    save: Annotated[
        str | None, Option(help="Write the proposal to this folder, to edit and import.")
    ] = None,
    withhold: Annotated[
        bool, Option("--withhold", help="Keep the attributes that Heiler lacks out of the feed.")
    ] = False,
    yes: Yes = False,
    as_json: AsJson = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Propose the configuration that reproduces Heiler's files."""
    from pimbridge.adopt.report import Report
    from pimbridge.cli import adopt_report

    with target(dsn, stack) as place:
        unit = place.unit(bu)
        with _reachable(place, heiler_dir, encoding) as folder:
            result = place.run(config_adopt, unit, folder, encoding, withhold)
        if as_json:
            terminal.as_json(result.report | {"changes": result.changes, "is_live": result.is_live})
        else:
            adopt_report.show(msgspec.convert(result.report, Report), withhold)
            _show_changes(result.changes, _LISTED)
        if result.changes and result.is_live:
            terminal.note(
                f"Warning: {unit} is live, so its next run would use these columns. "
                f"To compare first: pimbridge shadow --bu {unit}"
            )
        if save:
            csv_files.unpack(result.configuration, save.rstrip("/"))
            terminal.note(f"Saved. To use it: pimbridge config import {save} --bu {unit}")
        if result.changes and (yes or not save) and terminal.confirmed(yes):
            with tempfile.TemporaryDirectory() as proposal:
                csv_files.unpack(result.configuration, proposal)
                with _reachable(place, proposal, "utf-8") as folder:
                    done = place.run(
                        config_import, unit, folder, apply=True, based_on=result.based_on
                    )
            if save:
                csv_files.unpack(done.stamp, save.rstrip("/"))
            terminal.note(_DONE)


@app.command()
def export(folder: Folder, bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Write a unit's three tables and its settings as CSV files."""
    with target(dsn, stack) as place:
        result = place.run(config_export, place.unit(bu))
    csv_files.unpack(result.files, folder := folder.rstrip("/"))
    rows = result.rows.items()
    terminal.table(("File", "Rows"), ((f"{folder}/{table}.csv", count) for table, count in rows))


@app.command("import")
def import_(
    folder: Folder,
    encoding: Encoding = "utf-8",
    overwrite: Annotated[
        bool, Option("--overwrite", help="Also replace rows that have changed since the export.")
    ] = False,
    yes: Yes = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Replace a unit's configuration with the files', all or nothing."""
    with target(dsn, stack) as place:
        unit = place.unit(bu)
        with _reachable(place, folder, encoding) as files:
            shown = place.run(config_import, unit, files, encoding, overwrite=overwrite)
            _show_changes(shown.changes)
            for warning in shown.warnings:
                terminal.note(f"Warning: {warning}")
            if not (shown.changes and terminal.confirmed(yes)):
                return
            done = place.run(config_import, unit, files, encoding, True, shown.based_on, overwrite)
    terminal.note(_DONE)
    try:
        csv_files.unpack(done.stamp, folder.rstrip("/"))
    except OSError as error:
        terminal.note(
            f"Warning: {csv_files.STAMP} could not be updated ({error.strerror}). Export again "
            "before you edit these rows again."
        )


@app.command()
def check(
    folder: Annotated[str | None, Argument(help="Check these files, not the tables.")] = None,
    encoding: Encoding = "utf-8",
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Look for rows that cannot work, and for names that the catalog lacks. Exits 1 on any."""
    with target(dsn, stack) as place:
        unit = place.unit(bu)
        if folder is None:
            result = place.run(config_check, unit)
        else:
            with _reachable(place, folder, encoding) as files:
                result = place.run(config_check, unit, files, encoding)
    problems = result.errors + result.warnings
    terminal.say("\n".join(problems) or "No problems found.")
    raise Exit(bool(problems))


@app.command()
def log(
    since: Annotated[
        datetime | None, Option(help="Only changes after this time, in UTC.", metavar="TIME")
    ] = None,
    limit: Annotated[int, Option(min=1, max=10_000, help="At most this many rows.")] = 50,
    as_json: AsJson = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Who changed which row of the configuration, and when? Newest first."""
    with target(dsn, stack) as place:
        result = place.run(config_log, place.unit(bu), since and since.replace(tzinfo=UTC), limit)
    if as_json:
        return terminal.as_json(result)
    if not result.changes:
        return terminal.say("No changes are logged.")
    terminal.table(
        ("When (UTC)", "Who", "Table", "Row id", "Change"),
        (
            (
                f"{c.changed_at:%Y-%m-%d %H:%M:%S}",
                c.changed_by,
                c.table_name,
                c.row_id,
                c.description,
            )
            for c in result.changes
        ),
    )
    if more := result.total - len(result.changes):
        terminal.say(f"There are {more:,} earlier changes. Raise --limit to see them.")
    return None


@contextmanager
def _reachable(place: Target, folder: str, encoding: str) -> Iterator[str]:
    """An operator's folder, at a place where a command can read it."""
    check_encoding(encoding)
    if not storage.names(folder := folder.rstrip("/")):
        raise UsageError(f"{folder} is not a folder with files directly in it.")
    with place.reachable(folder) as reachable:
        yield reachable


def _show_changes(changes: dict[str, TableChanges], most: int | None = None) -> None:
    for table, change in changes.items():
        terminal.say(f"{table}: {', '.join(f'{n:,} {kind}' for kind, n in change.counts.items())}")
        lines = change.lines[:most]
        for line in lines:
            terminal.say(f"  {line}")
        if more := sum(change.counts.values()) - len(lines):
            terminal.say(f"  and {more:,} more")
    if not changes:
        terminal.say("Nothing changes.")
