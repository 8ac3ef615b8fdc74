"""config adopt, export, import, check and log."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, Yes, target
from pimbridge.errors import UsageError

if TYPE_CHECKING:
    from pimbridge.config.store import TableChanges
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
    yes: Yes = False,
    as_json: AsJson = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Propose the configuration that reproduces Heiler's files."""
    from pimbridge.config import csv_files
    from pimbridge.operations.configuration import config_adopt, config_import

    with target(dsn, stack) as place:
        unit = place.unit(bu)
        with _reachable(place, heiler_dir, encoding) as folder:
            result = place.run(config_adopt, unit, folder, encoding)
        if as_json:
            changes = msgspec.to_builtins(result.changes)
            terminal.as_json(result.report | {"changes": changes, "is_live": result.is_live})
        else:
            _show_proposal(result.report)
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
    from pimbridge.config import csv_files
    from pimbridge.operations.configuration import config_export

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
    from pimbridge.config import csv_files
    from pimbridge.operations.configuration import config_import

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
    from pimbridge.operations.configuration import config_check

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
    from pimbridge.operations.configuration import config_log

    with target(dsn, stack) as place:
        result = place.run(config_log, place.unit(bu), since and since.replace(tzinfo=UTC), limit)
    if as_json:
        return terminal.as_json(msgspec.to_builtins(result))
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
def _reachable(place: "Target", folder: str, encoding: str) -> Iterator[str]:
    """An operator's folder, at a place where a command can read it."""
    from pimbridge import storage
    from pimbridge.csvs.reader import check_encoding

    check_encoding(encoding)
    if not storage.names(folder := folder.rstrip("/")):
        raise UsageError(f"{folder} is not a folder with files directly in it.")
    with place.reachable(folder) as reachable:
        yield reachable


def _show_changes(changes: dict[str, "TableChanges"], most: int | None = None) -> None:
    for table, change in changes.items():
        terminal.say(f"{table}: {', '.join(f'{n:,} {kind}' for kind, n in change.counts.items())}")
        lines = change.lines[:most]
        for line in lines:
            terminal.say(f"  {line}")
        if more := sum(change.counts.values()) - len(lines):
            terminal.say(f"  and {more:,} more")
    if not changes:
        terminal.say("Nothing changes.")


def _show_proposal(result: Any) -> None:
    terminal.say("Matched on {sampled:,} of {in_catalog:,} items.\n".format_map(result["items"]))
    for file in result["files"]:
        if not file["file_name"]:
            terminal.say(f"{file['csv_name']}: not found, so it stays as configured.\n")
            continue
        role = f" is {file['csv_name']}" * (file["file_name"] != file["csv_name"])
        terminal.say(
            f"{file['file_name']}{role}: {file['rows']:,} rows; {file['rows_paired']:,} of the "
            f"{file['rows_looked_at']:,} looked at have a row in the catalog."
        )
        terminal.table(
            ("Column", "Verdict", "Source", "Match", "Note"),
            (
                (c["header"], c["verdict"], c["source"], _rate(c["matching"], c["rows"]), c["note"])
                for c in file["columns"]
            ),
        )
        if not file["is_adopted"]:
            terminal.say("Its ids were not found, so its columns stay as configured.")
        terminal.say()
    for name in result["other_files"]:
        terminal.say(f"{name} is none of the twelve, as far as its name and rows show.")
    for subject, ids in result["ids"].items():
        lacking = f" The catalog lacks {ids['unmatched']:,}, such as {', '.join(ids['examples'])}."
        terminal.say(
            f"{subject.capitalize()} ids: {ids['matched']:,} match, {ids['recovered']:,} of them "
            f"by a new legacy_id.{lacking * bool(ids['unmatched'])}"
        )
    terminal.say(f"Purposes: {result['purposes']:,}.")
    verdicts = Counter(column["verdict"] for file in result["files"] for column in file["columns"])
    terminal.say(f"Columns: {', '.join(f'{n} {name}' for name, n in verdicts.most_common())}.")
    for file in result["files"]:
        if open_ := [c["header"] for c in file["columns"] if c["verdict"] != "placed"]:
            terminal.say(f"  To decide in {file['file_name']}: {', '.join(open_)}")
    terminal.say()


def _rate(matching: int, rows: int) -> str:
    return f"{100 * matching // rows}% of {rows:,}" if rows else ""
