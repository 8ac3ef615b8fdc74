"""Record what a run wrote, so that Gold can show that run after the catalog has moved on.

A recording stores only the rows that differ from the recording before it.
"""

import hashlib
import logging
import time
from collections.abc import Iterable, Iterator
from tempfile import TemporaryDirectory

from pimbridge import jsonb
from pimbridge.accumulator import timeline
from pimbridge.batches import Progress, batched, quietly
from pimbridge.database import Database
from pimbridge.errors import ConfigError
from pimbridge.heiler.sources import Rows
from pimbridge.inriver.names import NODES
from pimbridge.jsonb import Json
from pimbridge.queries import query
from pimbridge.runs.catalog import Catalog, last_changes
from pimbridge.runs.feed import write_feed
from pimbridge.warehouse import attribute_file
from pimbridge.warehouse.gold_rows import GoldRow, GoldRows

log = logging.getLogger(__name__)

Fingerprints = Iterable[tuple[str, bytes]]  # by product

_BATCH_ITEMS = 200
_SECONDS_IN_A_RUN = 120  # the longest that recording may keep a feed waiting


@query
def try_to_start_recording(db: Database, is_for_a_run: bool) -> int | None: ...


@query
def list_recorded_fingerprints(db: Database) -> list[tuple[str, str]]: ...


@query
def replace_fingerprints(db: Database, product_ids: list[str], fingerprints: str) -> None: ...


@query
def list_recorded_digests(db: Database, product_ids: list[str]) -> list[tuple[str, str, str]]:
    """The kind, key and digest of these products' items, and of every row that is not an item."""


@query
def end_recorded_rows(db: Database, recording: int, kinds: list[str], keys: list[str]) -> None: ...


@query
def add_recorded_rows(db: Database, recording: int, rows: str) -> None: ...


@query
def get_run_to_record(db: Database, again: bool) -> tuple[str, Json] | None: ...


@query
def note_rendering(db: Database, run_id: str, recording: int | None) -> None: ...


@query
def set_next_run(db: Database) -> None: ...


@query
def forget_expired_recordings(db: Database) -> None: ...


def record_run(catalog: Catalog, fingerprints: Fingerprints, other_rows: dict[str, Rows]) -> None:
    """Record the run that is being written. If this fails, the run's snapshot is unharmed."""
    catalog.db.script("SAVEPOINT recording")
    try:
        _record(catalog, fingerprints, other_rows, quietly, is_for_a_run=True)
    finally:
        catalog.db.script("ROLLBACK TO SAVEPOINT recording")


def _record(
    catalog: Catalog,
    fingerprints: Fingerprints,
    other_rows: dict[str, Rows],
    progress: Progress,
    *,
    is_for_a_run: bool,
) -> int | None:
    """The new recording, or None while another is under way."""
    deadline = time.monotonic() + _SECONDS_IN_A_RUN
    # The catalog's own connection is in a read-only snapshot.
    with catalog.db.another() as db, db.transaction():
        if (recording := try_to_start_recording(db, is_for_a_run)) is None:
            return None
        known, changed = dict(list_recorded_fingerprints(db)), {}
        for product_id, fingerprint in fingerprints:
            if known.pop(product_id, None) != fingerprint.hex():
                changed[product_id] = fingerprint.hex()
        product_ids = [*changed, *known]  # those that are left in `known` have gone
        recorded = {
            (kind, key): digest for kind, key, digest in list_recorded_digests(db, product_ids)
        }
        for rows in _batches(catalog, list(changed), other_rows, progress):
            if is_for_a_run and time.monotonic() > deadline:
                raise TimeoutError(f"Recording {len(changed):,} products takes too long.")
            for row in rows:
                row.digest = hashlib.sha256(jsonb.encode(row)).hexdigest()[:32]
            if new := [row for row in rows if recorded.pop((row.kind, row.key), "") != row.digest]:
                _set_lineage(catalog.db, new)
                _end(db, recording, [(row.kind, row.key) for row in new])
                add_recorded_rows(db, recording, jsonb.dumps(new))
        _end(db, recording, list(recorded))  # what is left has gone
        replace_fingerprints(db, product_ids, jsonb.dumps(changed))
    return recording


def _batches(
    catalog: Catalog, product_ids: list[str], other_rows: dict[str, Rows], progress: Progress
) -> Iterator[list[GoldRow]]:
    gold, done = GoldRows(catalog.writer), 0
    yield gold.others(other_rows)
    for products in batched(
        catalog.products(product_ids), _BATCH_ITEMS, lambda p: len(p.items) or 1
    ):
        progress("Recording items", done := done + len(products), len(product_ids))
        yield gold.items([item for product in products for item in product.items])


def _end(db: Database, recording: int, keys: list[tuple[str, str]]) -> None:
    end_recorded_rows(db, recording, [kind for kind, _ in keys], [key for _, key in keys])


def _set_lineage(db: Database, rows: list[GoldRow]) -> None:
    """Name the file that last changed each row's entity. An item's product counts too."""
    files: dict[tuple[str, str], int] = {}
    if product_ids := sorted({row.product_id for row in rows if row.product_id}):
        changes = last_changes(db, product_ids)
        for row in rows:
            files["item", row.entity_id] = changes[row.product_id or ""][row.entity_id].file_id
    else:
        node_ids = [row.entity_id for row in rows if row.kind == "category"]
        for node_id, states in timeline.states(db, NODES, node_ids).items():
            files["category", node_id] = states[-1].file_id
        definitions = attribute_file.latest_states(db)
        files |= {("attribute", id_): state.file_id for id_, state in definitions.items()}
        files |= {
            ("structure", id_): f for id_, f in attribute_file.field_set_files(definitions).items()
        }
    for row in rows:
        row.file_id = files.get((row.kind, row.entity_id))


def choose_next_run(db: Database, full_refresh: bool, progress: Progress) -> None:
    """Aim Gold at the last publication. Without a recording of that, Gold stays as it is."""
    if run := get_run_to_record(db, again=full_refresh):
        try:
            _record_in_place_of(db, *run, progress)
        except ConfigError:
            log.warning("Gold stays as it is, since the configuration is broken.")
    set_next_run(db)


def _record_in_place_of(db: Database, run_id: str, manifest: Json, progress: Progress) -> None:
    """Today's catalog stands for a run if it gives the same files.

    It is recorded either way, which leaves the next run only its changes to record.
    """
    recordings: list[int | None] = []

    def record(catalog: Catalog, fingerprints: Fingerprints, rows: dict[str, Rows]) -> None:
        recordings.append(_record(catalog, fingerprints, rows, progress, is_for_a_run=False))

    with TemporaryDirectory(prefix="pimbridge-") as folder, db.snapshot():
        feed = write_feed(db, folder, None, progress, record)
    if (recording := recordings[0]) is not None:
        written = {name: file.sha256 for name, file in feed.files.items()}
        is_same = written == {name: file["sha256"] for name, file in manifest["files"].items()}
        note_rendering(db, run_id, recording if is_same else None)
