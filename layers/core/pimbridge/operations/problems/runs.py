"""Problems with a unit's runs."""

from collections.abc import Iterator
from datetime import timedelta

from pimbridge.config import layout
from pimbridge.database import Database
from pimbridge.operations.problems.problem import SILENCE, Problem, age_of, options

_LONGEST_RUN = timedelta(minutes=16)


def find(db: Database) -> Iterator[Problem]:
    again = f"pimbridge generate {options(db)}"
    for run in db.dicts("get_unfinished_publication"):
        message = (
            f"Run {run['id']} is not fully published: {run['error'] or 'it is under way, or died'}."
        )
        is_dead = bool(run["error"]) or age_of(run["started_at"]) > _LONGEST_RUN
        yield Problem("unfinished-publication", run["id"], message, again, is_dead)
    for run in db.dicts("list_runs", most=1):
        name, manifest, age = f"Run {run['id']}", run["manifest"] or {}, age_of(run["started_at"])
        report = f"{run['folder']}/{layout.REPORT}"
        if run["status"] == "failed" or (run["status"] == "writing" and age > _LONGEST_RUN):
            message = f"{name} failed: {run['error'] or 'its process died'}"
            yield Problem("failed-run", run["id"], message, f"Mend the cause, then: {again}")
        if manifest.get("holds") and manifest["outcome"] != "published":
            message = f"{name} is held: {'; '.join(manifest['holds'])}."
            next_step = f"Mend the data and run again or, if it is right: {again} --force"
            yield Problem("held-run", run["id"], message, next_step, report=report)
        if count := manifest.get("item_numbers_changed"):
            first = manifest["item_number_changes"][0]
            message = (
                f"{name} changes published Item#s: {count}, such as {first['item_number']}, which "
                f"{first['problem']}."
            )
            next_step = (
                "Redirect the permalinks, or keep the old numbers with legacy_id decorators."
            )
            yield Problem("item-number-changed", run["id"], message, next_step, report=report)
        if run["status"] == "published" and (count := manifest["files_not_loaded_count"]):
            message = (
                f"{name} was published without files that were not loaded: {count}, such as "
                f"{manifest['files_not_loaded'][0]}."
            )
            yield Problem(
                "run-without-files",
                run["id"],
                message,
                f"Once they are loaded: {again}",
                report=report,
            )
        if age > SILENCE:
            yield Problem(
                "no-run", "", f"No run since {run['started_at']:%F %R} UTC.", again, is_alert=False
            )
