"""What the last question read, kept for the next. The web page asks many in a row.

A run never uses any of this.
"""

from collections.abc import Callable
from copy import copy
from typing import Any, TypeVar, cast

from pimbridge.batches import rare_collections
from pimbridge.config import store, tables
from pimbridge.config.tables import Config
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs import index, records
from pimbridge.runs.catalog import Catalog
from pimbridge.runs.index import Index

T = TypeVar("T")

_kept: dict[str, tuple[object, Any]] = {}  # each with the state that it was read in


@query
def get_config_mark(db: Database) -> str:
    """Differs after any change to the configuration, since triggers log them all."""


@query
def get_catalog_mark(db: Database) -> str:
    """Differs after any event, and any change to an entity."""


def config(db: Database) -> Config:
    state = store.get_config_moment(db).unit, get_config_mark(db)
    return _keep(f"config of {db.unit}", state, lambda: tables.read(db))


def catalog(db: Database) -> tuple[Catalog, Index | None]:
    """The catalog as it is now, and the last run's index. Call this within db.snapshot()."""
    last = records.get_last_written_run(db)

    def read() -> tuple[Catalog, Index | None]:
        earlier = index.read(last.folder) if last else None
        return Catalog(db, config(db), earlier), earlier

    marks = store.get_config_moment(db).unit, get_config_mark(db), get_catalog_mark(db)
    shared, earlier = _keep("catalog", (marks, last and last.folder), read)
    # Each caller has its own connection, and finds out for itself which items are incomplete.
    own = copy(shared)
    own.db, own.numbers = db, copy(shared.numbers)
    own.context = shared.context._replace(numbers=own.numbers)
    return own, earlier


def forget() -> None:
    """Free the memory, for work that needs it."""
    _kept.clear()


def _keep(name: str, state: object, read: Callable[[], T]) -> T:
    known_state, value = _kept.get(name, (None, None))
    if known_state != state:
        value = None
        _kept.pop(name, None)  # so that two are never in memory
        with rare_collections():
            value = read()
        _kept[name] = state, value
    return cast(T, value)
