"""One run of the generator: write, check, and publish or hold."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
import psycopg2

from pimbridge import jsonb, storage
from pimbridge.batches import Progress, quietly
from pimbridge.config.layout import MANIFEST, REPORT
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.jsonb import Json
from pimbridge.runs import checks, publish
from pimbridge.runs.feed import write_feed
from pimbridge.runs.publish import RUNS, Destination
from pimbridge.runs.review import LISTED, Review


def new_id() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H%M%S.%fZ")


def generate(
    db: Database,
    destination: Destination,
    run_id: str,
    *,
    force: bool = False,
    dry_run: bool = False,
    progress: Progress = quietly,
) -> Json:
    """The run's summary. Given the id of a run that has finished, this only reports it."""
    with db.lock("generate"):
        publish.finish(db, destination)
        run_id = _checked(run_id)
        folder = f"{destination.output}/{RUNS}/{db.unit}/{run_id}"
        if db.value("start_run", id=run_id, folder=folder):
            try:
                _run(db, destination, run_id, folder, force, dry_run, progress)
                publish.finish(db, destination)
            except Exception as error:
                with suppress(psycopg2.Error):
                    db.run("fail_run", id=run_id, error=str(error) or repr(error))
                raise
            _expire(db)
        return summary(db, run_id)


def _checked(run_id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.:-]{0,63}", run_id, re.ASCII):
        raise UsageError(f"{run_id!r} is no run id. Use up to 64 letters, digits, dots and dashes.")
    return run_id.replace(":", "")


def _run(
    db: Database,
    destination: Destination,
    run_id: str,
    folder: str,
    force: bool,
    dry_run: bool,
    progress: Progress,
) -> None:
    with db.snapshot():
        feed = write_feed(db, folder, db.value("get_last_run_folder"), progress)
        holds = checks.before_comparing(db, destination, feed)
        (sources,) = db.dicts("describe_sources", most=LISTED)
    review, is_shadow = Review(db, feed, holds), not publish.is_live(db, destination)
    outcome = (
        "held" if review.is_held(force) else "dry_run" if dry_run or is_shadow else "published"
    )
    manifest = review.manifest(run_id, outcome, is_shadow, sources)
    text = jsonb.encode(manifest)
    storage.write(f"{folder}/{REPORT}", review.report(manifest))
    storage.write(f"{folder}/{MANIFEST}", msgspec.json.format(text) + b"\n")
    db.run(
        "finish_run",
        id=run_id,
        status="publishing" if outcome == "published" else outcome,
        manifest=text.decode(),
        roster=review.items.pack(),
        blower_folder=destination.blower_folder,
    )


def _expire(db: Database) -> None:
    for run_id, folder in db.rows("list_runs_to_expire"):
        storage.delete_folder(folder)
        db.run("expire_run", id=run_id)


def summary(db: Database, run_id: str) -> Json:
    (run,) = db.dicts("get_run", id=run_id)
    manifest = run["manifest"]
    return {
        "business_unit": db.unit,
        "run_id": run_id,
        "status": run["status"],
        "is_shadow": manifest["is_shadow"],
        "holds": manifest["holds"],
        "run_folder": run["folder"],
        "report": f"{run['folder']}/{REPORT}",
        "published_to": run["blower_folder"] if run["status"] == "published" else None,
        "is_blower_triggered": run["triggered_at"] is not None,
        "rows": {name: file["rows"] for name, file in sorted(manifest["files"].items())},
        "items": manifest["items"],
        "item_numbers_changed": manifest["item_numbers_changed"],
        "findings": manifest["findings"],
        "files_not_loaded": manifest["files_not_loaded_count"],
    }
