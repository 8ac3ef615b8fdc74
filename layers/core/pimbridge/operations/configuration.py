"""The commands of a cut-over, and those that keep a unit's configuration as files."""

from collections.abc import Callable
from contextlib import nullcontext

from pimbridge.adopt.proposal import propose
from pimbridge.config import check, csv_files, store
from pimbridge.config.tables import stored_rows
from pimbridge.errors import PimbridgeError, UsageError
from pimbridge.jsonb import Json
from pimbridge.operations.context import Context
from pimbridge.runs import diff, publish
from pimbridge.units import ALL


def config_export(context: Context) -> Json:
    with context.db.snapshot():
        rows = stored_rows(context.db)
    return {"rows": {table: len(rows[table]) for table in rows}, "files": csv_files.pack(rows)}


def config_check(context: Context, folder: str | None = None, encoding: str = "utf-8") -> Json:
    """Of the files in a folder, or else of the unit's tables."""
    db = context.db
    rows = csv_files.read(folder, encoding) if folder else stored_rows(db)
    with csv_files.naming_files() if folder else nullcontext():
        doubts = check.doubts(db, rows, check.workable(db, rows))
    return {"doubts": list(map(csv_files.in_files, doubts)) if folder else doubts}


def config_import(
    context: Context,
    folder: str,
    encoding: str = "utf-8",
    apply: bool = False,
    based_on: str | None = None,
) -> Json:
    """`based_on`, from an earlier answer, makes sure that what is done is what was shown."""
    db, checked = context.db, config_check(context, folder, encoding)
    wanted = csv_files.read(folder, encoding)
    with db.transaction():
        db.run("lock_config_tables")
        stored = stored_rows(db)
        fingerprint = store.fingerprint(stored)
        if based_on not in (None, fingerprint):
            raise PimbridgeError("The configuration has changed meanwhile. Run the command again.")
        changes = store.changes(stored, wanted)
        if apply:
            store.save(db, stored, wanted, changes)
    return checked | {"changes": changes, "based_on": fingerprint}


def config_adopt(context: Context, folder: str, encoding: str = "utf-8") -> Json:
    """This only proposes. To accept the proposal is to import its files."""
    db = context.db
    if db.unit == ALL:
        raise UsageError("The target all uses one unit's configuration. Adopt for that unit.")
    defaults = check.default_rows(db)
    with db.snapshot():
        stored = stored_rows(db)
        report, wanted = propose(db, stored, defaults, folder, encoding, context.progress)
        check.workable(db, wanted)
    return report | {
        "changes": store.changes(stored, wanted),
        "based_on": store.fingerprint(stored),
        "is_live": publish.is_live(db, context.destination),
        "configuration": csv_files.pack(wanted),
    }


def diff_runs(context: Context, old_run: str | None = None, new_run: str | None = None) -> Json:
    return diff.diff(context.db, old_run, new_run, context.progress)


COMMANDS: dict[str, Callable[..., object]] = {
    "config_export": config_export,
    "config_check": config_check,
    "config_import": config_import,
    "config_adopt": config_adopt,
    "diff": diff_runs,
}
