"""The commands that change a unit."""

import sys
from collections.abc import Sequence

from pimbridge.accumulator import catalog, exclusions, ledger
from pimbridge.accumulator.load import load_all
from pimbridge.jsonb import Json
from pimbridge.operations.context import Context


def replay(context: Context, from_event: int | None = None) -> Json:
    db = context.db
    if from_event is not None:
        db.run("mark_for_replay", id=from_event)
    catalog.adopt_settings(db)
    marked = ledger.to_load(db, attempts=sys.maxsize)
    outcomes = list(load_all(db, marked, context.progress, context.deadline))
    return {
        "loaded": sum(outcome.result == "loaded" for outcome in outcomes),
        "errors": [f"{o.key}: {o.error}" for o in outcomes if o.result in ("failed", "waiting")][
            :100
        ],
        "remaining": len(marked) - len(outcomes),
    }


def exclude(
    context: Context,
    file: str,
    version: str | None = None,
    entities: Sequence[str] = (),
    undo: bool = False,
    apply: bool = False,
) -> Json:
    found = exclusions.find_file(context.db, file, version)
    return exclusions.exclude(context.db, found, list(entities), undo=undo, apply=apply)


def prune(
    context: Context, snapshot: str | None = None, undo: bool = False, apply: bool = False
) -> Json:
    return exclusions.prune(context.db, snapshot, undo=undo, apply=apply)
