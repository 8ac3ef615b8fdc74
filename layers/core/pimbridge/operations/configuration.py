"""The commands that adopt, export, import and check a unit's configuration, and show its log."""

from collections.abc import Callable
from datetime import datetime

import msgspec

from pimbridge.accumulator import ledger
from pimbridge.config import csv_files, log, store
from pimbridge.config.csv_files import Packed
from pimbridge.config.store import TableChanges
from pimbridge.config.tables import SETTINGS, Rows, stored_rows
from pimbridge.database import Database
from pimbridge.errors import ConfigError, PimbridgeError, UsageError
from pimbridge.jsonb import Json
from pimbridge.operations import config_check as checks
from pimbridge.operations.config_check import Checked
from pimbridge.operations.context import Context
from pimbridge.runs import publish
from pimbridge.units import ALL

_LISTED = 20  # of the changes that an import would overwrite


class Exported(msgspec.Struct):
    rows: dict[str, int]  # how many each table has
    files: Packed


class Imported(msgspec.Struct):
    changes: dict[str, TableChanges]
    warnings: list[str]
    based_on: str  # the fingerprint of the tables before the import
    stamp: Packed  # once applied, the folder's new export.json


class Adopted(msgspec.Struct):
    report: Json  # adopt.report.Report, as JSON since adopt/ can be deleted
    changes: dict[str, TableChanges]
    based_on: str
    is_live: bool
    configuration: Packed


class Log(msgspec.Struct):
    changes: list[log.Change]
    total: int


def config_export(context: Context) -> Exported:
    rows, moment = _stored_now(context.db)
    counts = {table: len(rows[table]) for table in rows}
    return Exported(counts, csv_files.pack(rows, moment))


def config_check(context: Context, folder: str | None = None, encoding: str = "utf-8") -> Checked:
    """Check the files in a folder, or else the unit's tables."""
    if folder:
        return _read_and_check(context.db, folder, encoding)[1]
    return checks.check(context.db, stored_rows(context.db))


def config_import(
    context: Context,
    folder: str,
    encoding: str = "utf-8",
    apply: bool = False,
    based_on: str | None = None,
    overwrite: bool = False,
) -> Imported:
    """`based_on`, from an earlier answer, makes sure that what is done is what was shown."""
    db = context.db
    wanted, checked = _read_and_check(db, folder, encoding)
    if checked.errors:
        raise ConfigError("\n".join(checked.errors))
    stamp = csv_files.read_stamp(folder)
    with db.transaction():
        store.lock_config_tables(db)
        stored = stored_rows(db)
        fingerprint = store.fingerprint(stored)
        if based_on not in (None, fingerprint):
            raise PimbridgeError("The configuration has changed meanwhile. Run the command again.")
        edits = store.plan(stored, wanted)
        changes = store.summary(edits)
        unit = store.get_config_moment(db).unit
        if not overwrite:
            since = stamp.imported_at.get(unit, stamp.exported_at)
            _refuse_to_overwrite(store.overwritten(db, edits, since))
        if apply and edits:
            store.apply(db, edits)
            counts = {table: change.counts for table, change in changes.items()}
            ledger.add_event(db, "config_import", metadata=counts)
            stamp.imported_at[unit] = store.get_config_moment(db).now
    return Imported(changes, checked.warnings, fingerprint, stamp.packed())


def config_log(context: Context, since: datetime | None = None, limit: int = 50) -> Log:
    with context.db.snapshot():
        total = sum(log.counts_since(context.db, since).values())
        return Log(log.changes_since(context.db, since, limit), total)


def config_adopt(
    context: Context, folder: str, encoding: str = "utf-8", withhold: bool = False
) -> Adopted:
    """This only proposes. To accept the proposal is to import its files."""
    from pimbridge.adopt.proposal import Adoption

    db = context.db
    if db.unit == ALL:
        raise UsageError("The target all uses one unit's configuration. Adopt for that unit.")
    defaults = store.default_rows(db)
    stored, moment = _stored_now(db)
    with db.snapshot():
        adoption = Adoption(db, stored, defaults, context.progress)
        report, wanted = adoption.propose(folder, encoding, withhold), adoption.wanted
        checks.workable(db, wanted)
    return Adopted(
        msgspec.to_builtins(report),
        store.summary(store.plan(stored, wanted)),
        store.fingerprint(stored),
        publish.is_live(db, context.destination),
        csv_files.pack(wanted, moment),
    )


def _stored_now(db: Database) -> tuple[Rows, datetime]:
    """The lock waits for edits under way, so that any change that these rows lack is later."""
    with db.transaction():
        store.lock_config_tables(db)
        return stored_rows(db), store.get_config_moment(db).now


def _read_and_check(db: Database, folder: str, encoding: str) -> tuple[Rows, Checked]:
    rows = csv_files.read(folder, encoding, store.default_rows(db)[SETTINGS])
    found = checks.check(db, rows)
    return rows, Checked(
        list(map(csv_files.in_files, found.errors)), list(map(csv_files.in_files, found.warnings))
    )


def _refuse_to_overwrite(changes: list[log.Change]) -> None:
    if changes:
        lines = [f"  {change}" for change in changes[:_LISTED]]
        if len(changes) > _LISTED:
            lines.append(f"  and {len(changes) - _LISTED:,} more")
        raise PimbridgeError(
            "Nothing was imported, because it would overwrite changes that were made after this "
            "folder was exported:\n" + "\n".join(lines) + "\nExport again and repeat your edits "
            "there, or add --overwrite to discard those changes."
        )


COMMANDS: dict[str, Callable[..., object]] = {
    "config_export": config_export,
    "config_check": config_check,
    "config_import": config_import,
    "config_log": config_log,
    "config_adopt": config_adopt,
}
