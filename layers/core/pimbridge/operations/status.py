"""Is a unit up to date, and what needs a person?"""

from datetime import datetime
from typing import Literal

from msgspec import Struct, structs

from pimbridge.accumulator import quarantine
from pimbridge.database import Database
from pimbridge.operations import problems
from pimbridge.operations.context import Context
from pimbridge.queries import query
from pimbridge.runs import publish


class RunEntry(Struct):
    run_id: str
    started_at: datetime
    status: str
    is_current: bool  # it is the one that the shops have
    items: int | None  # None until its files are written
    rows: dict[str, int]  # by each CSV's standard name
    folder: str | None  # None once it has expired


class OpenProblem(Struct):
    kind: str  # its heading in docs/runbook.md
    message: str
    next_step: str
    report: str | None


class Overview(Struct):
    products: int
    categories: int
    last_file: str | None
    last_file_loaded_at: datetime | None
    failed_files: int
    waiting_files: int
    published_run: str | None


class Status(Overview):
    business_unit: str
    mode: Literal["live", "shadow"]
    quarantined: int
    last_run: RunEntry | None
    problems: list[OpenProblem]


@query
def get_overview(db: Database) -> Overview: ...


@query
def list_run_entries(db: Database, most: int) -> list[RunEntry]: ...


def status(context: Context) -> Status:
    db = context.db
    with db.snapshot():
        return Status(
            business_unit=db.unit,
            mode="live" if publish.is_live(db, context.destination) else "shadow",
            quarantined=len(quarantine.open_lines(db)),
            last_run=next(iter(list_run_entries(db, 1)), None),
            problems=[
                OpenProblem(problem.kind, problem.message, problem.next_step, problem.report)
                for problem in problems.find(db)
            ],
            **structs.asdict(get_overview(db)),
        )


def runs(context: Context, limit: int = 35) -> list[RunEntry]:
    """The newest first."""
    return list_run_entries(context.db, limit)
