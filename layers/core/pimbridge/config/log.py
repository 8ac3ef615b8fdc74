"""The log of configuration changes. Triggers write it, so it has those made in SQL too."""

from datetime import datetime

import msgspec

from pimbridge.config import rows
from pimbridge.database import Database
from pimbridge.jsonb import Json
from pimbridge.operators import MIGRATION
from pimbridge.queries import query


class Change(msgspec.Struct, frozen=True):
    id: int
    changed_at: datetime
    changed_by: str
    database_user: str
    table_name: str
    row_id: int
    old_row: Json | None  # None if the row was added
    new_row: Json | None  # None if the row was removed

    @property
    def description(self) -> str:
        return rows.describe(self.table_name, self.old_row, self.new_row)

    def __str__(self) -> str:
        return (
            f"{self.table_name} row id {self.row_id}, by {self.changed_by} at "
            f"{self.changed_at:%Y-%m-%d %H:%M:%S} UTC: {self.description}"
        )


def changes_since(db: Database, since: datetime | None, limit: int | None = None) -> list[Change]:
    """What people have changed, newest first. The defaults that migrations insert are left out."""
    return list_config_changes(db, since, limit, but_by=MIGRATION)


def counts_since(db: Database, since: datetime | None) -> dict[str, int]:
    """How many changes `changes_since` has for each table."""
    return dict(count_config_changes(db, since, but_by=MIGRATION))


@query
def list_config_changes(
    db: Database, since: datetime | None, limit: int | None, but_by: str
) -> list[Change]: ...


@query
def count_config_changes(
    db: Database, since: datetime | None, but_by: str
) -> list[tuple[str, int]]: ...
