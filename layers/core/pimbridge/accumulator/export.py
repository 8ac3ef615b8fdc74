"""Load all that is new in a local folder or under an s3:// prefix."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from pimbridge import storage, units
from pimbridge.accumulator import bucket, catalog, folder, ledger
from pimbridge.accumulator.load import Outcome, load_all
from pimbridge.batches import Progress, quietly
from pimbridge.database import Database
from pimbridge.errors import UsageError, suggest
from pimbridge.inriver import names

log = logging.getLogger(__name__)


class Export:
    """The files of an export, by the unit that they belong to."""

    def __init__(self, root: str) -> None:
        self.versions: dict[str, list[names.Version]] = {}
        if storage.is_s3(root):
            self.root = root.rstrip("/")
            bucket.require_versioning(self.root)
            self.versions = {found[0].key: found for found in bucket.versions(self.root, "")}
            keys = list(self.versions)
        elif Path(root).is_dir():
            self.root = str(Path(root).resolve())
            keys = folder.keys(self.root)
        else:
            raise UsageError(f"{root} is not a folder. Name the one that holds the units' folders.")

        by_folder = defaultdict(list)
        for key in keys:
            by_folder[names.folder_of(key)].append(key)
        self.keys: dict[str, list[str]] = defaultdict(list)
        for name, listed in by_folder.items():
            if unit := _unit_of(name, listed, root):
                self.keys[unit] += listed
        if not self.keys:
            raise UsageError(
                f"{root} has no .jsonl, .ndjson or .json file in a unit's folder, such as GEM."
            )
        self.units = sorted(self.keys.keys() - {units.SHARED})

    def units_to_load(self, existing: list[str], only: str | None) -> list[str]:
        """The export's units and, if it has a shared file, the database's other units too."""
        found = set(self.units).union(existing if self.keys[units.SHARED] else ()) - {units.ALL}
        if only is None and not found:
            raise UsageError(
                f"{self.root} has only shared files. Add a unit's folder, such as GEM."
            )
        if only is None:
            return sorted(found)
        if (unit := units.code_for(only, units.configured())) not in found:
            raise UsageError(f"{self.root} has nothing for {only}. {suggest(unit, sorted(found))}")
        return [unit]

    def load(self, db: Database, progress: Progress = quietly) -> Iterator[Outcome]:
        """Load for the unit that `db` uses. A failed file that is still there is tried again."""
        keys = self.keys[units.SHARED] + self.keys[db.unit]
        if storage.is_s3(self.root):
            ledger.register(db, self.root, [v for key in keys for v in self.versions[key]])
        else:
            folder.discover(db, self.root, keys)
        catalog.adopt_settings(db)
        return load_all(db, ledger.to_load_by_command(db, keys), progress)


def _unit_of(name: str, keys: list[str], root: str) -> str | None:
    """The unit of a top folder. This refuses a root that is one level too high or too low."""
    configured = units.configured()
    if unit := units.SHARED if name.lower() == units.SHARED else units.owner(name, configured):
        return unit
    if name.lower() in ("product", "channel"):
        raise UsageError(f"{root} is one unit's folder. Name the folder above it.")
    inner = {key.split("/")[1].lower() for key in keys}
    if any(folder == units.SHARED or units.owner(folder, configured) for folder in inner):
        raise UsageError(
            f"The units' folders are in {root.rstrip('/')}/{name}. Name that, or move it away."
        )
    if name.lower() == units.ALL:
        raise UsageError(
            f"The folder {name} cannot be a unit, since all is built from the others. Rename it."
        )
    try:
        return units.code_for(name, configured)
    except UsageError as error:
        log.warning("Skipped the folder: %s", error)
        return None
