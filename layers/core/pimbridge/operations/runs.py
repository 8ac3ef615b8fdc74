"""The commands that make runs, and decide which one Blower gets."""

from collections.abc import Callable

from pimbridge.accumulator import catalog, ledger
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


def republish(context: Context, run_id: str) -> Json:
    publish.republish(context.db, context.destination, run_id)
    return run.summary(context.db, run_id)


def set_live(context: Context, is_live: bool) -> Json:
    with context.db.transaction():
        context.db.run("set_live", is_live=is_live)
        ledger.add_event(context.db, "live" if is_live else "shadow", metadata={})
    return {"business_unit": context.db.unit, "mode": "live" if is_live else "shadow"}


COMMANDS: dict[str, Callable[..., object]] = {
    "generate": generate,
    "republish": republish,
    "set_live": set_live,
}
