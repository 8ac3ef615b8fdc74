"""Bring the files that release 0.1.0 stored under today's rules, as part of migration 0005."""

from datetime import datetime
from typing import NamedTuple

from pimbridge.accumulator import catalog, copies, history, ledger
from pimbridge.database import Database
from pimbridge.inriver import names
from pimbridge.jsonb import dumps
from pimbridge.queries import query

MIGRATION = "0005_files"


class StoredName(NamedTuple):
    id: int
    key: str
    name_stamp: datetime | None
    part: int | None
    listing: str | None


@query
def list_stored_names(db: Database) -> list[StoredName]: ...


@query
def update_stored_names(db: Database, files: str) -> None: ...


@query
def release_channel_roots(db: Database) -> list[int]:
    """Take Channel lines out of quarantine, since they are now skipped, and give their files."""


@query
def identify_moved_files(db: Database) -> None: ...


@query
def list_files_with_copies(db: Database) -> list[int]: ...


def apply_file_rules(db: Database) -> None:
    """Run inside the migration's transaction. It reads no file, only what is stored."""
    renamed = _read_names_again(db)
    changed = renamed + release_channel_roots(db)
    identify_moved_files(db)
    with_copies = list_files_with_copies(db)
    changed += copies.copy_exclusions(db, with_copies)
    changed += ledger.update_withdrawals(db, changed + with_copies)
    changes = catalog.rebuild(db, history.affected_by(db, changed))
    count = sum(change.effect != "unchanged" for change in changes)
    ledger.add_event(db, "upgrade", metadata={"changed": count})


def _read_names_again(db: Database) -> list[int]:
    renamed = []
    for stored in list_stored_names(db):
        name = names.parse(stored.key)
        wanted = stored._replace(name_stamp=name.name_stamp, part=name.part, listing=name.listing)
        if wanted != stored:
            renamed.append(wanted)
    update_stored_names(db, dumps([name._asdict() for name in renamed]))
    return [name.id for name in renamed]
