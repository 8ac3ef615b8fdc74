"""The warehouse's commands, and its part in a run. Only a unit that has one imports the rest."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime

import msgspec

from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.heiler.sources import Rows
from pimbridge.operations.context import Context
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog
from pimbridge.units import ALL

log = logging.getLogger(__name__)


class State(msgspec.Struct):
    enabled_at: datetime
    started_at: datetime | None
    built_at: datetime | None
    error: str | None


class Difference(msgspec.Struct):
    """Entities whose rows were not as a fresh build makes them. They have been replaced."""

    relation: str
    count: int
    examples: list[str]


class Built(msgspec.Struct):
    business_unit: str
    merged: dict[str, int]  # the entities whose history was merged again, by table
    gold_run_id: str | None
    is_waiting_for_a_run: bool
    tests_passed: int
    warnings: list[str]
    differences: list[Difference]


class Documentation(msgspec.Struct):
    html: str


@query
def get_warehouse_state(db: Database) -> State | None:
    """None if the unit has no warehouse."""


def record_run(
    catalog: Catalog, fingerprints: Iterator[tuple[str, bytes]], other_rows: dict[str, Rows]
) -> None:
    """A run's part: record its items for Gold. The feed goes on whatever happens here."""
    if get_warehouse_state(catalog.db):
        try:
            from pimbridge.warehouse import recordings

            recordings.record_run(catalog, fingerprints, other_rows)
        except Exception as error:
            log.warning("The run is not recorded for Gold, so the next build will try: %s", error)


def build(context: Context, full_refresh: bool = False) -> Built:
    from pimbridge.warehouse import build

    outcome = build.build(_of_a_unit(context.db), full_refresh, context.progress)
    return msgspec.convert(outcome, Built, from_attributes=True)


def docs(context: Context) -> Documentation:
    from pimbridge.warehouse import build

    return Documentation(build.documentation(_of_a_unit(context.db)))


def _of_a_unit(db: Database) -> Database:
    if db.unit == ALL:
        raise UsageError("The target all has no warehouse. Name a unit with --bu.")
    return db


COMMANDS: dict[str, Callable[..., object]] = {"warehouse_build": build, "warehouse_docs": docs}
