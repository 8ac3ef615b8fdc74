"""Publish a run that a person has reviewed, and log who did and why."""

from datetime import UTC, datetime

from msgspec.structs import replace

from pimbridge import jsonb, operators, storage
from pimbridge.accumulator import ledger
from pimbridge.command_lines import options
from pimbridge.config import settings
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.queries import query
from pimbridge.runs import baseline, causes, publish, records, report
from pimbridge.runs.publish import Destination
from pimbridge.runs.records import Approval, Attempt, Manifest, Outcome
from pimbridge.units import ALL


@query
def approve_run(db: Database, id: str, status: str, manifest: str) -> None: ...


def new_approval(db: Database, reason: str, *, is_forced: bool = False) -> Approval:
    return Approval(operators.current_operator(db), reason, datetime.now(UTC), is_forced)


def log(db: Database, manifest: Manifest, approval: Approval) -> None:
    metadata = {
        "run_id": manifest.run_id,
        "by": approval.by,
        "reason": approval.reason,
        "outcome": manifest.outcome,
        "holds": manifest.holds,
    }
    ledger.add_event(db, "force" if approval.is_forced else "approve", metadata=metadata)


def approve(db: Database, destination: Destination, run_id: str, reason: str) -> None:
    """In shadow, the run only becomes the baseline. Repeating an approval does no harm."""
    if not reason.strip():
        raise UsageError("Say why the run is right with --reason.")
    with publish.lock(db, destination):
        publish.finish(db, destination)
        run = records.kept(db, run_id)
        current = records.get_published_run(db, destination.blower_folder)
        if current and current.id == run.id and run.manifest.approval:
            return
        if refusal := refusal_of(db, run, destination.blower_folder):
            raise UsageError(refusal)
        publish.verify(run)
        is_live, approval = publish.is_live(db, destination), new_approval(db, reason.strip())
        outcome: Outcome = "published" if is_live else "dry_run"
        manifest = replace(run.manifest, outcome=outcome, is_shadow=not is_live, approval=approval)
        with db.transaction():
            approve_run(db, run.id, "publishing" if is_live else outcome, jsonb.dumps(manifest))
            log(db, manifest, approval)
            report.write(db, run.folder, manifest, records.review_of(db, run))
        with publish.recording_failure(db, run.id):
            publish.finish(db, destination)


def refusal_of(db: Database, run: Attempt, blower_folder: str) -> str | None:
    """Why a run cannot be approved, if it cannot."""
    again = f"Make a new run and review that: pimbridge generate {options(db)}"
    if run.status not in ("held", "dry_run") or run.is_expired or not run.manifest:
        state = "expired" if run.is_expired else run.status
        return f"Run {run.id} is {state}, and only a held run or a dry run can be approved."
    if not run.manifest.items["total"]:
        return f"Run {run.id} has no items, and nothing publishes a feed without items."
    if final := run.manifest.final_holds():
        return f"Run {run.id} cannot be approved. {final[0]}"
    if run.blower_folder != blower_folder:
        return f"Run {run.id} was checked against {run.blower_folder}, not {blower_folder}. {again}"
    if run.checked_state != baseline.state_of(storage.versions(blower_folder), run.manifest.files):
        return f"Blower's folder has changed since run {run.id} was checked. {again}"
    units = settings.read(settings.AllUnits, settings.stored(db)).all_units
    for unit in units if db.unit == ALL else [db.unit]:
        with db.visiting(unit.lower()):
            if causes.list_exclusion_events(db, run.started_at):
                return f"The exclusions have changed since run {run.id} was written. {again}"
    return None
