"""Exclude a file or prune to a snapshot. A preview does the same work, and rolls it back."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

import msgspec

from pimbridge.accumulator import catalog, copies, history, ledger, snapshots
from pimbridge.accumulator.catalog import Change
from pimbridge.accumulator.ledger import File
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.inriver import names
from pimbridge.inriver.changes import differences
from pimbridge.queries import query

ALL_VERSIONS = "all"  # as a version: each version of a key, or each delivery of a listing
_EXAMPLES = 20
_FIELDS_SHOWN = 10


class ChangedEntity(msgspec.Struct):
    table: str
    id: str
    effect: str  # inserted, updated or deleted
    fields: list[str]


class Effect(msgspec.Struct):
    """What an exclusion or a prune does to the catalog."""

    subject: str  # the file or the snapshot, in words
    is_applied: bool
    counts: dict[str, int]  # of entities, by effect
    examples: list[ChangedEntity]


@query
def list_deliveries(db: Database, id: int) -> list[int]:
    """Every version of this file's key and, for a listing, of that listing's other keys."""


@query
def set_files_excluded(db: Database, ids: list[int], is_excluded: bool) -> None: ...


@query
def exclude_entities(db: Database, ids: list[int], entity_ids: list[str]) -> None: ...


@query
def include_entities(db: Database, ids: list[int], entity_ids: list[str]) -> None: ...


@query
def list_unrelated_entities(db: Database, ids: list[int], entity_ids: list[str]) -> list[str]:
    """The entities on which these files can have no effect."""


@query
def is_pruned(db: Database, stamp: datetime | None) -> bool: ...


@query
def add_prune(db: Database, stamp: datetime) -> None: ...


@query
def remove_prune(db: Database, stamp: datetime | None) -> datetime | None:
    """Remove the prune with this stamp, or else the newest, and give its stamp."""


@query
def list_products_before(db: Database, stamp: datetime) -> list[str]: ...


def exclude(
    db: Database, name: str, version: str | None, entity_ids: list[str], *, undo: bool, apply: bool
) -> Effect:
    """Make a version and its copies stop counting, for all their entities or for those given."""
    with db.lock("load"), db.transaction(keep=apply):
        file, file_ids = _find(db, name, version)
        if not undo and file.kind == "snapshot" and is_pruned(db, file.name_stamp):
            raise UsageError(
                f"{file.key} is part of a snapshot that was declared complete. "
                "Run pimbridge prune --undo first."
            )
        if not entity_ids:
            set_files_excluded(db, file_ids, not undo)
        elif unrelated := list_unrelated_entities(db, file_ids, entity_ids):
            raise UsageError(
                f"{file.key} has no record for {', '.join(unrelated)}. Give EntityIds of products "
                "or nodes."
            )
        elif undo:
            include_entities(db, file_ids, entity_ids)
        else:
            exclude_entities(db, file_ids, entity_ids)
        entities = history.affected_by(db, file_ids + ledger.update_withdrawals(db, file_ids))
        subject = _subject(file, version, others=len(file_ids) - 1)
        effect = _effect(subject, catalog.rebuild(db, entities), apply)
        if apply:
            metadata = {"entities": entity_ids, "versions": len(file_ids), **effect.counts}
            ledger.add_event(db, "exclude_undone" if undo else "exclude", file, metadata=metadata)
    return effect


def _find(db: Database, name: str, version: str | None) -> tuple[File, list[int]]:
    """The version that the operator means, and the ids of all that go with it."""
    found = ledger.find_files(db, name, None if version == ALL_VERSIONS else version)
    if not found:
        raise UsageError(
            f"{db.unit} has no such file or version: {name}. pimbridge events lists them."
        )
    chosen = [found[0].id]
    if version == ALL_VERSIONS:
        chosen = list_deliveries(db, found[0].id)
    file_ids = copies.find(db, chosen)
    if not {match.id for match in found} <= set(file_ids):
        choices = "".join(
            f"\n  {match.key} --version {match.version}  (written {match.modified_at:%F %T})"
            for match in found[:10]
        )
        raise UsageError(f"Several versions match {name}. Say which one is meant:{choices}")
    return ledger.get_file(db, found[0].id), file_ids


def _subject(file: File, version: str | None, others: int) -> str:
    if version == ALL_VERSIONS:
        return f"every delivery of {file.key} so far"
    subject = f"{file.key}, version {file.version}"
    if not others:
        return subject
    return f"{subject}, and its copy" if others == 1 else f"{subject}, and its {others:,} copies"


def prune(db: Database, snapshot: str | None, *, undo: bool, apply: bool) -> Effect:
    """Declare a snapshot complete, so that the products that it lacks are deleted."""
    wanted = names.snapshot_stamp(snapshot) if snapshot else None
    if snapshot and not wanted:
        raise UsageError(f"{snapshot} holds no stamp. Give one such as 20260401020000.")
    with db.lock("load"), db.transaction(keep=apply):
        if not undo:
            add_prune(db, stamp := _complete_snapshot(db, wanted))
        elif removed := remove_prune(db, wanted):
            stamp = removed
        else:
            raise UsageError(f"{db.unit} has no such prune to undo. pimbridge events lists them.")
        products = {names.PRODUCTS: dict.fromkeys(list_products_before(db, stamp))}
        effect = _effect(f"the snapshot of {stamp}", catalog.rebuild(db, products), apply)
        if apply:
            metadata = {"snapshot": stamp, **effect.counts}
            ledger.add_event(db, "prune_undone" if undo else "prune", metadata=metadata)
    return effect


def _complete_snapshot(db: Database, stamp: datetime | None) -> datetime:
    if not (snapshot := snapshots.inspect(db, stamp)):
        raise UsageError(f"{db.unit} has no such snapshot. pimbridge events lists the files.")
    if faults := snapshot.unloaded + snapshot.damaged:
        raise UsageError(
            f"The snapshot of {snapshot.stamp} is not complete: {', '.join(faults[:5])}. "
            "Have those parts sent again, or wait for the next snapshot."
        )
    return snapshot.stamp


def _effect(subject: str, changes: Iterator[Change], is_applied: bool) -> Effect:
    counts: Counter[str] = Counter()
    examples: list[ChangedEntity] = []
    for change in changes:
        if change.effect == "unchanged":
            continue
        counts[change.effect] += 1
        if len(examples) < _EXAMPLES:
            changed = differences(change.before or {}, change.after or {})
            fields = list(dict.fromkeys(difference.field for difference in changed))
            examples.append(
                ChangedEntity(change.table, change.id, change.effect, fields[:_FIELDS_SHOWN])
            )
    return Effect(subject, is_applied, dict(counts), examples)
