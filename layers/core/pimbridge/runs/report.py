"""What a run says about itself: its manifest, its HTML report, and its holds as plain text."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import jinja2
import msgspec

from pimbridge import jsonb, storage
from pimbridge.command_lines import approve_command
from pimbridge.config.layout import MANIFEST, REPORT
from pimbridge.database import Database
from pimbridge.queries import query
from pimbridge.runs.records import Cause, Hold, Manifest, Review, Run
from pimbridge.text import printable

_RUNS_CHARTED = 14
_FIELDS_CHARTED = 20
_SHOWN = 60  # characters of a value in a message


@query
def list_earlier_runs(db: Database, id: str, most: int) -> list[Run]: ...


def write(db: Database, folder: str, manifest: Manifest, review: Review) -> None:
    storage.write(f"{folder}/{REPORT}", _render(db, manifest, review).encode())
    storage.write(f"{folder}/{MANIFEST}", msgspec.json.format(jsonb.encode(manifest)) + b"\n")


def causes_of(holds: list[Hold]) -> list[Cause]:
    """Each file or change once, though it may be behind several holds."""
    found: dict[str, Cause] = {}
    for cause in (cause for hold in holds for cause in hold.causes):
        found.setdefault(cause.command or cause.text, cause)
    return list(found.values())


def details(hold: Hold) -> Iterator[str]:
    """The lines that follow a hold's message."""
    if whole := [example.id for example in hold.examples if example.before == example.after]:
        yield f"such as {', '.join(whole)}"
    for example in hold.examples:
        if example.before != example.after:
            before, after = (_shortened(text) for text in (example.before, example.after))
            yield f"{example.id}: {before!r} is now {after!r}"


def cause_lines(holds: list[Hold]) -> Iterator[str]:
    for cause in causes_of(holds):
        yield f"Cause: {cause.text}."
        if cause.command:
            yield f"  To withdraw it: {cause.command}"


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"


def _render(db: Database, manifest: Manifest, review: Review) -> str:
    """One HTML file that needs nothing else."""
    earlier = list_earlier_runs(db, manifest.run_id, _RUNS_CHARTED - 1)
    runs = [*(run.manifest for run in reversed(earlier)), manifest]
    counts = [(run, {file.csv_name: file.rows for file in run.files.values()}) for run in runs]
    files = [
        {
            "name": name,
            "rows": file.rows,
            "before": review.rows_before.get(file.csv_name),
            "bars": [(run.run_id, run.outcome, rows.get(file.csv_name, 0)) for run, rows in counts],
        }
        for name, file in sorted(manifest.files.items(), key=lambda entry: entry[0].lower())
    ]
    return _template().render(
        run=manifest,
        review=review,
        causes=causes_of(review.holds),
        approve=approve_command(db, manifest.run_id),
        files=files,
        charted=review.fields[:_FIELDS_CHARTED],
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["number"] = "{:,}".format
    return environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
