"""Put a run's files where Blower reads them, and tell Blower."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import NamedTuple

import psycopg2

from pimbridge import operators, storage
from pimbridge.accumulator import ledger
from pimbridge.config.layout import MANIFEST
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.queries import query
from pimbridge.runs import baseline, records
from pimbridge.runs.records import Run

RUNS = "_runs"  # no unit's code starts like this


class Destination(NamedTuple):
    """Where one unit's files go."""

    output: str  # runs are kept under it
    blower_folder: str
    is_live_by_default: bool
    trigger: Callable[[str, str], None] | None = None  # given a run's id and folder


@query
def set_live(db: Database, is_live: bool) -> None: ...


@query
def fail_run(db: Database, id: str, error: str) -> None: ...


@query
def abandon_publication(db: Database, id: str) -> None: ...


@query
def check_connection(db: Database) -> None: ...


@query
def get_just_triggered_run(db: Database) -> Run | None: ...


@query
def mark_published(
    db: Database, id: str, blower_folder: str, state: str, is_triggered: bool
) -> None: ...


@query
def publish_again(db: Database, id: str, blower_folder: str) -> None: ...


@query
def list_republishable_runs(db: Database) -> list[str]: ...


def is_live(db: Database, destination: Destination) -> bool:
    chosen = ledger.get_unit_state(db).is_live
    return destination.is_live_by_default if chosen is None else chosen


def set_mode(db: Database, is_live: bool, **details: str) -> None:
    """In the caller's transaction."""
    set_live(db, is_live)
    metadata = {"by": operators.current_operator(db), **details}
    ledger.add_event(db, "live" if is_live else "shadow", metadata=metadata)


@contextmanager
def lock(db: Database, destination: Destination) -> Iterator[None]:
    """One run or publication at a time for a unit, and for a folder that two databases share."""
    with db.lock("generate"), storage.locked(destination.blower_folder):
        yield


@contextmanager
def recording_failure(db: Database, run_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(psycopg2.Error):
            fail_run(db, run_id, str(error) or repr(error))
        raise


def finish(db: Database, destination: Destination) -> None:
    """Complete the publication that is under way, if any, under the caller's lock.

    Every step can safely be repeated.
    """
    if not (run := records.get_publishing_run(db)):
        return
    if not _has_all_files(run):
        abandon_publication(db, run.id)  # it can never be finished, and must not block later runs
        return
    target = run.blower_folder
    try:
        with nullcontext() if target == destination.blower_folder else storage.locked(target):
            state = _put(db, run, target)
    except Exception:
        if target == destination.blower_folder:
            raise
        target = destination.blower_folder  # the folder was wrong, and has been corrected since
        state = _put(db, run, target)
    # A half-replaced folder is always completed, but a unit that was paused meanwhile stays so.
    is_wanted = run.is_republishing or is_live(db, destination)
    trigger = destination.trigger if is_wanted and not _was_just_triggered(db, run) else None
    if trigger:
        trigger(run.id, run.folder)
    mark_published(db, run.id, target, state, is_triggered=bool(trigger))


def _has_all_files(run: Run) -> bool:
    return {MANIFEST, *run.manifest.files} <= set(storage.names(run.folder))


def _put(db: Database, run: Run, target: str) -> str:
    """Gives the folder's state afterwards."""
    files, last = run.manifest.files, records.get_published_run(db, target)
    # The unit's lock dies with the connection, and a newer run may then be publishing.
    storage.replace_files(run.folder, target, [*files, MANIFEST], lambda: check_connection(db))
    for renamed in sorted(last.manifest.files.keys() - files.keys()) if last else ():
        check_connection(db)
        storage.delete(f"{target}/{renamed}")
    return baseline.state_of(storage.versions(target), files)


def _was_just_triggered(db: Database, run: Run) -> bool:
    """Only the latest trigger counts: after sets A and B, Blower must be told of A again."""
    last = get_just_triggered_run(db)
    return last is not None and last.manifest.hashes() == run.manifest.hashes()


def verify(run: Run) -> None:
    """A run that has waited in its folder must still be what its manifest says."""
    if not _has_all_files(run):
        raise UsageError(f"Files of run {run.id} have been deleted. Choose another run.")
    if storage.hashes(run.folder, list(run.manifest.files)) != run.manifest.hashes():
        raise UsageError(f"Files of run {run.id} have been edited. Choose another run.")


def republish(db: Database, destination: Destination, run_id: str) -> None:
    """Put an earlier run back, and return the unit to shadow so that tonight's does not undo it."""
    with lock(db, destination):
        finish(db, destination)
        run = records.get_run(db, run_id)
        if not run or run.status != "published" or run.is_expired:
            kept = ", ".join(list_republishable_runs(db)) or "none"
            raise UsageError(
                f"{run_id} is not a published run that is still kept. The latest: {kept}."
            )
        verify(records.written(run))
        with db.transaction():
            publish_again(db, run_id, destination.blower_folder)
            set_mode(db, False, republished=run_id)
        with recording_failure(db, run_id):
            finish(db, destination)
