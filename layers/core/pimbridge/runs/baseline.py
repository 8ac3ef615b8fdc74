"""What a run is checked against: whatever Blower's folder holds now."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from pimbridge import jsonb, storage
from pimbridge.compare import folders
from pimbridge.compare.folders import Folder
from pimbridge.config.layout import MANIFEST
from pimbridge.database import Database
from pimbridge.errors import FileError
from pimbridge.queries import query
from pimbridge.runs import records
from pimbridge.runs.records import Run


class Baseline(NamedTuple):
    description: str
    folder: Folder | None  # None if there is nothing to check against
    run: Run | None  # the run that wrote those files, if it was one of this database
    last_accepted: Run | None  # the last run that passed or was approved, whatever the folder holds
    state: str  # of Blower's folder
    is_in_use: bool  # Blower's folder has files, or has had a publication
    altered: Folder | None = None  # Blower's folder, if it has been changed since `run` wrote it


@query
def get_accepted_run(db: Database, blower_folder: str) -> Run | None: ...


@query
def get_run_approved_in_shadow(db: Database, blower_folder: str) -> Run | None:
    """The last one, unless there has been a publication since."""


def state_of(versions: dict[str, str], names: Iterable[str]) -> str:
    """Changes when a file of the feed is written or deleted. `versions` is from storage."""
    return hashlib.sha256(jsonb.encode(_feed_files(versions, [MANIFEST, *names]))).hexdigest()


def _feed_files(versions: dict[str, str], names: Iterable[str]) -> dict[str, str]:
    wanted = set(map(str.lower, names))
    return {n: v for n, v in versions.items() if n.lower() in wanted or is_plainly_csv(n)}


def is_plainly_csv(name: str) -> bool:
    """As against a .txt file, which may be a note."""
    return name.lower().endswith(".csv") and folders.is_csv(name)


def find(db: Database, blower_folder: str, names: list[str]) -> Baseline:
    """`names` are the files of the run that is to be checked."""
    versions, accepted = storage.versions(blower_folder), get_accepted_run(db, blower_folder)
    published = records.get_published_run(db, blower_folder)
    state, has_files = state_of(versions, names), bool(_feed_files(versions, names))

    def of_run(run: Run, uri: str, which: str) -> Baseline:
        folder = folders.of_run(uri, run.id, run.manifest.files)
        description = f"It was checked against run {run.id}, {which}."
        return Baseline(description, folder, run, accepted, state, has_files or bool(published))

    approved = get_run_approved_in_shadow(db, blower_folder)
    if approved and (has_files or published):
        is_unchanged = approved.checked_state == state_of(versions, approved.manifest.files)
        if is_unchanged or not has_files:
            return of_run(approved, approved.folder, "which was approved in shadow")
    if published and published.published_state == state_of(versions, published.manifest.files):
        return of_run(published, blower_folder, "which Blower's folder holds")
    if not has_files:
        if published and not published.is_expired:  # the shops still show it
            return of_run(published, published.folder, "the last published in this folder")
        if accepted:
            return of_run(accepted, accepted.folder, "the last that was accepted")
        description = "Blower's folder is empty, and there is no earlier run to check against."
        return Baseline(description, None, None, None, state, False)

    try:
        folder = folders.read(blower_folder)
    except (FileError, PermissionError):  # another system's manifest says nothing to us
        folder = Folder(blower_folder, list(versions), {}, frozenset())
    hashes = {name: entry.sha256 for name, entry in folder.entries.items()}
    found = records.get_run(db, folder.run_id) if folder.run_id else None
    if found and found.manifest and hashes.items() <= found.manifest.hashes().items():
        run = records.written(found)
        if not (changed := sorted(run.manifest.files.keys() - folder.intact)):
            return of_run(run, blower_folder, "which Blower's folder holds")
        if not run.is_expired:
            which = (
                f"and against Blower's folder, where this has changed since: {', '.join(changed)}"
            )
            return of_run(run, run.folder, which)._replace(altered=folder)
    description = f"It was checked against {blower_folder}, which no run of this database left so."
    return Baseline(description, folder, None, accepted, state, True)
