"""What is kept of each run: its row in the table `runs`, its manifest and its review."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from pimbridge.compare.folders import FileEntry
from pimbridge.compare.tally import Example, FieldCount
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.queries import query
from pimbridge.runs.feed import Reuse, is_final

Outcome = Literal["published", "held", "dry_run"]


class Cause(Struct):
    kind: Literal["file", "configuration", "other"]
    text: str
    command: str | None = None  # what undoes it
    file: str | None = None
    version: str | None = None


class Hold(Struct):
    """One reason not to publish a run."""

    rule: str  # the setting that gives its limit, or else a short name
    message: str
    field: str | None = None
    count: int | None = None
    examples: list[Example] = []
    causes: list[Cause] = []


class Review(Struct):
    """How a run differs from its baseline, and what holds it."""

    baseline: str  # in a sentence
    holds: list[Hold]
    fields: list[FieldCount] = []
    new_attributes: list[str] = []
    item_numbers: dict[str, list[str]] = {}  # the first that are added, removed and changed
    rows_before: dict[str, int] = {}  # by each file's default name
    findings: list[tuple[str, str, str]] = []  # examples: the kind, the entity and the detail


class Approval(Struct):
    by: str
    reason: str
    at: datetime
    is_forced: bool = False  # by --force, so before anyone had seen the run


class Renumbering(Struct):
    item_number: str
    item_entity_id: str
    problem: str


class Input(Struct, kw_only=True):
    newest_file: str | None
    files_not_loaded_count: int
    files_not_loaded: list[str]


class Manifest(Input, kw_only=True):
    """manifest.json. docs/holds.md explains each member."""

    business_unit: str
    run_id: str
    generated_at: datetime
    outcome: Outcome
    is_shadow: bool
    holds: list[str]
    approval: Approval | None = None
    approved_earlier: list[str] = []
    files: dict[str, FileEntry]
    findings: dict[str, int]
    compared_with: str | None
    items: dict[str, int]
    item_numbers_changed: int
    item_number_changes: list[Renumbering]
    reuse: Reuse | None = None

    def final_holds(self) -> list[str]:
        return list(filter(is_final, self.holds))

    def hashes(self) -> dict[str, str]:
        return {name: file.sha256 for name, file in self.files.items()}


class Attempt(Struct):
    """A run that may have failed, or still be under way."""

    id: str
    started_at: datetime
    status: str
    folder: str
    error: str | None
    manifest: Manifest | None
    blower_folder: str | None
    checked_state: str | None
    published_state: str | None
    accepted_at: datetime | None
    is_republishing: bool
    published_at: datetime | None
    triggered_at: datetime | None
    is_expired: bool


class Run(Attempt):
    """A run whose files were written."""

    manifest: Manifest
    blower_folder: str

    @property
    def is_held(self) -> bool:
        """Also true of a forced dry run, which lifts no hold."""
        return bool(self.manifest.holds) and not self.accepted_at


@query
def get_run(db: Database, id: str) -> Attempt | None: ...


@query
def get_newest_run(db: Database) -> Attempt | None: ...


@query
def get_last_written_run(db: Database) -> Run | None: ...


@query
def get_publishing_run(db: Database) -> Run | None: ...


@query
def get_published_run(db: Database, blower_folder: str | None = None) -> Run | None:
    """The last publication, in this folder or in any."""


class _Stored(Struct):
    review: Review


@query
def get_review(db: Database, id: str) -> _Stored | None: ...


def review_of(db: Database, run: Attempt) -> Review:
    """A run of 0.1.0, or an expired one, has only its manifest's sentences."""
    if stored := get_review(db, run.id):
        return stored.review
    return Review("", [Hold("", text) for text in run.manifest.holds] if run.manifest else [])


def find(db: Database, run_id: str) -> Attempt:
    if not (run := get_run(db, run_id)):
        raise UsageError(f"{db.unit} has no run {run_id}. See: pimbridge runs")
    return run


def written(run: Attempt) -> Run:
    if run.manifest is None:
        raise UsageError(f"Run {run.id} has no files: {run.error or 'it has not finished'}.")
    return Run(*(getattr(run, name) for name in run.__struct_fields__))


def kept(db: Database, run_id: str) -> Run:
    if (run := written(find(db, run_id))).is_expired:
        raise UsageError(f"The files of run {run_id} are no longer kept. See: pimbridge runs")
    return run
