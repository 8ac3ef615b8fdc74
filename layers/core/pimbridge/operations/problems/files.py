"""Problems with the files that arrive."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from shlex import quote

from msgspec import Struct

from pimbridge.accumulator import ledger, quarantine
from pimbridge.database import Database
from pimbridge.inriver.names import DEFINITIONS, PRODUCTS
from pimbridge.operations.problems import listings, snapshots
from pimbridge.operations.problems.problem import (
    GRACE,
    SILENCE,
    Problem,
    age_of,
    exclude_command,
    options,
)
from pimbridge.queries import query
from pimbridge.text import counted


class PendingFiles(Struct):
    """One of several files that still have to be read, and how many those are."""

    id: int
    key: str
    version: str
    error: str | None
    open_attempts: int
    repeated_errors: int
    retry_at: datetime | None
    is_replaceable: bool
    count: int
    since: datetime


class Correction(Struct):
    id: int
    source_file: str
    version: str
    changed: int


class UnclearStamps(Struct):
    id: int
    key: str
    time_zone: str
    count: int
    seen_at: datetime


@query
def describe_unloaded_files(db: Database, status: str) -> PendingFiles | None: ...


@query
def describe_replay(db: Database) -> PendingFiles | None: ...


@query
def list_recent_corrections(db: Database) -> list[Correction]: ...


@query
def list_incomplete_corrections(db: Database) -> list[tuple[int, str]]: ...


@query
def describe_unclear_stamps(db: Database) -> UnclearStamps | None: ...


@query
def get_last_arrival(db: Database, entity_type: str) -> datetime: ...


def find(db: Database) -> list[Problem]:
    return [
        *_failed(db),
        *_waiting(db),
        *_quarantine(db),
        *_corrections(db),
        *listings.find(db),
        *snapshots.find(db),
        *_unclear_stamps(db),
        *_silence(db),
    ]


def _failed(db: Database) -> Iterator[Problem]:
    if file := describe_unloaded_files(db, "failed"):
        advice = " under the same key, or" if file.is_replaceable else ", and"
        yield Problem(
            "file-error",
            file.id,
            f"{file.key} cannot be read: {file.error}."
            + _in_all(file.count, "files cannot be read"),
            f"Have it sent again{advice} exclude it: "
            + exclude_command(db, file.key, file.version),
        )


def _waiting(db: Database) -> Iterator[Problem]:
    if file := describe_unloaded_files(db, "waiting"):
        yield Problem(
            "waiting-files",
            "",
            f"{file.key} waits to be loaded: {_why_waiting(file)}."
            + _in_all(file.count, "files wait"),
            f"Fix the cause. To try again at once: pimbridge replay {options(db)}",
            is_alert=age_of(file.since) > GRACE,
        )
    if file := describe_replay(db):
        yield Problem(
            "replay",
            "",
            f"{file.key} is still marked for replay: {_why_waiting(file)}."
            + _in_all(file.count, "files are marked"),
            f"pimbridge replay {options(db)}",
            is_alert=age_of(file.since) > GRACE,
        )


def _why_waiting(file: PendingFiles) -> str:
    if file.open_attempts >= ledger.MAX_CRASHES:
        return "its loader keeps dying"
    if file.retry_at:
        return (
            f"{file.repeated_errors} attempts in a row have failed, the last with {file.error}. "
            f"The sweep now tries less often, next at {file.retry_at:%F %R} UTC"
        )
    return file.error if file.error and file.repeated_errors else "no attempt has finished yet"


def _quarantine(db: Database) -> Iterator[Problem]:
    if lines := quarantine.open_lines(db):
        latest = lines[0]
        yield Problem(
            "quarantine",
            latest.file_id,
            f"{latest.source_file} line {latest.line} is quarantined: {latest.reason}."
            + _in_all(len(lines), "lines are quarantined"),
            "Have the whole entities sent again, or correct the file. To see the lines: "
            f"pimbridge quarantine {options(db)}",
        )


def _corrections(db: Database) -> Iterator[Problem]:
    for event in list_recent_corrections(db):
        entities = counted(event.changed, "entity", "entities")
        yield Problem(
            "correction",
            event.id,
            f"{event.source_file} replaces an earlier version. That changed {entities}.",
            "Nothing, if that was meant. If not: "
            + exclude_command(db, event.source_file, event.version),
        )
    for file_id, key in list_incomplete_corrections(db):
        yield Problem(
            "incomplete-correction",
            file_id,
            f"The new version of {key} has a rejected line, so its earlier version still counts.",
            "Have it sent once more, or exclude the earlier version. To see the versions: "
            f"pimbridge events {quote(key)} {options(db)}",
        )


def _unclear_stamps(db: Database) -> Iterator[Problem]:
    if file := describe_unclear_stamps(db):
        yield Problem(
            "unclear-stamp",
            file.id,
            f"The stamp of {file.key} is in an hour that the clocks of {file.time_zone} repeated "
            "or skipped, so an older file of that night may have overwritten a newer one."
            + _in_all(file.count, "files have such a stamp"),
            "The next snapshot repairs that. If it cannot wait, have the entities in those files "
            f"sent again. To see its effect: pimbridge events {quote(file.key)} {options(db)}",
            is_alert=age_of(file.seen_at) < timedelta(hours=23),  # so it is announced once
        )


def _silence(db: Database) -> Iterator[Problem]:
    for table, what in ((PRODUCTS, "product file"), (DEFINITIONS, "AttributeFile")):
        if age_of(last := get_last_arrival(db, table)) > SILENCE:
            message = f"No {what} has arrived since {last:%F %R} UTC."
            yield Problem("no-files", table, message, "Check that inRiver's export is running.")


def _in_all(count: int, what: str) -> str:
    return f" In all, {count:,} {what}." if count > 1 else ""
