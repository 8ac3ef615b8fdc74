"""The commands that repair a unit's catalog: replay, exclude and prune."""

import sys
from collections.abc import Sequence

from msgspec import Struct, convert

from pimbridge.accumulator import catalog, exclusions, ledger
from pimbridge.accumulator.load import load_all
from pimbridge.operations.context import Context

_MOST_ERRORS = 100


class Replayed(Struct):
    loaded: int
    errors: list[str]
    remaining: int  # files that there was no time for


class ChangedEntity(Struct):
    table: str
    id: str
    effect: str
    fields: list[str]


class Effect(Struct):
    """What an exclusion or a prune does to the catalog."""

    subject: str
    is_applied: bool  # false for a preview
    counts: dict[str, int]  # entities, by effect
    examples: list[ChangedEntity]


def replay(context: Context, from_event: int | None = None) -> Replayed:
    db = context.db
    if from_event is not None:
        db.run("mark_for_replay", id=from_event)
    catalog.adopt_settings(db)
    marked = ledger.to_load(db, attempts=sys.maxsize)
    outcomes = list(load_all(db, marked, context.progress, context.deadline))
    errors = [f"{o.key}: {o.error}" for o in outcomes if o.result in ("failed", "waiting")]
    return Replayed(
        loaded=sum(outcome.result == "loaded" for outcome in outcomes),
        errors=errors[:_MOST_ERRORS],
        remaining=len(marked) - len(outcomes),
    )


def exclude(
    context: Context,
    file: str,
    version: str | None = None,
    entities: Sequence[str] = (),
    undo: bool = False,
    apply: bool = False,
) -> Effect:
    found = exclusions.find_file(context.db, file, version)
    effect = exclusions.exclude(context.db, found, list(entities), undo=undo, apply=apply)
    return convert(effect, Effect)


def prune(
    context: Context, snapshot: str | None = None, undo: bool = False, apply: bool = False
) -> Effect:
    return convert(exclusions.prune(context.db, snapshot, undo=undo, apply=apply), Effect)
