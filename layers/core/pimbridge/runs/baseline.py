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
    blower_has_files: bool


@query
def get_accepted_run(db: Database, blower_folder: str) -> Run | None: ...


@query
def get_run_approved_in_shadow(db: Database, blower_folder: str) -> Run | None:
    """The last one, unless there has been a publication since."""


def state_of(versions: dict[str, str], names: Iterable[str]) -> str:
    """Changes when a file of the feed is written or deleted. `versions` is from storage."""
    wanted = {MANIFEST, *map(str.lower, names)}
    feed = {n: v for n, v in versions.items() if n.lower() in wanted or _is_csv(n)}
    return hashlib.sha256(jsonb.encode(feed)).hexdigest()


def _is_csv(name: str) -> bool:
    return name.lower().endswith(".csv") and folders.is_csv(name)


def find(db: Database, blower_folder: str, names: list[str]) -> Baseline:
    """`names` are the files of the run that is to be checked."""
    versions, accepted = storage.versions(blower_folder), get_accepted_run(db, blower_folder)
    state, lowered = state_of(versions, names), set(map(str.lower, names))
    has_files = any(name.lower() in lowered or _is_csv(name) for name in versions)

    def of_run(run: Run, uri: str, which: str) -> Baseline:
        folder = folders.of_run(uri, run.id, run.manifest.files)
        description = f"It was checked against run {run.id}, {which}."
        return Baseline(description, folder, run, accepted, state, has_files)

    approved = get_run_approved_in_shadow(db, blower_folder)
    if (
        has_files
        and approved
        and approved.checked_state == state_of(versions, approved.manifest.files)
    ):
        return of_run(approved, approved.folder, "which was approved in place of Blower's files")
    published = records.get_published_run(db, blower_folder)
    if published and published.published_state == state_of(versions, published.manifest.files):
        return of_run(published, blower_folder, "which Blower's folder holds")
    if not has_files and accepted:
        return of_run(accepted, accepted.folder, "the last accepted, as Blower's folder is empty")
    if not has_files:
        description = "Blower's folder is empty, and there is no earlier run to check against."
        return Baseline(description, None, None, None, state, False)

    try:
        folder = folders.read(blower_folder)
    except (FileError, PermissionError):  # another system's manifest says nothing to us
        folder = Folder(blower_folder, list(versions), {}, frozenset())
    hashes = {name: entry.sha256 for name, entry in folder.entries.items()}
    run = records.get_run(db, folder.run_id) if folder.run_id else None
    if run and run.manifest and run.manifest.hashes() == hashes:
        return of_run(records.written(run), blower_folder, "which Blower's folder holds")
    description = (
        f"It was checked against {blower_folder}, whose files this database did not write."
    )
    return Baseline(description, folder, None, accepted, state, True)
