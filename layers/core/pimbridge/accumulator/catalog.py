"""Update the catalog's rows from their history.

Whatever happened (a file, a late file, a correction, an exclusion), the work is the same: list
the entities concerned, and merge each one's records again in export order.
"""

import hashlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator import history, ledger
from pimbridge.accumulator.history import UNLISTED, Entities, Step
from pimbridge.accumulator.ledger import File
from pimbridge.batches import ahead, batched, rare_collections
from pimbridge.config import settings
from pimbridge.database import Database
from pimbridge.inriver.merge import Entity, merge
from pimbridge.inriver.names import TABLES
from pimbridge.jsonb import Json
from pimbridge.queries import query

_BATCH_IDS = 2000
_BATCH_BYTES = 1 << 20


_Base = Literal["nothing", "live", "deleted"]


class Change(NamedTuple):
    table: str
    id: str
    effect: str  # inserted, updated, deleted or unchanged
    before: Json | None = None  # both are given when an entity's data changed
    after: Json | None = None


class _Stored(NamedTuple):
    id: str
    digest: str  # names the sequence of records that gave the data
    deleted: bool
    file_id: int
    size: int
    precedes_new_file: bool | None  # it is live, and all its records come before the new file


class _Plan(NamedTuple):
    id: str
    stored: _Stored | None
    steps: list[Step]  # those still to be merged
    base: _Base  # the stored data that they are merged into
    digest: str
    deleted: bool
    file_id: int

    @property
    def is_copy(self) -> bool:
        """The data is simply the one record."""
        return self.base == "nothing" and len(self.steps) == 1 and self.steps[0].is_whole

    @property
    def needs_reading(self) -> bool:
        return bool(self.steps) and not (self.is_copy and self.stored is None)


class _Batch(NamedTuple):
    changes: list[Change]
    with_data: list[Json]
    without_data: list[Json]
    removed: list[str]


@query
def list_ids(db: Database, table: str) -> list[str]: ...


@query
def list_stored(
    db: Database, table: str, ids: list[str], new_file: int | None
) -> list[_Stored]: ...


@query
def get_stored_data(db: Database, table: str, ids: list[str]) -> list[tuple[str, Json]]: ...


@query
def list_replayed_later(db: Database, table: str, ids: list[str], file_id: int) -> list[str]: ...


@query
def write_entities(db: Database, table: str, entities: str) -> None: ...


@query
def update_entities_but_data(db: Database, table: str, entities: str) -> None: ...


@query
def remove_entities(db: Database, table: str, ids: list[str]) -> None: ...


@query
def adopt_loading_settings(db: Database, delta_mode: str, stamp_time_zone: str) -> None: ...


def rebuild(
    db: Database, entities: Entities, *, afresh: bool = False, new_file: int | None = None
) -> Iterator[Change]:
    """One Change for each entity. With `afresh`, nothing in its stored row is trusted.

    `new_file` is the id of a file whose records are all that has changed in the history. Where
    they are an entity's latest, the earlier ones then need not be read.
    """
    with rare_collections():
        for table, ids in entities.items():
            for batch in ahead(_batches(db, table, list(ids), afresh, new_file)):
                _write(db, table, batch)
                yield from batch.changes


def not_replayed_later(db: Database, entities: Entities, file: File) -> Entities:
    """Leave out the entities whose latest record is in another file that waits for its replay."""
    left = {table: dict(ids) for table, ids in entities.items()}
    for table, ids in entities.items():
        for some in batched(ids, _BATCH_IDS):
            for entity_id in list_replayed_later(db, table, some, file.id):
                del left[table][entity_id]
    return left


def _write(db: Database, table: str, batch: _Batch) -> None:
    if batch.with_data:
        write_entities(db, table, jsonb.dumps(batch.with_data))
    if batch.without_data:
        update_entities_but_data(db, table, jsonb.dumps(batch.without_data))
    if batch.removed:
        remove_entities(db, table, batch.removed)


def _batches(
    db: Database, table: str, all_ids: list[str], afresh: bool, new_file: int | None
) -> Iterator[_Batch]:
    for ids in batched(all_ids, _BATCH_IDS):
        stored = {row.id: row for row in list_stored(db, table, ids, new_file)}
        earlier = [row.id for row in stored.values() if row.precedes_new_file]
        latest = history.steps(db, table, earlier, from_file=new_file)
        chains = history.steps(db, table, [id_ for id_ in ids if id_ not in latest])
        plans = [_plan(id_, steps, stored.pop(id_), is_tail=True) for id_, steps in latest.items()]
        plans += (
            _plan(id_, steps, stored.pop(id_, None), afresh=afresh) for id_, steps in chains.items()
        )
        # An entity none of whose records count any more is as if it had never come.
        gone = [
            Change(table, row.id, "unchanged" if row.deleted else "deleted")
            for row in stored.values()
        ]
        yield _Batch(gone, [], [], list(stored))
        for some in batched(plans, _BATCH_BYTES, _bytes_to_read):
            yield _merge_batch(db, table, some)


def _plan(
    entity_id: str,
    steps: list[Step],
    stored: _Stored | None,
    *,
    afresh: bool = False,
    is_tail: bool = False,
) -> _Plan:
    """Find the steps that the stored data lacks. With `is_tail`, they are only the newest."""
    base: _Base = "nothing"
    digest, left = "", steps
    if is_tail and stored and (steps[0].is_deletion or not steps[0].replaces):
        digest, base = stored.digest, "live"
    for count, step in enumerate(steps, 1):
        digest = hashlib.sha256((digest + step.digest).encode()).hexdigest()[:32]
        if stored and digest == stored.digest and not afresh:
            base, left = "deleted" if step.is_deletion else "live", steps[count:]
    last = steps[-1]
    last_record = steps[-2] if last.digest == UNLISTED else last
    deleted = last.is_deletion or last_record.is_pruned
    return _Plan(entity_id, stored, left, base, digest, deleted, last_record.file_id)


def _bytes_to_read(plan: _Plan) -> int:
    if not plan.needs_reading:
        return 0
    return sum(step.size for step in plan.steps) + (plan.stored.size if plan.stored else 0)


def _merge_batch(db: Database, table: str, plans: list[_Plan]) -> _Batch:
    reading = [plan for plan in plans if plan.needs_reading]
    ids = [plan.id for plan in reading if plan.stored]
    # This read goes first, so that it is decoded while PostgreSQL writes the batch before.
    old = dict(get_stored_data(db, table, ids)) if ids else {}
    bodies = history.bodies(db, (step for plan in reading for step in plan.steps))
    batch = _Batch([], [], [], [])
    for plan in plans:
        entity_id, stored, _, _, digest, deleted, file_id = plan
        row = {"id": entity_id, "deleted": deleted, "file_id": file_id, "merge_digest": digest}
        before = old.get(entity_id)
        after = _fold(plan, before, bodies) if plan.needs_reading else None
        if stored and jsonb.same(before, after):
            before = after = None
            if (stored.digest, stored.deleted, stored.file_id) != (digest, deleted, file_id):
                batch.without_data.append(row)
        else:
            data: Json = {"body_digest": plan.steps[0].digest} if plan.is_copy else {"data": after}
            batch.with_data.append(row | data)
        effect = _effect(plan, has_new_data=before is not None)
        batch.changes.append(Change(table, entity_id, effect, before, after))
    return batch


def _fold(plan: _Plan, stored_data: Json | None, bodies: dict[str, Json]) -> Json:
    entity = None
    if plan.base != "nothing" and stored_data is not None:
        entity = Entity(stored_data, deleted=plan.base == "deleted")
    for step in plan.steps:
        entity = merge(entity, bodies[step.digest], replaces=step.replaces)
    assert entity is not None
    return entity.data


def _effect(plan: _Plan, has_new_data: bool) -> str:
    if plan.stored is None or plan.stored.deleted != plan.deleted:
        return "deleted" if plan.deleted else "inserted"
    return "updated" if has_new_data else "unchanged"


def follows_settings(db: Database) -> bool:
    """Whether the catalog was merged under the present delta_mode and stamp_time_zone."""
    wanted, state = settings.loading(settings.stored(db)), ledger.get_unit_state(db)
    return (wanted.delta_mode, wanted.stamp_time_zone) == (state.delta_mode, state.stamp_time_zone)


def adopt_settings(db: Database) -> None:
    """Merge the whole history again if delta_mode or stamp_time_zone has changed."""
    if follows_settings(db):
        return
    with db.lock("load"), db.transaction():
        wanted = settings.loading(settings.stored(db))
        values = {"delta_mode": wanted.delta_mode, "stamp_time_zone": wanted.stamp_time_zone}
        adopt_loading_settings(db, **values)
        everything = {table: dict.fromkeys(list_ids(db, table)) for table in TABLES}
        changed = sum(change.effect != "unchanged" for change in rebuild(db, everything))
        ledger.add_event(db, "settings_change", metadata=values | {"changed": changed})
