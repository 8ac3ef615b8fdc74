"""Problems with a unit's runs."""

from collections.abc import Iterator
from datetime import timedelta

from pimbridge.command_lines import approve_command, options
from pimbridge.config.layout import REPORT
from pimbridge.database import Database
from pimbridge.operations.problems.problem import SILENCE, Problem, age_of
from pimbridge.queries import query
from pimbridge.runs import records, report
from pimbridge.runs.records import Run
from pimbridge.text import counted

_LONGEST_RUN = timedelta(minutes=16)


@query
def get_renumbering_run(db: Database) -> Run | None: ...


def find(db: Database) -> Iterator[Problem]:
    again = f"pimbridge generate {options(db)}"
    if unfinished := records.get_publishing_run(db):
        cause = unfinished.error or "it is under way, or its process died"
        message = f"Run {unfinished.id} is not fully published: {cause}."
        is_dead = bool(unfinished.error) or (
            age_of(unfinished.accepted_at or unfinished.started_at) > _LONGEST_RUN
        )
        yield Problem("unfinished-publication", unfinished.id, message, again, is_dead)
    if not (run := records.get_newest_run(db)):
        return
    age = age_of(run.started_at)
    if run.status == "failed" or (run.status == "writing" and age > _LONGEST_RUN):
        message = f"Run {run.id} failed: {run.error or 'its process died'}"
        yield Problem("failed-run", run.id, message, f"Fix the cause, then: {again}")
    elif run.manifest:
        yield from _of_written(db, records.written(run), again)
    if renumbering := get_renumbering_run(db):
        yield _renumbered(renumbering)
    if age > SILENCE:
        message = f"There has been no run since {run.started_at:%F %R} UTC."
        yield Problem("no-run", "", message, again, is_alert=False)


def _of_written(db: Database, run: Run, again: str) -> Iterator[Problem]:
    manifest, page = run.manifest, f"{run.folder}/{REPORT}"
    if run.is_held:
        yield _held(db, run, again)
    if run.status == "published" and manifest.files_not_loaded:
        message = (
            f"Run {run.id} was published without files that were not loaded: "
            f"{manifest.files_not_loaded_count}, such as {manifest.files_not_loaded[0]}."
        )
        next_step = f"Once they are loaded: {again}"
        yield Problem("run-without-files", run.id, message, next_step, report=page)
    if manifest.reuse and manifest.reuse.mismatch:
        message = f"Run {run.id} rendered everything, and is right. {manifest.reuse.mismatch}"
        next_step = f"Report this as a bug. Until it is fixed, publish with: {again} --rebuild"
        yield Problem("reuse-mismatch", run.id, message, next_step, report=page)
    if count := manifest.findings.get("fragment"):
        findings = records.review_of(db, run).findings
        examples = "; ".join(entity for kind, entity, _ in findings if kind == "fragment")
        message = (
            f"Run {run.id} leaves out {counted(count, 'item')} of which only a fragment has "
            f"arrived: {examples}."
        )
        next_step = "Ask inRiver to send the whole product of each. findings.csv lists them."
        yield Problem("fragments", "", message, next_step, is_alert=False, report=page)


def _held(db: Database, run: Run, again: str) -> Problem:
    """In shadow nothing would have been published anyway, so nobody is mailed."""
    holds = records.review_of(db, run).holds
    lines = [f"Run {run.id} is held:"]
    for hold in holds:
        lines += (f"- {hold.message}", *(f"    {line}" for line in report.details(hold)))
    lines += report.cause_lines(holds)
    message = "\n    ".join(lines)
    next_step = f"Fix the cause, then: {again}"
    if not run.manifest.final_holds():
        next_step += f"\n    Or, if the run is right: {approve_command(db, run.id)}"
    is_alert = not run.manifest.is_shadow
    return Problem("held-run", run.id, message, next_step, is_alert, f"{run.folder}/{REPORT}")


def _renumbered(run: Run) -> Problem:
    first = run.manifest.item_number_changes[0]
    message = (
        f"Run {run.id} changes published Item#s: {run.manifest.item_numbers_changed}, such as "
        f"{first.item_number}, which {first.problem}."
    )
    next_step = "Redirect the permalinks, or keep the old numbers with legacy_id decorators."
    return Problem(
        "item-number-changed", run.id, message, next_step, report=f"{run.folder}/{REPORT}"
    )
