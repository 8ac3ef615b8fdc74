"""The Items screen: search, an item's cells with their sources, and its history."""

from itertools import groupby

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue as Page

from pimbridge import jsonb
from pimbridge.errors import UsageError
from pimbridge.operations import history, items
from pimbridge.operations.config_names import item_name
from pimbridge.operations.origins import Cell
from pimbridge.operations.search import Match
from pimbridge.ui import work
from pimbridge.ui.display import PAGE

_COLUMNS = 5  # of items.csv in the results, beside the Item# and the name
_MAIN_SOURCES = ("computed value", "computed file_name", "computed target_number")

pages = Blueprint("items", __name__, url_prefix="/<unit>/items")
pages.add_app_template_filter(item_name)


@pages.get("")
def index() -> Page:
    text = request.args.get("q", "").strip()
    matches = work.run(items.search_items, text, PAGE + 1) if text else []
    return _results(text, matches)


@pages.get("/item")
def item() -> Page:
    name = request.args["item"].strip()
    found = work.run(items.explain_item, name)
    if found.matches:
        return _results(name, found.matches)
    files = [
        (csv, [row.cells for row in rows]) for csv, rows in groupby(found.rows, lambda r: r.csv)
    ]
    cells = {cell.column: cell.value for row in found.rows[:1] for cell in row.cells}
    return render_template("item.html", name=name, item=found, files=files, cells=cells)


@pages.get("/history")
def changes() -> Page:
    name = request.args["item"].strip()
    try:
        entities, absence = work.run(history.history, name), ""
    except UsageError as error:
        entities, absence = [], str(error)
    return render_template("history.html", name=name, entities=entities, absence=absence)


@pages.app_template_filter()
def as_text(value: object) -> str:
    """A field's value as inRiver sent it."""
    return "" if value is None else value if isinstance(value, str) else jsonb.dumps(value)


@pages.app_template_filter()
def main_cell(row: list[Cell]) -> Cell | None:
    """The cell that a row of a value, a media file or a link is there for."""
    return next((cell for cell in row if cell.source in _MAIN_SOURCES), None)


def _results(text: str, matches: list[Match]) -> Page:
    """The columns that hold a searched word come first. Those that say nothing new are left out."""
    words = text.casefold().split()
    telling = {
        header: any(word in m.cells[header].casefold() for m in matches for word in words)
        for header in (matches[0].cells if matches else ())
        if any(m.cells[header] not in ("", m.item_number, item_name(m.cells)) for m in matches)
    }
    chosen = sorted(telling, key=lambda header: not telling[header])[:_COLUMNS]
    columns = [header for header in telling if header in chosen]
    return render_template("items.html", text=text, matches=matches, columns=columns)
