"""An export in a local folder, where changed bytes make a new version."""

import hashlib
import logging
import os
from datetime import UTC, datetime
from pathlib import Path

from pimbridge import storage
from pimbridge.accumulator import ledger
from pimbridge.accumulator.ledger import File, KnownVersion
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.inriver import names
from pimbridge.inriver.names import Version
from pimbridge.jsonb import dumps
from pimbridge.queries import query

log = logging.getLogger(__name__)


@query
def relocate_files(db: Database, location: str, files: str) -> None: ...


def etag(status: os.stat_result) -> str:
    """A tag that every write changes, so that a file with an equal tag need not be read."""
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"


def keys(root: str) -> list[str]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"Cannot list {error.filename}: {error.strerror}.")

    found = []
    for folder, folders, files in os.walk(root, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            key = f"{folder}/{name}"[len(root) :].lstrip("/")
            if names.is_export_file(key) and key.isprintable() and Path(folder, name).is_file():
                found.append(key)
            else:
                log.info("Skipped %r: not a .jsonl, .ndjson or .json file in a unit's folder.", key)
    return sorted(found)


def discover(db: Database, root: str, listed: list[str]) -> None:
    """Put each new or changed file in the ledger, and note where the unchanged ones now are."""
    with db.lock("load"):
        known = ledger.known_versions(db, listed)
        new, moved = [], []
        for key in listed:
            path = Path(f"{root}/{key}")
            status = path.stat()
            tag, modified = etag(status), datetime.fromtimestamp(status.st_mtime, UTC)
            last = known[key][-1] if known[key] else None
            if last and (last.etag, last.location) == (tag, root):
                continue
            # Without a stamp, only its bytes identify a file, and the load may die before it has
            # read them. A new stamped file is not read twice.
            digest = sha256(path) if last or not names.parse(key).name_stamp else None
            if last and _is_same(last, status.st_size, digest):
                moved.append({"id": last.id, "etag": tag, "rewritten_at": modified})
            else:
                number = str(len(known[key]) + 1)
                new.append(Version(key, number, tag, status.st_size, modified, digest))
        relocate_files(db, root, dumps(moved))
        ledger.register(db, root, new)


def _is_same(known: KnownVersion, size: int, digest: str | None) -> bool:
    """A version that was never read is known only by its size."""
    return known.sha256 == digest if known.sha256 else known.size == size


def holds(file: File) -> bool:
    """Whether this version is still the one in the folder."""
    path = Path(file.location, file.key)
    return path.is_file() and (etag(path.stat()) == file.etag or _has_hash(path, file))


def _has_hash(path: Path, file: File) -> bool:
    return file.sha256 is not None and sha256(path) == file.sha256


def remember_bytes(db: Database, file: File) -> None:
    """Hash a file that has not loaded, so that a copy of it is not taken for a new version."""
    if file.sha256 or storage.is_s3(file.location) or not holds(file):
        return
    if digest := sha256(Path(file.location, file.key)):
        ledger.set_sha256(db, file.id, digest)


def sha256(path: Path) -> str | None:
    """None for a file that cannot be read. Its load reports why, and other files go on."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
