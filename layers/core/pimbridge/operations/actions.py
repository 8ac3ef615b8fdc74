"""The commands that change a unit."""

import sys
from collections.abc import Sequence

from pimbridge.accumulator import catalog, exclusions, ledger
from pimbridge.accumulator.load import load_all
from pimbridge.jsonb import Json
from pimbridge.operations.context import Context
from pimbridge.runs import publish, run


def generate(context: Context, force: bool = False, dry_run: bool = False) -> Json:
    catalog.adopt_settings(context.db)
    return run.generate(
        context.db,
        context.destination,
        run.new_id(),
        force=force,
        dry_run=dry_run,
        progress=context.progress,
    )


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


def republish(context: Context, run_id: str) -> Json:
    publish.republish(context.db, context.destination, run_id)
    return run.summary(context.db, run_id)


def set_live(context: Context, is_live: bool) -> Json:
    with context.db.transaction():
        context.db.run("set_live", is_live=is_live)
        ledger.add_event(context.db, "live" if is_live else "shadow", metadata={})
    return {"business_unit": context.db.unit, "mode": "live" if is_live else "shadow"}
