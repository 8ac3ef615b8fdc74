"""The loader's two jobs: a delivery from the queue, and a sweep."""

import time
from contextlib import nullcontext

from pimbridge.accumulator import bucket, catalog, ledger, sweep
from pimbridge.accumulator.load import Outcome, load, load_all
from pimbridge.aws import alerts, queues, rds
from pimbridge.aws.deployment import setting
from pimbridge.aws.queues import Delivery
from pimbridge.aws.telemetry import count, logger
from pimbridge.database import Database
from pimbridge.errors import ConfigError, FileError
from pimbridge.inriver import names

_REPLAY_SECONDS = 30  # kept short, since the unit's other files wait behind a delivery


def deliver(delivery: Delivery) -> None:
    """Load one file from the queue. Raises FileError if it cannot be read."""
    with rds.connect() as db:
        outcome = load(db.use(delivery.unit), _file_id(db, delivery))
        may_need_alert = outcome.error or outcome.counts["rejected"] or outcome.effects["corrected"]
        with alerts.afterwards(db) if may_need_alert else nullcontext():
            _report(db, outcome)
        if outcome.result == "failed":
            raise FileError(f"{outcome.key}: {outcome.error}")
        marked = ledger.to_replay(db)
        for replayed in load_all(db, marked, deadline=time.monotonic() + _REPLAY_SECONDS):
            _report(db, replayed)


def _file_id(db: Database, delivery: Delivery) -> int:
    """Register the file with its other versions and parts, of which an event says nothing."""
    root, key, version = setting("LANDING"), delivery.key, delivery.version
    while (file_id := ledger.find_version(db, key, version)) is None:
        listed = [v for of_key in bucket.versions(root, names.parts_prefix(key)) for v in of_key]
        if not any((v.key, v.version) == (key, version) for v in listed):
            # It was deleted before we could read it. Registered, it fails where people will see it.
            listed.append(names.Version(key, version, "", 0, delivery.time))
        ledger.register(db, root, listed)
    return file_id


def run_sweep(unit: str, deadline: float) -> None:
    """Load whatever the queue has missed, and send the alerts that are due."""
    root = setting("LANDING")
    with rds.connect() as db, alerts.afterwards(db.use(unit)):
        folders = [name for name in bucket.folders(root) if unit in queues.units_for(name)]
        sweep.discover(db, root, folders, deadline)
        try:
            catalog.adopt_settings(db)
        except ConfigError:
            logger.warning("Loading goes on under the earlier settings", exc_info=True)
        for outcome in load_all(db, ledger.to_load(db), deadline=deadline):
            _report(db, outcome)


def _report(db: Database, outcome: Outcome) -> None:
    details = {"file": outcome.key, "error": outcome.error, **outcome.counts}
    logger.info(f"File {outcome.result}", extra=details)
    count(
        db.unit,
        FilesLoaded=int(outcome.result == "loaded"),
        FileErrors=int(outcome.result == "failed"),
        RecordsLoaded=outcome.counts.total() - outcome.counts["rejected"],
        RecordsQuarantined=outcome.counts["rejected"],
    )
