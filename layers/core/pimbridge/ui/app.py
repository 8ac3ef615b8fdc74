"""Put the screens together, and show each failure as a sentence."""

from typing import Any

from flask import Flask, abort, current_app, g, render_template, request
from flask.typing import ResponseReturnValue as Page
from markupsafe import Markup
from werkzeug.exceptions import HTTPException, NotFound

from pimbridge.errors import PimbridgeError, UsageError
from pimbridge.text import printable
from pimbridge.ui import access, configuration, display, files, items, overview, runs, work

SCREENS = (overview.pages, runs.pages, items.pages, files.pages, configuration.pages)


def create(connect: work.Connect, place: str, can_run: bool, secret: str, root: str) -> Flask:
    app = Flask(__name__)
    access.protect(app, secret, root)  # first, so that nothing is done for a stranger
    app.config.update(CONNECT=connect, CAN_RUN=can_run, JOBS={}, MAX_CONTENT_LENGTH=500_000)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.finalize = _visible
    app.jinja_env.globals.update(
        place=place, screens=[screen.name for screen in SCREENS], jobs=work.jobs, PAGE=display.PAGE
    )
    for pages in (*SCREENS, work.pages, display.pages):
        app.register_blueprint(pages)
    app.url_value_preprocessor(_take_unit)
    app.url_defaults(_give_unit)
    app.before_request(_check_request)
    app.register_error_handler(Exception, _show_error)
    return app


def _visible(value: object) -> object:
    """Show hidden characters. A form's values pass through the filter `e`, which keeps them."""
    return printable(value) if type(value) is str else value


def _take_unit(endpoint: str | None, values: dict[str, Any] | None) -> None:
    g.unit, g.units = (values or {}).pop("unit", None), []


def _give_unit(endpoint: str, values: dict[str, Any]) -> None:
    if "unit" not in values and current_app.url_map.is_endpoint_expecting(endpoint, "unit"):
        values["unit"] = g.unit


def _check_request() -> None:
    if request.endpoint == "static":
        return
    if "\0" in "".join([request.path, *request.args.values(), *request.form.values()]):
        raise UsageError("The text holds a NUL character, which cannot be stored. Remove it.")
    g.units = work.target().units()
    if g.unit and g.unit not in g.units:
        abort(404)


def _show_error(error: Exception) -> Page:
    if isinstance(error, NotFound):
        message, status = "There is no such page.", 404
    elif isinstance(error, HTTPException):
        message, status = str(error.description), error.code or 500
    elif isinstance(error, PimbridgeError):
        message, status = str(error), 400
    else:
        current_app.logger.error("%s failed.", request.path, exc_info=error)
        message, status = (
            f"{str(error).strip()}\nThe terminal of pimbridge ui has the details.",
            500,
        )
    if "X-Page-Part" in request.headers:
        return Markup('<p class="error value">{}</p>').format(printable(message)), status
    return render_template("error.html", message=message), status
