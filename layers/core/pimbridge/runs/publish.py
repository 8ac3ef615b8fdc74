"""Put a run's files where Blower reads them, and tell Blower. The caller holds the unit's lock."""

from collections.abc import Callable
from typing import NamedTuple

from pimbridge import storage
from pimbridge.config.layout import MANIFEST
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.jsonb import Json

RUNS = "_runs"  # no unit's code starts like this


class Destination(NamedTuple):
    """Where one unit's files go."""

    output: str  # runs are kept under it
    blower_folder: str
    is_live_by_default: bool
    trigger: Callable[[str, str], None] | None = None  # given a run's id and folder


def is_live(db: Database, destination: Destination) -> bool:
    chosen: bool | None = db.dicts("get_state")[0]["is_live"]
    return destination.is_live_by_default if chosen is None else chosen


def finish(db: Database, destination: Destination, *, even_in_shadow: bool = False) -> None:
    """Complete the publication that is under way, if any. Every step can safely be repeated."""
    for run in db.dicts("get_publishing_run"):
        if not _is_whole(run):  # it can never be finished, and must not block every later run
            db.run("abandon_publication", id=run["id"])
            continue
        files, target = run["manifest"]["files"], run["blower_folder"]
        try:
            _put(db, run, target)
        except Exception:
            if target == destination.blower_folder:
                raise
            _put(
                db, run, target := destination.blower_folder
            )  # a wrong folder has been mended since
        # A mixed folder is always mended, but a unit that was paused meanwhile stays paused.
        is_wanted = even_in_shadow or is_live(db, destination)
        trigger = destination.trigger if is_wanted and not _was_just_triggered(db, files) else None
        if trigger:
            trigger(run["id"], run["folder"])
        db.run("mark_published", id=run["id"], blower_folder=target, is_triggered=bool(trigger))


def _is_whole(run: Json) -> bool:
    return {MANIFEST, *run["manifest"]["files"]} <= set(storage.names(run["folder"]))


def _put(db: Database, run: Json, target: str) -> None:
    files = run["manifest"]["files"]
    renamed = set(db.column("list_published_names", folder=target)) - files.keys()
    for name in (*files, *sorted(renamed), MANIFEST):
        # The lock dies with the connection, and a newer run may then be publishing.
        db.run("check_connection")
        if name in renamed:
            storage.delete(f"{target}/{name}")
        else:
            storage.copy(f"{run['folder']}/{name}", f"{target}/{name}")


def _was_just_triggered(db: Database, files: Json) -> bool:
    """Only the latest trigger counts: after sets A and B, Blower must be told of A again."""
    return bool(db.value("get_just_triggered_files") == files)


def republish(db: Database, destination: Destination, run_id: str) -> None:
    """Put an earlier run back, and return the unit to shadow so that tonight's does not undo it."""
    with db.lock("generate"):
        finish(db, destination)
        with db.transaction():
            if not db.value("publish_again", id=run_id, blower_folder=destination.blower_folder):
                kept = ", ".join(db.column("list_republishable_runs")) or "none"
                raise UsageError(
                    f"{run_id} is not a published run that is still kept. The latest: {kept}."
                )
            if not _is_whole(db.dicts("get_run", id=run_id)[0]):
                raise UsageError(f"Files of {run_id} have been deleted. Choose another run.")
            db.run("set_live", is_live=False)
        finish(db, destination, even_in_shadow=True)
