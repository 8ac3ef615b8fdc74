"""The warehouse's commands, and its part in a run. Only a unit that has one imports the rest."""

from collections.abc import Callable
from datetime import datetime

import msgspec

from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.operations.context import Context
from pimbridge.queries import query
from pimbridge.units import ALL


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


def build(context: Context, full_refresh: bool = False) -> Built:
    from pimbridge.warehouse import build

    db = _of_a_unit(context.db)
    *rest, differences = build.build(db, full_refresh=full_refresh, progress=context.progress)
    return Built(db.unit, *rest, [Difference(*found) for found in differences])


def docs(context: Context) -> Documentation:
    from pimbridge.warehouse import build

    return Documentation(build.documentation(_of_a_unit(context.db)))


def _of_a_unit(db: Database) -> Database:
    if db.unit == ALL:
        raise UsageError("The target all has no warehouse. Name a unit with --bu.")
    return db


COMMANDS: dict[str, Callable[..., object]] = {"warehouse_build": build, "warehouse_docs": docs}
