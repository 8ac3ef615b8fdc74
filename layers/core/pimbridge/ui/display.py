"""How values are written on the pages, and the parts of a page's address."""

from datetime import UTC, datetime
from urllib.parse import urlencode

from flask import Blueprint, g, request
from markupsafe import Markup

from pimbridge.text import counted
from pimbridge.units import ALL

PAGE = 50  # rows
_TONES = {
    "good": ("published", "loaded", "live", "added", "filled"),
    "warn": ("held", "waiting", "quarantined"),
    "bad": ("failed", "removed", "lost"),
    "info": ("writing", "publishing", "changed", "dry_run"),
}

pages = Blueprint("display", __name__)
pages.add_app_template_filter(counted)


@pages.app_template_filter()
def number(count: int | None) -> str:
    return "" if count is None else f"{count:,}"


@pages.app_template_filter()
def sentence(text: str) -> str:
    """End a message with a full stop. Its first word may be an id, so that keeps its case."""
    return text if text.endswith((".", "?")) else f"{text}."


@pages.app_template_filter()
def words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


@pages.app_template_global()
def unit_name() -> str:
    """The page's unit in a sentence, where a bare "all" would read as every unit."""
    return "the target all" if g.unit == ALL else str(g.unit)


@pages.app_template_filter()
def tone(state: str) -> str:
    return next((tone for tone, states in _TONES.items() if state in states), "plain")


@pages.app_template_filter()
def when(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if moment else ""


@pages.app_template_filter()
def ago(moment: datetime) -> str:
    seconds = (datetime.now(UTC) - moment).total_seconds()
    for noun, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), noun)} ago"
    return "Just now"


@pages.app_template_global()
def current(is_current: bool) -> Markup:
    return Markup('aria-current="page"' if is_current else "")


@pages.app_template_global()
def offset() -> int:
    """How many rows of a list come before this page's."""
    return min(max(request.args.get("start", 0, int), 0), 10**9)


@pages.app_template_global()
def url_with(**changes: object) -> str:
    """This page with other parameters, from its first row unless `start` is among them."""
    parameters = {**request.args.to_dict(), "start": None, **changes}
    return "?" + urlencode({name: value for name, value in parameters.items() if value})


@pages.app_template_filter()
def entity_kind(table: str) -> str:
    return {"products": "Product", "channel_nodes": "Category"}.get(table, "Attribute")
