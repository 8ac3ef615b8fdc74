"""The Configuration screen: list a section's rows, edit one with a preview, and read the log."""

from typing import Any

import msgspec
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from pimbridge.config.rows import COLUMNS, FLAGS
from pimbridge.operations import config_names, config_preview, config_rows, configuration
from pimbridge.operations.config_names import Cells
from pimbridge.operations.config_rows import RowEdit
from pimbridge.ui import work
from pimbridge.ui.display import PAGE, offset
from pimbridge.ui.sections import SECTIONS, Section

_MOST_CHANGES = 200
_SECTION = f"/<any({', '.join(SECTIONS)}):tab>"

pages = Blueprint("configuration", __name__, url_prefix="/<unit>/configuration")


@pages.context_processor
def _for_templates() -> dict[str, Any]:
    tab = (request.view_args or {}).get("tab", "")
    return {"sections": SECTIONS, "tab": tab, "section": SECTIONS.get(tab), "flags": FLAGS}


@pages.get("")
def index() -> Page:
    return redirect(url_for(".rows", tab="columns"))


@pages.get(_SECTION)
def rows(tab: str) -> Page:
    section, text = SECTIONS[tab], request.args.get("q", "")
    only = {column: section.new_row[column] for column in section.only}
    if section.filter and (chosen := request.args.get(section.filter.column)):
        only[section.filter.column] = chosen
    found = work.run(config_rows.list_rows, section.table, text, only, offset(), PAGE)
    return render_template("rows.html", found=found, only=only)


@pages.get(f"{_SECTION}/new")
@pages.get(f"{_SECTION}/<int(max=2147483647):row_id>")
def form(tab: str, row_id: int | None = None) -> Page:
    section = SECTIONS[tab]
    if row_id is None:
        given = section.new_row | request.args.to_dict()
        blank = {column: given.get(column, "") for column in COLUMNS[section.table]}
        return _form(RowEdit(section.table, None, None, blank), {})
    row = work.run(config_rows.get_row, section.table, row_id) or abort(404)
    return _form(RowEdit(section.table, row_id, row.cells, row.cells), row.names)


@pages.post(f"{_SECTION}/save")
def save(tab: str) -> Page:
    section = SECTIONS[tab]
    typed = _typed(section)
    is_deletion = "delete" in request.form
    edit = msgspec.structs.replace(typed, after=None) if is_deletion else typed
    if is_deletion and request.form["delete"] != "confirmed":
        preview = work.run(config_preview.preview_row, edit)
        return _form(typed, {}, preview=preview, is_deletion=True)
    result = work.run(config_rows.save_row, edit)
    if result.is_outdated:
        now = result.row.cells if result.row else None
        names = result.row.names if result.row else {}
        return _form(_on_top_of(now, typed), names, outdated=typed), 409
    if result.problems:
        return _form(typed, {}, problems=result.problems), 422
    flash(f"The {section.noun} is {'deleted' if is_deletion else 'saved'}. The next run uses that.")
    return redirect(f"{url_for('.rows', tab=tab)}?{request.form.get('list', '')}", 303)


@pages.post(f"{_SECTION}/preview")
def preview(tab: str) -> Page:
    edit = _typed(SECTIONS[tab])
    found = work.run(config_preview.preview_row, edit)
    return render_template("preview.html", preview=found, cells=edit.after)


@pages.post(f"{_SECTION}/suggestions/<column>")
def suggestions(tab: str, column: str) -> Page:
    edit = _typed(SECTIONS[tab])
    found = work.run(config_names.suggest, column, edit.after or {})
    return render_template("suggestions.html", suggestions=found, column=column)


@pages.get("/log")
def log() -> Page:
    found = work.run(configuration.config_log, limit=_MOST_CHANGES)
    nouns = {section.table: section.noun for section in SECTIONS.values()}
    return render_template("log.html", log=found, nouns=nouns)


@pages.app_template_filter()
def unknown(cells: Cells) -> str:
    """What to say where a row's entity or field has no name."""
    is_record = cells.get("entity_type", "").strip().lower() in ("item", "category")
    return "Not in the catalog" if is_record else "Not in the AttributeFile"


def _form(edit: RowEdit, names: dict[str, str], **state: object) -> str:
    before = msgspec.json.encode(edit.before).decode()
    return render_template("form.html", edit=edit, before=before, names=names, **state)


def _typed(section: Section) -> RowEdit:
    """The form carries the row as it was when it opened, to show whether it has changed since."""
    form = request.form
    try:
        before = msgspec.json.decode(form["before"], type=Cells | None)
    except msgspec.DecodeError:
        abort(400)
    after = dict.fromkeys(COLUMNS[section.table], "") | (before or section.new_row)
    for field in section.fields:
        text = form.get(field.column, "false" if field.column in FLAGS else "")
        # A browser rewrites line ends, which is no edit.
        if _with_plain_line_ends(text) != _with_plain_line_ends(after[field.column]):
            after[field.column] = _with_plain_line_ends(text)
    return RowEdit(section.table, form.get("row_id", type=int), before, after)


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _on_top_of(now: Cells | None, edit: RowEdit) -> RowEdit:
    """The same edits, made to the row as it is now. If that is gone, they make a new row."""
    if now is None:
        return RowEdit(edit.table, None, None, edit.after)
    before, after = edit.before or {}, edit.after or {}
    changed = {column: text for column, text in after.items() if text != before.get(column)}
    return RowEdit(edit.table, edit.row_id, now, now | changed)
