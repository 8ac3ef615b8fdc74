"""The Runs screen: review a run, approve it, run again, and pause a unit or take it live."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from pimbridge.config.layout import ITEM_FILES, LAYOUTS
from pimbridge.errors import UsageError
from pimbridge.operations import runs, status
from pimbridge.runs.run import Summary
from pimbridge.targets.target import Target
from pimbridge.ui import work
from pimbridge.ui.display import PAGE, offset, unit_name

_LISTED = 100

pages = Blueprint("runs", __name__, url_prefix="/<unit>")


@pages.get("/runs")
def index() -> Page:
    return render_template("runs.html", runs=work.run(status.runs, _LISTED))


@pages.get("/runs/<run_id>")
def run(run_id: str, reason: str = "", refusal: str = "") -> Page:
    review = work.run(runs.review, run_id)
    # One file is often behind several holds.
    causes = {cause.file or cause.text: cause for hold in review.holds for cause in hold.causes}
    return render_template(
        "run.html",
        run=review,
        causes=causes.values(),
        most_changes=max((f.lost + f.changed + f.filled for f in review.fields), default=0),
        reason=reason,
        refusal=refusal,
    )


@pages.get("/runs/<run_id>/changes")
def changes(run_id: str) -> Page:
    field = request.args.get("field") or None
    found = work.run(runs.changes, run_id, field, offset(), PAGE)
    return render_template(
        "changes.html", run=work.run(runs.review, run_id), found=found, field=field
    )


@pages.post("/runs")
def generate() -> Page:
    is_dry = "dry_run" in request.form
    return work.start(
        f"Writing and checking a run of {unit_name()}",
        lambda place, unit: place.run(runs.generate, unit, dry_run=is_dry),
        _to_run,
    )


@pages.post("/runs/<run_id>/approval")
def approve(run_id: str) -> Page:
    reason = request.form["reason"]

    def attempt(place: Target, unit: str) -> Summary | UsageError:
        try:
            return place.run(runs.approve, unit, run_id, reason)
        except UsageError as refusal:
            return refusal

    return work.start(
        "Approving the run",
        attempt,
        lambda end: run(run_id, reason, str(end)) if isinstance(end, UsageError) else _to_run(end),
    )


@pages.get("/mode")
def mode() -> Page:
    return render_template("mode.html", to_live="live" in request.args)


@pages.post("/mode")
def set_mode() -> Page:
    to_live = "live" in request.form

    def show(result: runs.Mode) -> Page:
        if not to_live:
            flash(f"You have paused {unit_name()}. Its runs no longer reach the shops.")
        elif result.preview:
            flash(f"Now {unit_name()} is live. This dry run shows what it would publish.")
            return _to_run(result.preview)
        else:
            flash(f"Now {unit_name()} is live. Its next run that passes reaches the shops.")
        return redirect(url_for("overview.index"))

    return work.start(
        f"Taking {unit_name()} live" if to_live else f"Pausing {unit_name()}",
        lambda place, unit: place.run(runs.set_live, unit, to_live),
        show,
    )


def _to_run(summary: Summary) -> Page:
    return redirect(url_for("runs.run", run_id=summary.run_id))


@pages.app_template_filter()
def is_of_items(field: str) -> bool:
    """A field's label ends with its file, unless it is an attribute of items."""
    return field.rpartition(" ")[2] not in LAYOUTS.keys() - ITEM_FILES
