"""The answers to the operator's questions, as a person reads them."""

from os.path import commonprefix

from pimbridge.cli.terminal import LONGEST, as_text, place, say, shortened, table, when
from pimbridge.operations.files import Event, Events, FileVersion, Quarantine
from pimbridge.operations.history import Change, History
from pimbridge.operations.status import RunEntry, Status


def status(units: list[Status]) -> None:
    headers = ("Unit", "Mode", "Products", "Failed", "Waiting", "Quarantined", "Last run (UTC)")
    table(headers, map(_overview, units))
    for unit in units:
        say(f"\n{unit.business_unit}")
        if unit.last_file:
            say(f"  Last file: {unit.last_file}, loaded {when(unit.last_file_loaded_at)} UTC")
        else:
            say("  No file is loaded.")
        if unit.published_run and unit.last_run and not unit.last_run.is_current:
            say(f"  The shops have an earlier run: {unit.published_run}")
        for problem in unit.problems:
            say(f"  {problem.message}\n    Next: {problem.next_step}")
            if problem.report:
                say(f"    Report: {place(problem.report)}")
        if not unit.problems:
            say("  Nothing needs you.")


def _overview(unit: Status) -> list[object]:
    run = unit.last_run
    last_run = f"{run.started_at:%F %R} {run.status}" if run else ""
    counts = (unit.products, unit.failed_files, unit.waiting_files, unit.quarantined)
    return [unit.business_unit, unit.mode, *counts, last_run]


def runs(entries: list[RunEntry]) -> None:
    rows = []
    for run in entries:
        state = f"{run.status}, in the shops" if run.is_current else run.status
        rows.append((run.run_id, state, run.items, place(run.folder or "expired")))
    table(("Run", "Status", "Items", "Folder"), rows)


def events(answer: Events) -> None:
    for file in answer.files:
        say(f"{file.key}, version {file.version}: {_file_state(file)}")
    if answer.files:
        say()
    table(("Id", "Time (UTC)", "Event", "File", "Details"), map(_event_row, answer.events))


def _file_state(file: FileVersion) -> str:
    notes = [file.status, file.error] if file.error else [file.status]
    if file.is_excluded:
        notes.append("excluded")
    if file.is_withdrawn:
        notes.append("withdrawn by a later version")
    if file.excluded_entities:
        notes.append(f"excluded for {', '.join(file.excluded_entities)}")
    return "; ".join(notes)


def _event_row(event: Event) -> list[str]:
    counts = {
        "inserted": event.records_inserted,
        "updated": event.records_updated,
        "deleted": event.records_deleted,
        "unchanged": event.records_unchanged,
        "rejected": event.records_rejected,
    }
    details = [f"{count:,} {name}" for name, count in counts.items() if count]
    if event.error_message:
        details.append(event.error_message)
    if event.awaits_replay:
        details.append("marked for replay")
    for name, value in event.metadata.items():
        if value is True:
            details.append(name.removeprefix("is_"))
        elif value:
            details.append(f"{name}: {shortened(value)}")
    file_name = (event.source_file or "").rpartition("/")[2]
    return [str(event.id), when(event.event_time), event.event_type, file_name, ", ".join(details)]


def quarantine(answer: Quarantine) -> None:
    for record in answer.records:
        entity = f", entity {record.entity_id}" if record.entity_id else ""
        state = "" if record.is_open else " (resolved)"
        say(f"{record.source_file} line {record.line}{entity}{state}")
        say(f"  Rejected: {record.reason}\n  {' '.join(record.raw[:160].split())}")
    if not answer.total:
        say("No quarantined line needs you.")
    elif more := answer.total - len(answer.records):
        say(f"There are {more:,} more. Raise --limit to see them.")


def history(entities: list[History]) -> None:
    for entity in entities:
        say(f"{entity.table} {entity.id} is {entity.state}. Records merged: {entity.records:,}.")
        if entity.earlier_changes:
            say(f"Earlier changes: {entity.earlier_changes:,}. Raise --limit to see them.")
        for change in entity.changes:
            _show_change(change)
        for record in entity.ignored:
            source = f"{record.file} version {record.version} line {record.line}"
            say(f"\nNot merged: {source} is {record.why}")


def _show_change(change: Change) -> None:
    line = f" line {change.line}" if change.line else ", which no longer lists it"
    say(f"\n{when(change.stamp)} {change.effect} by {change.file}{line}")
    if change.fields:
        rows = [(f.item_id, f.field, *_differing_parts(f.before, f.after)) for f in change.fields]
        table(("Item", "Field", "Before", "After"), rows)


def _differing_parts(before: object, after: object) -> tuple[str, str]:
    """Shorten two values. What they share is dropped first, so that the change stays visible."""
    if (
        isinstance(before, list)
        and isinstance(after, list)
        and set(map(str, before)) != set(map(str, after))
    ):
        before, after = [x for x in before if x not in after], [x for x in after if x not in before]
    old, new = as_text(before), as_text(after)
    start = len(commonprefix([old, new])) - LONGEST // 2  # noqa: RUF071 (these are not paths)
    if start > 0 and max(len(old), len(new)) > LONGEST:
        old, new = f"…{old[start:]}", f"…{new[start:]}"
    return shortened(old), shortened(new)
