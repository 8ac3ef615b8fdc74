"""An entity's life, record by record in export order, through the one merge."""

import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from pimbridge import jsonb
from pimbridge.accumulator import history
from pimbridge.accumulator.history import UNLISTED, Step
from pimbridge.batches import batched
from pimbridge.database import Database
from pimbridge.inriver.changes import FieldChange, differences
from pimbridge.inriver.merge import Entity, merge
from pimbridge.inriver.names import PRODUCTS
from pimbridge.jsonb import Json
from pimbridge.queries import query

_BATCH_IDS = 200

Place = tuple[str, int]  # sorts in export order: the file's export_order, then the line


class Source(NamedTuple):
    """The file that a record came in."""

    id: int
    key: str
    version: str
    stamp: datetime
    export_order: str
    is_snapshot: bool

    @property
    def delivery(self) -> str:
        """Sorts in export order, and is the same for all the parts of a snapshot."""
        return self.export_order[:20] if self.is_snapshot else self.export_order  # stamp and kind


class Event(NamedTuple):
    """A record or a prune, and the entity after it."""

    place: Place
    source: Source
    step: Step | None  # None for a prune
    record: Json
    entity: Entity

    @property
    def data(self) -> Json | None:
        return None if self.entity.deleted else self.entity.data


class State(NamedTuple):
    place: Place
    stamp: datetime
    file_id: int
    data: Json | None  # None while the entity is deleted


class Moment(NamedTuple):
    stamp: datetime
    file: str
    version: str
    line: int | None
    effect: str  # created, updated, unchanged, deleted, unlisted or re-created
    changes: list[FieldChange]
    is_pruned: bool


@query
def list_sources(db: Database, ids: list[int]) -> list[Source]: ...


@query
def list_pruning_files(db: Database) -> list[int]: ...


def events(
    db: Database, table: str, ids: Iterable[str], *, skip_repeats: bool = False
) -> Iterator[tuple[str, list[Event]]]:
    """Everything that has happened to each entity. Ids without a record are left out.

    `skip_repeats` is much quicker, and leaves out only records that change nothing.
    """
    pruning = list_pruning_files(db) if table == PRODUCTS else []
    for some in batched(ids, _BATCH_IDS):
        chains = history.steps(db, table, some, everything=True, skip_repeats=skip_repeats)
        steps = [step for chain in chains.values() for step in chain]
        bodies = history.bodies(db, steps)
        file_ids = {step.file_id for step in steps}.union(pruning)
        sources = {source.id: source for source in list_sources(db, list(file_ids))}
        prunes = [sources[file_id] for file_id in pruning]
        for entity_id, chain in chains.items():
            yield entity_id, list(_events(chain, bodies, sources, prunes))


def _events(
    steps: list[Step], bodies: dict[str, Json], sources: dict[int, Source], prunes: list[Source]
) -> Iterator[Event]:
    entity = None
    for before, step, after in zip([None, *steps], steps, [*steps[1:], None], strict=False):
        source, record = sources[step.file_id], bodies[step.digest]
        is_repeat = before and before.replaces and before.digest == step.digest and step.is_whole
        if entity is None or not is_repeat:
            entity = merge(entity, record, replaces=step.replaces)
        yield Event((source.export_order, step.line or 0), source, step, record, entity)
        # A pruned product keeps its data, which its next record builds on.
        prune = next((prune for prune in prunes if prune.stamp > source.stamp), None)
        if prune and (after is None or sources[after.file_id].stamp > prune.stamp):
            place = (prune.export_order, sys.maxsize)
            yield Event(place, prune, None, {}, Entity(entity.data, deleted=True))


def states(db: Database, table: str, ids: Iterable[str]) -> dict[str, list[State]]:
    """Each entity's states, one for each change. Deletions by a listing or a prune are included."""
    found: dict[str, list[State]] = {}
    for entity_id, life in events(db, table, ids, skip_repeats=True):
        found[entity_id], last = [], None
        for event in life:
            if not jsonb.same(last, event.data):
                last = event.data
                found[entity_id].append(
                    State(event.place, event.source.stamp, event.source.id, last)
                )
    return found


def moments(db: Database, table: str, entity_id: str) -> Iterator[Moment]:
    """What each record did to an entity, field by field."""
    for _, life in events(db, table, [entity_id]):
        before = None
        for _place, source, step, _record, entity in life:
            if step is None:
                continue
            changes = list(differences(before.data if before else {}, entity.data))
            effect = _effect(before, entity, bool(changes))
            if effect == "deleted" and step.digest == UNLISTED:
                effect = "unlisted"
            yield Moment(
                source.stamp, source.key, source.version, step.line, effect, changes, step.is_pruned
            )
            before = entity


def _effect(before: Entity | None, after: Entity, has_changes: bool) -> str:
    if before and before.deleted == after.deleted:
        return "updated" if has_changes else "unchanged"
    return "deleted" if after.deleted else "re-created" if before else "created"
