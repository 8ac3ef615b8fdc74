"""The commands that read an export: run and load."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from pimbridge import schema
from pimbridge.accumulator.export import Export
from pimbridge.accumulator.load import Outcome
from pimbridge.cli import terminal
from pimbridge.cli.options import Bu, Dsn, Force, local
from pimbridge.database import Database
from pimbridge.errors import ConfigError, UsageError
from pimbridge.targets.local import Local
from pimbridge.text import counted

app = Typer()
ExportRoot = Annotated[
    str,
    Argument(metavar="EXPORT", help="The folder or s3:// prefix that holds the units' folders."),
]
_COUNTS = ("files", "failed", "inserted", "updated", "deleted", "unchanged", "rejected")


@app.command()
def run(
    export: ExportRoot,
    out: Annotated[str, Option(help="Publish to OUT/<unit>.")],
    bu: Bu = None,
    force: Force = False,
    dsn: Dsn = None,
) -> None:
    """Load an export, then generate every unit found in it."""
    from pimbridge.cli.runs import show_runs  # load starts faster without these
    from pimbridge.operations import runs

    if Path(out).resolve().is_relative_to(Path(export).resolve()):
        raise UsageError("OUT is inside EXPORT, where the next load would read it. Choose another.")
    with _loaded(export, bu, dsn, out) as (place, counts, found):
        summaries = []
        for unit in found:
            try:
                summaries.append(place.run(runs.generate, unit, force=force))
            except ConfigError as error:  # one unit's trouble does not stop another's run
                terminal.note(f"{unit}: {error}")
    terminal.say()
    is_clean = show_runs(summaries) and len(summaries) == len(found)
    raise Exit(not is_clean or _has_failures(counts))


@app.command()
def load(export: ExportRoot, bu: Bu = None, dsn: Dsn = None) -> None:
    """Load what is new in an export, and finish any replay."""
    with _loaded(export, bu, dsn, None) as (_, counts, _):
        raise Exit(_has_failures(counts))


@contextmanager
def _loaded(
    root: str, bu: str | None, dsn: str | None, out: str | None
) -> Iterator[tuple[Local, dict[str, Counter[str]], list[str]]]:
    """Load an export. Gives the target, each unit's counts, and the units to generate.

    A unit that got only a shared file is not generated, unless the export holds nothing else.
    """
    export = Export(root)
    with local(dsn, out, create=True) as place:
        counts: dict[str, Counter[str]] = {}
        for unit in export.units_to_load(place.units(), bu):
            counts[unit] = _load_unit(export, schema.migrate(place.db, unit))
        terminal.table(
            ("Unit", *map(str.capitalize, _COUNTS)),
            ((unit, *(int(total[name]) for name in _COUNTS)) for unit, total in counts.items()),
        )
        yield place, counts, [unit for unit in counts if unit in export.units] or list(counts)


def _load_unit(export: Export, db: Database) -> Counter[str]:
    total = Counter[str]()
    try:
        with terminal.progress() as progress:
            for outcome in export.load(db, progress):
                total.update(outcome.counts, files=outcome.result == "loaded")
                total.update(failed=outcome.result in ("failed", "waiting"))
                for remark in _remarks(outcome):
                    terminal.note(f"{db.unit}: {remark}")
    except ConfigError as error:  # one unit's trouble does not stop another's load
        total["stopped"] = 1
        terminal.note(f"{db.unit}: Nothing was loaded, because of {error}")
    if count := total["rejected"]:
        terminal.note(
            f"{db.unit}: Quarantined {counted(count, 'line')}. "
            f"To see why: pimbridge quarantine --bu {db.unit}"
        )
    return total


def _remarks(outcome: Outcome) -> Iterator[str]:
    """What a person should know about a file, beyond its counts."""
    if count := outcome.effects["others_deleted"]:
        deleted = counted(count, "entity", "entities")
        yield f"Deleted {deleted} that {outcome.key} no longer lists."
    if count := outcome.effects["corrected"]:
        changed = counted(count, "entity", "entities")
        yield f"{outcome.key} replaces an earlier version. That changed {changed}."
    if outcome.result in ("failed", "waiting"):
        yield f"{outcome.key} was not loaded: {outcome.error}"


def _has_failures(counts: dict[str, Counter[str]]) -> bool:
    return any(total["failed"] or total["stopped"] for total in counts.values())
