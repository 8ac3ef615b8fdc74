"""Copies of a file: versions with its name and its bytes, wherever they lie in the unit.

An exclusion holds for all copies, so that moving or renaming a folder cannot undo it.
"""

import hashlib
import logging
from contextlib import suppress

from pimbridge import storage
from pimbridge.accumulator import bucket, folder, ledger
from pimbridge.accumulator.ledger import File
from pimbridge.database import Database
from pimbridge.queries import query

log = logging.getLogger(__name__)


@query
def list_copies(db: Database, ids: list[int]) -> list[int]:
    """These versions, and all their copies."""


@query
def list_unhashed_lookalikes(db: Database, ids: list[int]) -> list[int]:
    """The versions without a SHA-256 that have the name and size of one of these."""


@query
def list_excluded_lookalikes(db: Database, id: int) -> list[int]:
    """The other versions of this name and size that are excluded, wholly or in part."""


@query
def copy_exclusions(db: Database, ids: list[int]) -> list[int]:
    """Give these versions the exclusions of their copies, and list those that gained any."""


def find(db: Database, file_ids: list[int]) -> list[int]:
    """These versions and all their copies, reading any whose bytes are not known yet."""
    _hash_readable(db, list_unhashed_lookalikes(db, file_ids))
    return list_copies(db, file_ids)


def inherit_exclusions(db: Database, file: File) -> None:
    """Before a version loads for the first time, exclude what is excluded from its copies."""
    if file.status == "loaded" or not (lookalikes := list_excluded_lookalikes(db, file.id)):
        return
    _hash_readable(db, lookalikes)
    _hash(db, file)  # an error here stops the load, since the file may be an excluded one
    with db.transaction():
        if copy_exclusions(db, [file.id]):
            ledger.add_event(db, "exclude", file, metadata={"is_copy": True})
            log.warning("%s is a copy of a file with an exclusion, which holds for it.", file.key)


def _hash_readable(db: Database, file_ids: list[int]) -> None:
    for file_id in file_ids:
        with suppress(OSError):  # a file that cannot be read can still be excluded
            _hash(db, ledger.get_file(db, file_id))


def _hash(db: Database, file: File) -> None:
    if file.sha256 or not storage.is_s3(file.location):
        folder.remember_bytes(db, file)
        return
    if not bucket.holds(file.location, file.key, file.version):
        return
    digest = hashlib.sha256()
    with storage.reader(f"{file.location}/{file.key}", file.version) as source:
        while chunk := source.read(1 << 20):
            digest.update(chunk)
    ledger.set_sha256(db, file.id, digest.hexdigest())
