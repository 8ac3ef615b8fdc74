"""run and load."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import Bu, Dsn, Force, local
from pimbridge.cli.runs import show_runs
from pimbridge.errors import ConfigError, UsageError

if TYPE_CHECKING:
    from pimbridge.accumulator.export import Export
    from pimbridge.database import Database
    from pimbridge.targets.local import Local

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
    if Path(out).resolve().is_relative_to(Path(export).resolve()):
        raise UsageError("OUT is inside EXPORT, where the next load would read it. Choose another.")
    with _loaded(export, bu, dsn, out) as (place, counts, found):
        summaries = []
        for unit in found:
            try:
                summaries.append(place.call("generate", unit, force=force))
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
) -> Iterator[tuple["Local", dict[str, Counter[str]], list[str]]]:
    """The target, each unit's counts, and the units that the export itself is about."""
    from pimbridge import schema
    from pimbridge.accumulator.export import Export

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


def _load_unit(export: "Export", db: "Database") -> Counter[str]:
    total = Counter[str]()
    try:
        with terminal.progress() as progress:
            for outcome in export.load(db, progress):
                total.update(outcome.counts, files=outcome.result == "loaded")
                if count := outcome.effects["others_deleted"]:
                    terminal.note(f"{db.unit}: {outcome.key} lacks, and so deletes: {count:,}")
                if count := outcome.effects["corrected"]:
                    terminal.note(
                        f"{db.unit}: {outcome.key} is a correction, and changes: {count:,}"
                    )
                if outcome.result in ("failed", "waiting"):
                    total["failed"] += 1
                    terminal.note(f"{db.unit}: {outcome.key} failed: {outcome.error}")
    except ConfigError as error:  # one unit's trouble does not stop another's load
        total["stopped"] = 1
        terminal.note(f"{db.unit}: nothing is loaded, because of {error}")
    if count := total["rejected"]:
        terminal.note(f"{db.unit}: {count:,} quarantined. See: pimbridge quarantine --bu {db.unit}")
    return total


def _has_failures(counts: dict[str, Counter[str]]) -> bool:
    return any(total["failed"] or total["stopped"] for total in counts.values())
