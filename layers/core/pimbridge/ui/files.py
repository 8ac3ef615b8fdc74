"""The Files screen: each file's outcome and quarantined lines, and excluding a file."""

from typing import get_args

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from pimbridge.operations import file_list, files, repairs
from pimbridge.ui import work
from pimbridge.ui.display import PAGE, offset

_OUTCOMES = get_args(file_list.Outcome)
_MOST_LINES = 200

pages = Blueprint("files", __name__, url_prefix="/<unit>/files")


@pages.get("")
def index() -> Page:
    outcome = next((name for name in _OUTCOMES if name == request.args.get("outcome")), None)
    found = work.run(
        file_list.list_files, request.args.get("q", ""), outcome, offset=offset(), limit=PAGE
    )
    return render_template("files.html", found=found, outcomes=_OUTCOMES, outcome=outcome)


@pages.get("/quarantine")
def quarantine() -> Page:
    return render_template("quarantine.html", lines=work.run(files.quarantine, limit=_MOST_LINES))


@pages.get("/file")
def file() -> Page:
    key = request.args["key"]
    return render_template(
        "file.html",
        key=key,
        versions=work.run(file_list.list_files, key=key).files or abort(404),
        events=work.run(files.events, key, PAGE).events,
        lines=work.run(files.quarantine, key, resolved_too=True, limit=_MOST_LINES),
    )


@pages.post("/exclude")
def exclude() -> Page:
    """Show what excluding a file would do or, once that is confirmed, do it."""
    form = request.form.to_dict()
    key, undo, apply = request.form["key"], "undo" in form, "apply" in form

    def show(effect: repairs.Effect) -> Page:
        if not apply:
            return render_template("exclude.html", effect=effect, form=form, undo=undo)
        flash(f"The file {'counts again' if undo else 'is excluded'}. The next run shows it.")
        if run_id := form.get("run_id"):
            return redirect(url_for("runs.run", run_id=run_id))
        return redirect(url_for("files.file", key=key))

    return work.start(
        "Changing the catalog" if apply else "Working out what would change",
        lambda place, unit: place.run(
            repairs.exclude, unit, key, form.get("version"), undo=undo, apply=apply
        ),
        show,
    )
