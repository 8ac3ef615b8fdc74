"""One run of the generator: write, check, and publish or hold."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec import Struct

from pimbridge import jsonb, storage
from pimbridge.batches import Progress, quietly
from pimbridge.command_lines import approve_command
from pimbridge.config.layout import REPORT
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.queries import query
from pimbridge.runs import approval, baseline, checks, publish, records, report, review
from pimbridge.runs.feed import Feed, Recorder, is_final, write_feed
from pimbridge.runs.publish import RUNS, Destination
from pimbridge.runs.records import Approval, Attempt, Hold, Input, Manifest, Outcome, Run

_LISTED = 100  # the most entries of one kind that a manifest lists


class Summary(Struct):
    business_unit: str
    run_id: str
    status: str
    is_shadow: bool
    holds: list[str]
    hold_details: list[Hold]
    approval: Approval | None
    approve_command: str | None  # for a held run
    run_folder: str
    report: str
    published_to: str | None
    is_blower_triggered: bool
    rows: dict[str, int]
    items: dict[str, int]
    item_numbers_changed: int
    findings: dict[str, int]
    files_not_loaded: int


class _Written(NamedTuple):
    run: Attempt
    feed: Feed
    holds: list[Hold]  # those that need no baseline
    sources: Input


@query
def start_run(db: Database, id: str, folder: str, blower_folder: str) -> bool: ...


@query
def describe_input(db: Database, most: int) -> Input: ...


@query
def finish_run(
    db: Database,
    id: str,
    *,
    status: str,
    manifest: str,
    review: str,
    net_change: str,
    items: bytes,
    checked_state: str,
    is_accepted: bool,
    starts_afresh: bool,
) -> None: ...


@query
def list_runs_to_expire(db: Database) -> list[tuple[str, str]]: ...


@query
def expire_run(db: Database, id: str) -> None: ...


def new_id() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H%M%S.%fZ")


def generate(
    db: Database,
    destination: Destination,
    run_id: str,
    *,
    force: bool = False,
    dry_run: bool = False,
    rebuild: bool = False,
    record: Recorder | None = None,
    progress: Progress = quietly,
) -> Summary:
    """Given the id of a run that has finished, this only reports it.

    `rebuild` renders every product, instead of copying unchanged rows from the last run.
    """
    run_id = _checked(run_id)
    with publish.lock(db, destination):
        publish.finish(db, destination)
        folder = f"{destination.output}/{RUNS}/{db.unit}/{run_id}"
        if start_run(db, run_id, folder, destination.blower_folder):
            with publish.recording_failure(db, run_id):
                last = None if rebuild else records.get_last_written_run(db)
                with db.snapshot():
                    feed = write_feed(db, folder, last.folder if last else None, progress, record)
                    input_holds = list(checks.without_baseline(db, destination, feed))
                    sources = describe_input(db, _LISTED)
                written = _Written(records.find(db, run_id), feed, input_holds, sources)
                _decide(db, destination, written, force, dry_run, progress)
                publish.finish(db, destination)
            for expired, folder in list_runs_to_expire(db):
                storage.delete_folder(folder)
                expire_run(db, expired)
        return summary(db, run_id)


def _checked(run_id: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][\w.:-]{0,63}", run_id, re.ASCII):
        raise UsageError(
            f"{run_id!r} is not a run id. Use up to 64 letters, digits, dots and dashes."
        )
    return run_id.replace(":", "")


def _decide(
    db: Database,
    destination: Destination,
    written: _Written,
    force: bool,
    dry_run: bool,
    progress: Progress,
) -> None:
    """Check the feed, and record whether it is to be published."""
    run, feed, input_holds, sources = written
    against = baseline.find(db, destination.blower_folder, list(feed.files))
    reviewed = review.review(db, run, feed, against, progress)
    approved = _approved_holds(against.last_accepted)
    holds = [hold for hold in input_holds if hold.message not in approved] + reviewed.review.holds
    reviewed.review.holds, reviewed.review.findings = holds, feed.findings.examples

    is_shadow = not publish.is_live(db, destination)
    is_held = any(map(is_final, feed.holds)) or (bool(holds) and not force)
    outcome: Outcome = "held" if is_held else "dry_run" if dry_run or is_shadow else "published"
    is_forced = force and not is_held and not dry_run
    manifest = Manifest(
        business_unit=db.unit,
        run_id=run.id,
        generated_at=datetime.now(UTC),
        outcome=outcome,
        is_shadow=is_shadow,
        holds=[hold.message for hold in holds],
        approved_earlier=[hold.message for hold in input_holds if hold.message in approved],
        files=reviewed.files,
        findings=dict(sorted(feed.findings.counts.items())),
        compared_with=against.run.id if against.run else None,
        items={"total": len(feed.item_ids), **reviewed.item_counts},
        item_numbers_changed=len(reviewed.renumbered),
        item_number_changes=reviewed.renumbered[:_LISTED],
        reuse=feed.reuse,
        **msgspec.structs.asdict(sources),
    )
    if is_forced and holds:
        manifest.approval = approval.new_approval(db, "--force", is_forced=True)
    report.write(db, run.folder, manifest, reviewed.review)
    with db.transaction():
        finish_run(
            db,
            run.id,
            status="publishing" if outcome == "published" else outcome,
            manifest=jsonb.dumps(manifest),
            review=jsonb.dumps(reviewed.review),
            net_change=jsonb.dumps(reviewed.net_change),
            items=reviewed.items.pack(),
            checked_state=against.state,
            is_accepted=is_forced or not holds,
            starts_afresh=is_forced,
        )
        if manifest.approval:
            approval.log(db, manifest, manifest.approval)


def _approved_holds(last: Run | None) -> set[str]:
    """A hold that needs no baseline would return every night. Once approved, it does not."""
    if last is None:
        return set()
    given = last.manifest.approval
    return {
        *last.manifest.approved_earlier,
        *(last.manifest.holds if given and not given.is_forced else ()),
    }


def summary(db: Database, run_id: str) -> Summary:
    run = records.written(records.find(db, run_id))
    manifest = run.manifest
    is_approvable = run.status == "held" and not manifest.final_holds()
    return Summary(
        business_unit=db.unit,
        run_id=run_id,
        status=run.status,
        is_shadow=manifest.is_shadow,
        holds=manifest.holds,
        hold_details=records.review_of(db, run).holds if manifest.holds else [],
        approval=manifest.approval,
        approve_command=approve_command(db, run_id) if is_approvable else None,
        run_folder=run.folder,
        report=f"{run.folder}/{REPORT}",
        published_to=run.blower_folder if run.status == "published" else None,
        is_blower_triggered=run.triggered_at is not None,
        rows={name: file.rows for name, file in sorted(manifest.files.items())},
        items=manifest.items,
        item_numbers_changed=manifest.item_numbers_changed,
        findings=manifest.findings,
        files_not_loaded=manifest.files_not_loaded_count,
    )
