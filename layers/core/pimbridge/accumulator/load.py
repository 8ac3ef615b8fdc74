"""Load one file, all of it or none."""

import logging
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

import psycopg2

from pimbridge.accumulator import catalog, copies, folder, history, ledger, reading
from pimbridge.accumulator.ledger import File
from pimbridge.accumulator.reading import Contents
from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.inriver.changes import dropped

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
    """Start no file after the deadline, a time.monotonic(). The rest wait in the ledger."""
    for file_id in file_ids:
        if deadline is not None and time.monotonic() > deadline:
            return
        try:
            yield load(db, file_id, progress)
        except (psycopg2.OperationalError, psycopg2.InterfaceError):
            raise  # without the database, no other file would fare better
        except Exception as error:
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
            db.run("start_attempt", id=file.id)
            ledger.add_event(db, "file_start", file, metadata={"is_replay": file.is_marked})
        try:
            copies.inherit_exclusions(db, file)
            return _load(db, ledger.get(db, file_id), progress)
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
    before = history.no_entities()
    if file.status == "loaded":
        history.add_entities(db, before, "list_file_entities", [file.id])
    try:
        with db.transaction():
            db.run("forget_file", id=file.id)
            return _merge(db, file, reading.read(db, file, progress), before, progress)
    except FileError as error:
        if file.status != "loaded":
            raise
        warning = f"merged again from its stored records, because {error}"
    log.warning("%s: %s", file.key, warning)
    with db.transaction():
        stored = Contents(
            file.sha256, file.record_count - file.rejected_count, file.rejected_count, before
        )
        return _merge(db, file, stored, before, progress, warning=warning)


def _merge(
    db: Database,
    file: File,
    contents: Contents,
    before: history.Entities,
    progress: Progress,
    **notes: str,
) -> Outcome:
    total = contents.records + contents.rejected
    db.run(
        "mark_loaded", id=file.id, sha256=contents.sha256, records=total, rejected=contents.rejected
    )
    withdrawn = ledger.settle_withdrawals(db, file)
    others = history.affected_by(db, list(withdrawn))
    history.add_entities(db, others, "list_entities_listed_before", [file.id])
    entities = {
        table: ids | before[table] | others[table] for table, ids in contents.entities.items()
    }

    counts: Counter[str] = Counter()
    effects: Counter[str] = Counter()
    size = sum(map(len, entities.values()))
    for done, change in enumerate(catalog.rebuild(db, entities, afresh=file.status == "loaded")):
        if not done % 1000:
            progress(f"Merging {file.key}", done, size)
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
    changed = counts.total() + sum(n for name, n in effects.items() if name.startswith("others"))
    counts.update(unchanged=contents.records - counts.total(), rejected=contents.rejected)
    if file.kind == "snapshot":
        effects.update(attributes_dropped=0, items_dropped=0)
    if changed and file.status != "loaded" and db.value("is_correction", id=file.id):
        effects["corrected"] = changed

    event_id = ledger.add_event(
        db, "file_complete", file, counts=counts, metadata={**effects, **notes}
    )
    db.run("set_outcome_event", id=file.id, event_id=event_id)
    return Outcome(file.key, "loaded", counts, effects)


def _record_error(db: Database, file: File, status: str, error: str) -> None:
    with db.transaction():
        event_id = ledger.add_event(
            db, "file_error", file, error=error, metadata={"is_transient": status == "waiting"}
        )
        db.run("mark_error", id=file.id, status=status, error=error, event_id=event_id)
        # A version that arrives after its correction is withdrawn from the start.
        ledger.settle_withdrawals(db, file)
