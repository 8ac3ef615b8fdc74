"""The commands that make runs, show what they change, and decide which one Blower gets."""

from collections.abc import Callable
from datetime import datetime
from typing import Literal

from msgspec import Struct

from pimbridge import operators
from pimbridge.accumulator import catalog
from pimbridge.compare.tally import FieldCount
from pimbridge.errors import ConfigError, UsageError
from pimbridge.operations import recent, warehouse
from pimbridge.operations.context import Context
from pimbridge.runs import approval, publish, records, run
from pimbridge.runs import diff as diffs
from pimbridge.runs.diff import Diff
from pimbridge.runs.publish import RUNS, Destination
from pimbridge.runs.records import Approval, Attempt, Hold
from pimbridge.runs.review import ListedChange, listed_changes
from pimbridge.runs.run import Summary


class Mode(Struct):
    business_unit: str
    mode: Literal["live", "shadow"]
    preview: Summary | None = None  # on leaving shadow: a run of the catalog as it is now
    preview_error: str | None = None


class RunReview(Struct):
    run_id: str
    started_at: datetime
    status: str
    error: str | None
    is_shadow: bool
    baseline: str
    holds: list[Hold]
    fields: list[FieldCount]
    items: dict[str, int]  # total, added, removed and changed; empty until the run is written
    rows: dict[str, int]  # by each file's default name, as is rows_before
    rows_before: dict[str, int]
    new_attributes: list[str]
    approval: Approval | None
    can_approve: bool
    is_live: bool  # the unit, now: an approval would publish, even a run that was made in shadow
    refusal: str | None  # why not


class ChangePage(Struct):
    total: int  # of those that the run lists, which are at most 1,000 of each field
    changes: list[ListedChange]


def generate(
    context: Context, force: bool = False, dry_run: bool = False, rebuild: bool = False
) -> Summary:
    recent.forget()
    catalog.adopt_settings(context.db)
    return run.generate(
        context.db,
        context.destination,
        run.new_id(),
        force=force,
        dry_run=dry_run,
        rebuild=rebuild,
        record=warehouse.record_run,
        progress=context.progress,
    )


def review(context: Context, run_id: str) -> RunReview:
    db = context.db
    found = records.find(db, run_id)
    manifest, stored = found.manifest, records.review_of(db, found)
    refusal = approval.refusal_of(db, found, _destination(context, found).blower_folder)
    return RunReview(
        run_id=run_id,
        started_at=found.started_at,
        status=found.status,
        error=found.error,
        is_shadow=bool(manifest and manifest.is_shadow),
        baseline=stored.baseline,
        holds=stored.holds,
        fields=stored.fields,
        items=manifest.items if manifest else {},
        rows={file.csv_name: file.rows for file in manifest.files.values()} if manifest else {},
        rows_before=stored.rows_before,
        new_attributes=stored.new_attributes,
        approval=manifest.approval if manifest else None,
        can_approve=refusal is None,
        is_live=publish.is_live(db, context.destination),
        refusal=refusal,
    )


def changes(
    context: Context, run_id: str, field: str | None = None, offset: int = 0, limit: int = 100
) -> ChangePage:
    """A page of a run's differences from its baseline, in one field or in all."""
    page = ChangePage(0, [])
    for change in listed_changes(records.kept(context.db, run_id).folder):
        if field in (None, change.field):
            if offset <= page.total < offset + limit:
                page.changes.append(change)
            page.total += 1
    return page


def approve(context: Context, run_id: str, reason: str, by: str | None = None) -> Summary:
    """`by` is for a caller that acts for somebody else than the operator."""
    db = context.db
    if by:
        operators.set_operator(db, by)
    approval.approve(db, _destination(context, records.find(db, run_id)), run_id, reason)
    return run.summary(db, run_id)


def republish(context: Context, run_id: str) -> Summary:
    publish.republish(context.db, context.destination, run_id)
    return run.summary(context.db, run_id)


def set_live(context: Context, is_live: bool) -> Mode:
    db, newest = context.db, records.get_newest_run(context.db)
    mode = Mode(db.unit, "live" if is_live else "shadow")
    destination = _destination(context, newest) if newest else context.destination
    if is_live and destination.output and not publish.is_live(db, destination):
        try:
            mode.preview = generate(context._replace(destination=destination), dry_run=True)
        except ConfigError as error:
            mode.preview_error = str(error)
    with db.transaction():
        publish.set_mode(db, is_live)
    return mode


def diff(
    context: Context,
    old_run: str | None = None,
    new_run: str | None = None,
    since: datetime | None = None,
    items: list[str] | None = None,
    fields: list[str] | None = None,
    out: str | None = None,
) -> Diff:
    if bool(old_run) != bool(new_run) or (old_run and since):
        raise UsageError("Name two runs, or --since, or neither. See: pimbridge runs")
    db = context.db
    old, new = (old_run, new_run) if old_run and new_run else diffs.default_runs(db, since)
    return diffs.diff(
        db, old, new, items=items or [], fields=fields or [], out=out, progress=context.progress
    )


def _destination(context: Context, earlier: Attempt) -> Destination:
    """A local command without --out works where an earlier run did."""
    if context.destination.output:
        return context.destination
    output = earlier.folder.rpartition(f"/{RUNS}/")[0]
    return context.destination._replace(output=output, blower_folder=f"{output}/{context.db.unit}")


COMMANDS: dict[str, Callable[..., object]] = {
    "generate": generate,
    "review": review,
    "changes": changes,
    "approve": approve,
    "republish": republish,
    "set_live": set_live,
    "diff": diff,
}
