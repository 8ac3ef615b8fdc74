"""Exclude and prune. A preview is the real thing, rolled back."""

from collections import Counter
from collections.abc import Iterator

from pimbridge.accumulator import catalog, history, ledger, snapshots
from pimbridge.accumulator.catalog import Change
from pimbridge.accumulator.ledger import File
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.inriver import names
from pimbridge.inriver.changes import differences
from pimbridge.jsonb import Json

_EXAMPLES = 20


def find_file(db: Database, name: str, version: str | None) -> File:
    """By key, by name alone, or by full path; and by version id or number where it has several."""
    found = db.dicts("find_files", name=name, version=version)
    if not found:
        raise UsageError(
            f"{db.unit} has no such file or version: {name}. pimbridge events lists them."
        )
    if len(found) > 1:
        choices = "".join(
            f"\n  {f['key']} --version {f['version']}  (written {f['modified_at']:%F %T})"
            for f in found[:10]
        )
        raise UsageError(f"Say which one is meant:{choices}")
    return ledger.get(db, found[0]["id"])


def exclude(db: Database, file: File, entity_ids: list[str], *, undo: bool, apply: bool) -> Json:
    """Withdraw a version of a file or, in it, some entities. It then has no effect on them."""
    with db.lock("load"), db.transaction(keep=apply):
        if not undo and file.kind == "snapshot" and db.value("is_pruned", stamp=file.name_stamp):
            raise UsageError(
                "Its snapshot was declared complete. Run pimbridge prune --undo first."
            )
        if not entity_ids:
            db.run("include_file" if undo else "exclude_file", id=file.id)
        elif strangers := db.column("list_strangers", id=file.id, ids=entity_ids):
            raise UsageError(
                f"{file.key} has no record for {', '.join(strangers)}. Give EntityIds of products "
                "or nodes."
            )
        else:
            db.run("include_entities" if undo else "exclude_entities", id=file.id, ids=entity_ids)
        entities = history.affected_by(db, [file.id, *ledger.settle_withdrawals(db, file)])
        effect = _effect(catalog.rebuild(db, entities))
        if apply:
            metadata = {"entities": entity_ids, **effect["counts"]}
            ledger.add_event(db, "exclude_undone" if undo else "exclude", file, metadata=metadata)
    return effect | {"subject": f"{file.key}, version {file.version}", "is_applied": apply}


def prune(db: Database, snapshot: str | None, *, undo: bool, apply: bool) -> Json:
    """Declare a snapshot complete, so that the products it lacks read as deleted."""
    stamp = names.parse(snapshot).name_stamp if snapshot else None
    if snapshot and not stamp:
        raise UsageError(f"{snapshot} holds no stamp. Give one such as 20260401020000.")
    with db.lock("load"), db.transaction(keep=apply):
        if undo:
            if not (stamp := db.value("remove_prune", stamp=stamp)):
                raise UsageError("There is no such prune to undo.")
        elif not (found := snapshots.inspect(db, stamp)):
            raise UsageError(f"{db.unit} has no such snapshot.")
        elif faults := found.unloaded + found.damaged:
            raise UsageError(
                f"The snapshot of {found.stamp} is not complete: {', '.join(faults[:5])}."
            )
        else:
            db.run("add_prune", stamp=(stamp := found.stamp))
        ids = db.column("list_products_before", stamp=stamp)
        effect = _effect(catalog.rebuild(db, {names.PRODUCTS: dict.fromkeys(ids)}))
        if apply:
            metadata = {"snapshot": stamp, **effect["counts"]}
            ledger.add_event(db, "prune_undone" if undo else "prune", metadata=metadata)
    return effect | {"subject": f"the snapshot of {stamp}", "is_applied": apply}


def _effect(changes: Iterator[Change]) -> Json:
    counts: Counter[str] = Counter()
    examples: list[Json] = []
    for change in changes:
        if change.effect == "unchanged":
            continue
        counts[change.effect] += 1
        if len(examples) < _EXAMPLES:
            fields = [found.field for found in differences(change.before or {}, change.after or {})]
            examples.append(
                {
                    "table": change.table,
                    "id": change.id,
                    "effect": change.effect,
                    "fields": list(dict.fromkeys(fields))[:10],
                }
            )
    return {"counts": dict(counts), "examples": examples}
