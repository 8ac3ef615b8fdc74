"""Bring the catalog's rows into line with their history.

Whatever happened (a file, a late file, a correction, an exclusion), the cure is the same: name
the entities concerned, and merge each one's records again in export order.
"""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator import history, ledger
from pimbridge.accumulator.history import UNLISTED, Entities, Step
from pimbridge.batches import ahead, batched, rare_collections
from pimbridge.config import settings
from pimbridge.database import Database
from pimbridge.inriver.merge import Entity, merge
from pimbridge.inriver.names import TABLES
from pimbridge.jsonb import Json

_BATCH_IDS = 2000
_BATCH_BYTES = 1 << 20


class Change(NamedTuple):
    table: str
    id: str
    effect: str  # inserted, updated, deleted or unchanged
    before: Json | None = None  # both are given when an entity's data changed
    after: Json | None = None


class _Stored(NamedTuple):
    digest: str
    deleted: bool
    file_id: int


class _Plan(NamedTuple):
    id: str
    steps: list[Step]
    done: int  # how many of the steps the stored data already holds
    stored: _Stored | None
    target: _Stored

    @property
    def is_copy(self) -> bool:
        """The data is simply the one record."""
        return len(self.steps) == 1 and self.steps[0].is_whole

    @property
    def needs_reading(self) -> bool:
        return self.done < len(self.steps) and not (self.is_copy and self.stored is None)


class _Batch(NamedTuple):
    changes: list[Change]
    with_data: list[Json]
    without_data: list[Json]
    removed: list[str]


def rebuild(db: Database, entities: Entities, *, afresh: bool = False) -> Iterator[Change]:
    """One Change for each entity. With `afresh`, nothing in its stored row is trusted."""
    with rare_collections():
        for table, ids in entities.items():
            for batch in ahead(_batches(db, table, list(ids), afresh)):
                _write(db, table, batch)
                yield from batch.changes


def _write(db: Database, table: str, batch: _Batch) -> None:
    if batch.with_data:
        db.run("write_entities", table=table, entities=jsonb.dumps(batch.with_data))
    if batch.without_data:
        db.run("update_entities_but_data", table=table, entities=jsonb.dumps(batch.without_data))
    if batch.removed:
        db.run("remove_entities", table=table, ids=batch.removed)


def _batches(db: Database, table: str, all_ids: list[str], afresh: bool) -> Iterator[_Batch]:
    for ids in batched(all_ids, _BATCH_IDS):
        chains = history.steps(db, table, ids)
        stored = {row[0]: _Stored(*row[1:]) for row in db.run("list_stored", table=table, ids=ids)}
        # An entity none of whose records count any more is as if it had never come.
        if gone := [entity_id for entity_id in stored if entity_id not in chains]:
            effects = [
                "unchanged" if stored[entity_id].deleted else "deleted" for entity_id in gone
            ]
            yield _Batch(
                [Change(table, *pair) for pair in zip(gone, effects, strict=True)], [], [], gone
            )
        plans = (_plan(id_, steps, stored.get(id_), afresh) for id_, steps in chains.items())
        for some in batched(plans, _BATCH_BYTES, _bytes_to_read):
            yield _merge_batch(db, table, some)


def _plan(entity_id: str, steps: list[Step], stored: _Stored | None, afresh: bool) -> _Plan:
    digest, done = "", 0
    for count, step in enumerate(steps, 1):
        digest = hashlib.sha256((digest + step.digest).encode()).hexdigest()[:32]
        if stored and digest == stored.digest and not afresh:
            done = count
    last = steps[-1]
    carrier = steps[-2] if last.digest == UNLISTED else last
    target = _Stored(digest, last.is_deletion or carrier.is_pruned, carrier.file_id)
    return _Plan(entity_id, steps, done, stored, target)


def _bytes_to_read(plan: _Plan) -> int:
    return sum(step.size for step in plan.steps) if plan.needs_reading else 0


def _merge_batch(db: Database, table: str, plans: list[_Plan]) -> _Batch:
    reading = [plan for plan in plans if plan.needs_reading]
    ids = [plan.id for plan in reading if plan.stored]
    # This read goes first, so that it is decoded while PostgreSQL writes the batch before.
    old = dict(db.rows("get_stored_data", table=table, ids=ids)) if ids else {}
    bodies = history.bodies(db, (step for plan in reading for step in plan.steps[plan.done :]))
    batch = _Batch([], [], [], [])
    for plan in plans:
        digest, deleted, file_id = plan.target
        row = {"id": plan.id, "deleted": deleted, "file_id": file_id, "merge_digest": digest}
        before = old.get(plan.id)
        after = _fold(plan, before, bodies) if plan.needs_reading else None
        if plan.stored and jsonb.same(before, after):
            before = after = None
            if plan.stored != plan.target:
                batch.without_data.append(row)
        else:
            data = {"body_digest": plan.steps[0].digest} if plan.is_copy else {"data": after}
            batch.with_data.append(row | data)
        batch.changes.append(
            Change(table, plan.id, _effect(plan, before is not None), before, after)
        )
    return batch


def _fold(plan: _Plan, stored_data: Json | None, bodies: dict[str, Json]) -> Json:
    entity = None
    if plan.done and stored_data is not None:
        entity = Entity(stored_data, plan.steps[plan.done - 1].is_deletion)
    for step in plan.steps[plan.done :]:
        entity = merge(entity, bodies[step.digest], replaces=step.replaces)
    assert entity is not None
    return entity.data


def _effect(plan: _Plan, has_new_data: bool) -> str:
    if plan.stored is None or plan.stored.deleted != plan.target.deleted:
        return "deleted" if plan.target.deleted else "inserted"
    return "updated" if has_new_data else "unchanged"


def follows_settings(db: Database) -> bool:
    wanted, (state,) = settings.loading(settings.stored(db)), db.dicts("get_state")
    return wanted == settings.Loading(state["delta_mode"], state["stamp_time_zone"])


def adopt_settings(db: Database) -> None:
    """Merge the whole history again if delta_mode or stamp_time_zone has changed."""
    if follows_settings(db):
        return
    with db.lock("load"), db.transaction():
        wanted = settings.loading(settings.stored(db))
        values = {"delta_mode": wanted.delta_mode, "stamp_time_zone": wanted.stamp_time_zone}
        db.run("adopt_loading_settings", **values)
        everything = {table: dict.fromkeys(db.column("list_ids", table=table)) for table in TABLES}
        changed = sum(change.effect != "unchanged" for change in rebuild(db, everything))
        ledger.add_event(db, "settings_change", metadata=values | {"changed": changed})
