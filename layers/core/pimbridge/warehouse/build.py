"""Build a unit's Silver and Gold. A build that fails or is killed can simply be run again."""

from contextlib import suppress

import psycopg2
from msgspec import Struct

from pimbridge.batches import Progress, rare_collections
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.warehouse import attribute_file, changes, dbt, recordings, versions


class Difference(Struct):
    relation: str
    count: int
    examples: list[str]


class Outcome(Struct):
    """operations/warehouse.py describes the members."""

    business_unit: str
    merged: dict[str, int]
    gold_run_id: str | None
    is_waiting_for_a_run: bool
    tests_passed: int
    warnings: list[str]
    differences: list[Difference]


@query
def start_build(db: Database) -> None: ...


@query
def empty_queue(db: Database) -> None: ...


@query
def finish_build(db: Database) -> tuple[str | None, bool]:
    """The run that Gold holds, and whether it should hold another."""


@query
def fail_build(db: Database, error: str) -> None: ...


@query
def take_differences(db: Database, table: str) -> list[Difference]: ...


def build(db: Database, full_refresh: bool, progress: Progress) -> Outcome:
    dbt.require()
    with db.lock("warehouse"):
        start_build(db)
        try:
            return _build(db, full_refresh, progress)
        except Exception as error:
            with suppress(psycopg2.Error):
                fail_build(db, str(error) or repr(error))
            raise


def _build(db: Database, full_refresh: bool, progress: Progress) -> Outcome:
    # Gold's run is chosen first, so that Silver has every file that its lineage names.
    recordings.choose_next_run(db, full_refresh, progress)
    with db.transaction(), rare_collections():
        db.script("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        changes.queue(db, full_refresh=full_refresh)
        merged = versions.hand_over(db, attribute_file.hand_over(db), progress)
    options = ["--full-refresh"] if full_refresh else []  # for the models that you add
    dbt.invoke(db, "build", "--exclude-resource-type=test", *options, progress=progress)
    empty_queue(db)
    recordings.forget_expired_recordings(db)
    results = dbt.invoke(db, "test", progress=progress) if full_refresh else []
    tests = [result for result in results if result.node.resource_type == "test"]
    warnings = [
        f"{test.node.description or test.node.name} Rows: {test.failures:,}."
        for test in tests
        if test.status == "warn"
    ]
    differences = take_differences(db, f"warehouse_{db.unit}")
    return Outcome(
        db.unit, merged, *finish_build(db), len(tests) - len(warnings), warnings, differences
    )


def documentation(db: Database) -> str:
    """dbt's documentation site, as one page."""
    dbt.require()
    dbt.invoke(db, "docs", "generate", "--static")
    return (dbt.target_folder(db) / "static_index.html").read_text("utf-8")
