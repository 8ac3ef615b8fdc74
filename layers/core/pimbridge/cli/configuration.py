"""config adopt, export, import and check."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, Yes, target
from pimbridge.errors import UsageError

if TYPE_CHECKING:
    from pimbridge.targets.target import Target

app = Typer(
    name="config", help="Adopt Heiler's layout; keep configuration as files.", no_args_is_help=True
)
Folder = Annotated[str, Argument(help="The folder of the four configuration files.")]
Encoding = Annotated[str, Option(help="The files' encoding, such as cp1252 or utf-16-le.")]
_LISTED = 10  # of the changes that adopt proposes to one table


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

    with target(dsn, stack) as place:
        unit = place.unit(bu)
        with _given(place, heiler_dir, encoding) as given:
            result = place.call("config_adopt", unit, **given)
        files = result.pop("configuration")
        terminal.as_json(result) if as_json else _show_proposal(result)
        if result["changes"] and result["is_live"]:
            terminal.note(
                f"Warning: {unit} is live, so its next run would publish these columns unchecked. "
                f"To compare first: pimbridge shadow --bu {unit}"
            )
        if save:
            csv_files.unpack(files, save.rstrip("/"))
            terminal.note(f"Saved. To use it: pimbridge config import {save} --bu {unit}")
        if result["changes"] and (yes or not save) and terminal.confirmed(yes):
            with tempfile.TemporaryDirectory() as folder:
                csv_files.unpack(files, folder)
                with _given(place, folder, "utf-8") as given:
                    _apply(place, unit, given, result)


@app.command()
def export(folder: Folder, bu: Bu = None, dsn: Dsn = None, stack: Stack = None) -> None:
    """Write a unit's three tables and its settings as CSV files."""
    from pimbridge.config import csv_files

    with target(dsn, stack) as place:
        result = place.call("config_export", place.unit(bu))
    csv_files.unpack(result["files"], folder := folder.rstrip("/"))
    rows = result["rows"].items()
    terminal.table(("File", "Rows"), ((f"{folder}/{table}.csv", count) for table, count in rows))


@app.command("import")
def import_(
    folder: Folder,
    encoding: Encoding = "utf-8",
    yes: Yes = False,
    bu: Bu = None,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Replace a unit's configuration with the files', all or nothing."""
    with target(dsn, stack) as place:
        unit = place.unit(bu)
        with _given(place, folder, encoding) as given:
            result = place.call("config_import", unit, **given)
            _show_changes(result["changes"])
            for doubt in result["doubts"]:
                terminal.note(f"Warning: {doubt}")
            if result["changes"] and terminal.confirmed(yes):
                _apply(place, unit, given, result)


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
            result = place.call("config_check", unit)
        else:
            with _given(place, folder, encoding) as given:
                result = place.call("config_check", unit, **given)
    terminal.say("\n".join(result["doubts"]) or "No problems found.")
    raise Exit(bool(result["doubts"]))


@contextmanager
def _given(place: "Target", folder: str, encoding: str) -> Iterator[dict[str, str]]:
    """The arguments by which a command reads an operator's folder."""
    from pimbridge import storage
    from pimbridge.csvs.reader import check_encoding

    check_encoding(encoding)
    if not storage.names(folder := folder.rstrip("/")):
        raise UsageError(f"{folder} is not a folder with files directly in it.")
    with place.reachable(folder) as reachable:
        yield {"folder": reachable, "encoding": encoding}


def _apply(place: "Target", unit: str, given: dict[str, str], shown: Any) -> None:
    place.call("config_import", unit, apply=True, based_on=shown["based_on"], **given)
    terminal.note("Done. It applies from the next run.")


def _show_changes(changes: Any, most: int | None = None) -> None:
    for table, change in changes.items():
        counts = change["counts"]
        terminal.say(f"{table}: {', '.join(f'{n:,} {kind}' for kind, n in counts.items())}")
        lines = change["lines"][:most]
        for line in lines:
            terminal.say(f"  {line}")
        if more := sum(counts.values()) - len(lines):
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
    _show_changes(result["changes"], _LISTED)


def _rate(matching: int, rows: int) -> str:
    return f"{100 * matching // rows}% of {rows:,}" if rows else ""
