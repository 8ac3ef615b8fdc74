"""The Overview screen: each unit's health, and one unit's problems, runs and files."""

from flask import Blueprint, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue as Page

from pimbridge.operations import file_list, status
from pimbridge.ui import work
from pimbridge.units import ALL

_CHARTED = 30

pages = Blueprint("overview", __name__)


@pages.get("/")
def home() -> Page:
    if not g.units:
        return render_template("welcome.html")
    return redirect(url_for(".index", unit=min(g.units, key=lambda unit: unit == ALL)))


@pages.get("/<unit>/")
def index() -> Page:
    return render_template(
        "overview.html",
        status=work.run(status.status),
        runs=work.run(status.runs, _CHARTED),
        files=work.run(file_list.list_files, limit=_CHARTED).files,
        slots=_CHARTED,
    )


@pages.get("/<unit>/health")
def health() -> Page:
    """One unit's tile. The overview fetches the others' at once, so that none holds up the page."""
    return render_template("health.html", status=work.run(status.status))
