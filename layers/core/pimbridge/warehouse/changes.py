"""Queue the entities whose history may have changed since the last build."""

from pimbridge.accumulator import history
from pimbridge.database import Database
from pimbridge.queries import query


@query
def needs_everything(db: Database, unit: str) -> bool:
    """Whether the settings or prunes have changed, a file was replayed, or a table is missing."""


@query
def compare_files(db: Database) -> None:
    """Fill changed_files, which lasts for the transaction."""


@query
def list_files_to_queue_whole(db: Database) -> list[int]: ...


@query
def queue_entities(db: Database, kind: str, ids: list[str]) -> None: ...


@query
def queue_new_records(db: Database) -> None: ...


@query
def queue_everything(db: Database, is_changed: bool) -> None: ...


@query
def remember_files(db: Database) -> None: ...


def queue(db: Database, *, full_refresh: bool) -> None:
    """Add to the queue, which still holds whatever a failed build left in it."""
    compare_files(db)
    if needs_everything(db, db.unit):
        queue_everything(db, is_changed=True)
    else:
        queue_new_records(db)
        for kind, ids in history.affected_by(db, list_files_to_queue_whole(db)).items():
            queue_entities(db, kind, list(ids))
        if full_refresh:
            queue_everything(db, is_changed=False)
    remember_files(db)
