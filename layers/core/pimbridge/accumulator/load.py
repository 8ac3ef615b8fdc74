"""Load one file, all of it or none."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain

import psycopg2.errors

from pimbridge.accumulator import catalog, copies, folder, history, ledger, reading, storing
from pimbridge.accumulator.catalog import Change
from pimbridge.accumulator.history import Entities
from pimbridge.accumulator.ledger import File
from pimbridge.accumulator.reading import Contents
from pimbridge.accumulator.snapshot_writer import SnapshotWriter
from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.inriver.changes import dropped
from pimbridge.inriver.names import PRODUCTS

log = logging.getLogger(__name__)


@dataclass
class Outcome:
    key: str
    result: str  # loaded, failed, waiting, or why there was nothing to do
    counts: Counter[str] = field(default_factory=Counter)
    effects: Counter[str] = field(default_factory=Counter)  # the event's metadata
    error: str | None = None


def load_all(
    db: Database, file_ids: list[int], progress: Progress = quietly, deadline: float | None = None
) -> Iterator[Outcome]:
    """Load each file, whatever became of the ones before it.

    No file is started after the deadline, a time.monotonic(). The rest wait in the ledger.
    """
    for file_id in file_ids:
        if deadline is not None and time.monotonic() > deadline:
            return
        try:
            yield load(db, file_id, progress)
        except Exception as error:
            if db.connection.closed or isinstance(error, psycopg2.errors.LockNotAvailable):
                raise  # no other file would fare better
            key = ledger.get(db, file_id).key
            log.warning("%s waits for another try", key, exc_info=True)
            yield Outcome(key, "waiting", error=f"{type(error).__name__}: {error}")


def load(db: Database, file_id: int, progress: Progress = quietly) -> Outcome:
    """A file that cannot be read is an outcome. Any other failure is recorded and raised."""
    with db.lock("load"):
        file = ledger.get(db, file_id)
        if not file.is_marked and (file.status == "loaded" or file.is_excluded):
            return Outcome(file.key, "excluded" if file.is_excluded else "already loaded")
        if file.status == "failed" and not file.is_current and not file.is_marked:
            return Outcome(file.key, "superseded")
        with db.transaction():
            ledger.start_attempt(db, file.id)
            ledger.add_event(db, "file_start", file, metadata={"is_replay": file.is_marked})
        try:
            copies.inherit_exclusions(db, file)
            merge_file = _replay if file.status == "loaded" else _load
            return merge_file(db, ledger.get(db, file_id), progress)
        except FileError as error:
            _record_error(db, file, "failed", str(error))
            folder.remember_bytes(db, file)
            result = "failed" if ledger.get(db, file.id).is_current else "superseded"
            return Outcome(file.key, result, error=str(error))
        except Exception as error:
            with suppress(psycopg2.Error):  # the database may be what failed
                _record_error(db, file, "waiting", f"{type(error).__name__}: {error}")
            raise


def _load(db: Database, file: File, progress: Progress) -> Outcome:
    with db.transaction():
        writer = SnapshotWriter(db, file)
        contents = reading.read(db, file, progress, on_products=writer.write)
        others = _mark_loaded(db, file, contents)
        writer.take_back(list(others[PRODUCTS]))
        entities = writer.not_written(history.union(contents.entities, others))
        new_file = None if any(others.values()) else file.id
        merged = catalog.rebuild(db, entities, new_file=new_file)
        changes = chain(writer.changes(), _with_progress(merged, entities, file, progress))
        outcome = _count(file, contents, changes)
        if (changed := _changed(outcome)) and ledger.is_correction(db, file.id):
            outcome.effects["corrected"] = changed
        return _complete(db, file, outcome)


def _replay(db: Database, file: File, progress: Progress) -> Outcome:
    """Swap a loaded file's records for what it reads as now, and merge its entities afresh."""
    before = history.by_table(history.list_file_entities(db, [file.id]))
    fingerprint = storing.get_file_fingerprint(db, file.id)

    def merge_afresh(contents: Contents, **notes: str) -> Outcome:
        own = history.union(contents.entities, before)
        if storing.get_file_fingerprint(db, file.id) == fingerprint:
            # Merging an entity once, with the last of its marked files, keeps a replay linear.
            own = catalog.not_replayed_later(db, own, file)
        entities = history.union(own, _mark_loaded(db, file, contents))
        changes = catalog.rebuild(db, entities, afresh=True)
        outcome = _count(file, contents, _with_progress(changes, entities, file, progress))
        return _complete(db, file, outcome, **notes)

    try:
        with db.transaction():
            storing.forget_file(db, file.id)
            return merge_afresh(reading.read(db, file, progress))
    except FileError as error:
        warning = f"merged again from its stored records, because {error}"
    log.warning("%s: %s", file.key, warning)
    with db.transaction():
        good = file.record_count - file.rejected_count
        stored = Contents(file.sha256, good, file.rejected_count, entities=before)
        return merge_afresh(stored, warning=warning)


def _mark_loaded(db: Database, file: File, contents: Contents) -> Entities:
    """Returns the entities that the file may change as a correction or a listing."""
    total = contents.records + contents.rejected
    ledger.mark_loaded(db, file.id, contents.sha256, total, contents.rejected)
    withdrawn = ledger.settle_withdrawals(db, file)
    listed = history.by_table(history.list_entities_listed_before(db, [file.id]))
    return history.union(history.affected_by(db, withdrawn), listed) if withdrawn else listed


def _with_progress(
    changes: Iterator[Change], entities: Entities, file: File, progress: Progress
) -> Iterator[Change]:
    total = sum(map(len, entities.values()))
    for done, change in enumerate(changes):
        if not done % 1000:
            progress(f"Merging {file.key}", done, total)
        yield change


def _count(file: File, contents: Contents, changes: Iterator[Change]) -> Outcome:
    counts: Counter[str] = Counter()
    effects: Counter[str] = Counter()
    for change in changes:
        if change.effect == "unchanged":
            continue
        if change.id in contents.entities[change.table]:
            counts[change.effect] += 1
        else:
            effects[f"others_{change.effect}"] += 1
        if file.kind == "snapshot" and change.effect == "updated":
            values, items = dropped(change.before or {}, change.after or {})
            effects.update(attributes_dropped=values, items_dropped=items)
    # An entity counts once, by the file's net effect on it. Its further records are unchanged.
    counts.update(unchanged=contents.records - counts.total(), rejected=contents.rejected)
    if file.kind == "snapshot":
        effects.update(attributes_dropped=0, items_dropped=0)
    if contents.skipped:
        effects["skipped"] = contents.skipped
    return Outcome(file.key, "loaded", counts, effects)


def _changed(outcome: Outcome) -> int:
    return sum(
        outcome.counts[effect] + outcome.effects[f"others_{effect}"]
        for effect in ("inserted", "updated", "deleted")
    )


def _complete(db: Database, file: File, outcome: Outcome, **notes: str) -> Outcome:
    metadata = {**outcome.effects, **notes}
    event_id = ledger.add_event(db, "file_complete", file, counts=outcome.counts, metadata=metadata)
    ledger.set_outcome_event(db, file.id, event_id)
    return outcome


def _record_error(db: Database, file: File, status: str, error: str) -> None:
    with db.transaction():
        event_id = ledger.add_event(
            db, "file_error", file, error=error, metadata={"is_transient": status == "waiting"}
        )
        ledger.mark_error(db, file.id, status, error, event_id)
        # A version that arrives after its correction is withdrawn from the start.
        ledger.settle_withdrawals(db, file)
