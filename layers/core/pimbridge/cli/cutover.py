"""compare and diff."""

from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pimbridge import storage
from pimbridge.batches import rare_collections
from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target
from pimbridge.compare import folders, rows
from pimbridge.compare.accepted import Accepted
from pimbridge.compare.feeds import Comparison
from pimbridge.compare.rows import FileDifference, Verdict
from pimbridge.csvs import spreadsheet
from pimbridge.csvs.reader import check_encoding
from pimbridge.errors import UsageError
from pimbridge.operations import runs
from pimbridge.runs.diff import Diff

app = Typer()
OutFile = Annotated[
    Path | None, Option("--out", dir_okay=False, help="Write every difference to this CSV file.")
]
_LISTED = 20  # changed Item#s, and fields


@app.command()
def compare(
    old: Annotated[str, Argument(metavar="OLD_DIR", help="Heiler's files: a folder or s3://.")],
    new: Annotated[str, Argument(metavar="NEW_DIR", help="A run's folder, or OUT/<unit>.")],
    encoding: Annotated[
        str | None, Option(help="Of files without a manifest. By default, that of the other side.")
    ] = None,
    accepted: Annotated[
        Path | None,
        Option(
            exists=True, dir_okay=False, help="A CSV file of the differences that are accepted."
        ),
    ] = None,
    out: OutFile = None,
    as_json: AsJson = False,
) -> None:
    """Does the new feed equal the old? Exits 1 if not."""
    if out and accepted and out.resolve() == accepted.resolve():
        raise UsageError("--out would overwrite the accepted differences. Choose another file.")
    if out and out.resolve().parent in (Path(old).resolve(), Path(new).resolve()):
        raise UsageError("--out is among the files that are compared. Choose another folder.")
    terminal.note(f"Old: {old}\nNew: {new}")
    with ExitStack() as stack, rare_collections():
        comparison = Comparison(
            folders.read(old.rstrip("/")),
            folders.read(new.rstrip("/")),
            encoding=encoding and check_encoding(encoding),
            progress=stack.enter_context(terminal.progress()),
        )
        excused = Accepted(accepted)
        write = stack.enter_context(spreadsheet.writer(str(out), rows.HEADER)) if out else None
        verdict = rows.compare(comparison, excused, write)
    terminal.show(verdict, _show_verdict, as_json)
    raise Exit(not verdict.is_same)


@app.command()
def diff(
    old_run: Annotated[str | None, Argument(help="By default, the last published run.")] = None,
    new_run: Annotated[str | None, Argument(help="By default, the newest run.")] = None,
    since: Annotated[
        datetime | None,
        Option(metavar="DATE", help="Start from what the shops showed then: 2026-05-01, in UTC."),
    ] = None,
    item: Annotated[list[str] | None, Option(help="Only this Item#. Can be repeated.")] = None,
    field: Annotated[
        list[str] | None, Option(help="Only this column or attribute. Can be repeated.")
    ] = None,
    out: OutFile = None,
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """What will change in the shops tonight? Or between two runs?"""
    with (
        target(dsn, stack) as place,
        TemporaryDirectory() as scratch,
        place.reachable(scratch) as folder,
    ):
        written = f"{folder}/differences.csv" if out else None
        result = place.run(runs.diff, place.unit(bu), old_run, new_run, since, item, field, written)
        if written:
            storage.copy(written, str(out))
    terminal.show(result, lambda found: _show_diff(found, is_narrowed=bool(item or field)), as_json)


def _show_verdict(verdict: Verdict) -> None:
    words = {True: "met", False: "NOT MET", None: "no such file"}
    terminal.table(
        ("Criterion", "Result"), ((n, words[met]) for n, met in verdict.criteria.items())
    )
    terminal.say()
    _show_files(verdict)
    if numbers := ", ".join(map(str, verdict.unused_accepted_rows[:_LISTED])):
        terminal.note(f"These rows of the accepted file match no difference: {numbers}.")


def _show_diff(result: Diff, *, is_narrowed: bool) -> None:
    for side, run in (("Old", result.old_run), ("New", result.new_run)):
        terminal.say(f"{side}: {run.run_id} ({run.status.replace('_', ' ')})")
    items = ", ".join(f"{count:,} {kind}" for kind, count in result.items.items())
    terminal.say(f"Items: {items}.\n")
    if count := result.item_numbers_changed:
        terminal.say(f"Item#s that change, each breaking a permalink: {count:,}")
        for change in result.item_number_changes[:_LISTED]:
            terminal.say(
                f"  {change.item_number}, of item {change.item_entity_id}, {change.problem}"
            )
        terminal.say()
    shown = result.fields if is_narrowed else result.fields[:_LISTED]
    if shown:
        counts = ((found.field, found.lost, found.changed, found.filled) for found in shown)
        terminal.table(("Field", "Lost", "Changed", "Filled"), counts)
        if more := len(result.fields) - len(shown):
            terminal.say(f"{more:,} more fields differ. --out FILE writes every difference.")
        terminal.say()
    if not is_narrowed:
        _show_files(result)
        return
    for found in shown:
        for example in found.examples:
            terminal.say(
                f"{found.field}, {example.id}: {example.before!r} is now {example.after!r}"
            )
    if not shown and not any(result.items.values()):
        terminal.say(
            "No differences in those. Without --item and --field, diff lists what differs."
        )


def _show_files(verdict: Verdict) -> None:
    terminal.table(
        ("File", "Old rows", "New rows", "Only old", "Only new", "Changed", "Result"),
        (
            (
                *(file.name, file.old_rows, file.new_rows),
                *(file.only_old.count, file.only_new.count, file.changed_rows),
                "DIFFERS" if not file.is_same else "accepted" if file.accepted else "same",
            )
            for file in verdict.files
        ),
    )
    for file in verdict.files:
        if not file.is_same:
            _show_file(file)
    for note in dict.fromkeys(note for file in verdict.files for note in file.notes):
        terminal.note(f"Not counted as a difference: {note}.")
    if verdict.accepted:
        terminal.say(f"\nAccepted differences: {verdict.accepted:,}.")
    if verdict.is_same:
        terminal.say("No other differences." if verdict.accepted else "\nNo differences.")


def _show_file(file: FileDifference) -> None:
    terminal.say(
        f"\n{file.name}, rows matched by {' / '.join(file.keys)}" if file.keys else f"\n{file.name}"
    )
    for difference in file.form:
        terminal.say(f"  {difference}")
    for side, tally in (("old", file.only_old), ("new", file.only_new)):
        if tally.count:
            examples = "; ".join(repr(key) for (key,) in tally.examples)
            terminal.say(f"  only in the {side}: {tally.count:,}, such as {examples}")
    for name, tally in file.columns.items():
        terminal.say(f"  {name}: {tally.count:,} changed")
        for key, was, now in tally.examples:
            terminal.say(f"    {key}: {was!r} is now {now!r}")
