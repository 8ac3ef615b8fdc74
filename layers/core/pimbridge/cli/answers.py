"""The answers to the operator's questions, as a person reads them."""

from os.path import commonprefix
from typing import Any

from pimbridge.cli.terminal import LONGEST, as_text, place, say, shortened, table, when

_COUNTS = ("inserted", "updated", "deleted", "unchanged", "rejected")


def _name(key: str | None) -> str:
    return (key or "").rpartition("/")[2]


def status(units: Any) -> None:
    headers = ("Unit", "Mode", "Products", "Failed", "Waiting", "Quarantined", "Last run (UTC)")
    table(headers, map(_overview, units))
    for unit in units:
        loaded = f"loaded {when(unit['last_file_loaded_at'])} UTC"
        say(f"\n{unit['business_unit']}")
        say(
            f"  Last file: {unit['last_file']}, {loaded}"
            if unit["last_file"]
            else "  No file is loaded."
        )
        if (run_id := unit["published_run"]) and run_id != unit["last_run"]["run_id"]:
            say(f"  The shops have an earlier run: {run_id}")
        for problem in unit["problems"]:
            say(f"  {problem['message']}\n    Next: {problem['next_step']}")
            if problem["report"]:
                say(f"    Report: {place(problem['report'])}")
        if not unit["problems"]:
            say("  Nothing needs you.")


def _overview(unit: Any) -> list[object]:
    names = ("business_unit", "mode", "products", "failed_files", "waiting_files", "quarantined")
    run = unit["last_run"]
    return [*map(unit.get, names), run and f"{when(run['started_at'])[:16]} {run['status']}"]


def runs(found: Any) -> None:
    rows = (
        (
            r["run_id"],
            r["status"] + ", in the shops" * r["is_current"],
            r["items"],
            place(r["folder"] or "expired"),
        )
        for r in found
    )
    table(("Run", "Status", "Items", "Folder"), rows)


def events(answer: Any) -> None:
    for file in answer["files"]:
        notes = [file["status"], file["error"], file["is_excluded"] and "excluded"]
        notes.append(file["is_withdrawn"] and "withdrawn by a later version")
        notes.append(
            file["excluded_entities"] and f"excluded for {', '.join(file['excluded_entities'])}"
        )
        say(f"{file['key']}, version {file['version']}: {'; '.join(filter(None, notes))}")
    if answer["files"]:
        say()
    table(
        ("Id", "Time (UTC)", "Event", "File", "Details"),
        (
            (
                str(e["id"]),
                when(e["event_time"]),
                e["event_type"],
                _name(e["source_file"]),
                _details(e),
            )
            for e in answer["events"]
        ),
    )


def _details(event: Any) -> str:
    details = [f"{count:,} {name}" for name in _COUNTS if (count := event[f"records_{name}"])]
    details += [event["error_message"], event["awaits_replay"] and "marked for replay"]
    for name, value in event["metadata"].items():
        if value:
            details.append(
                name.removeprefix("is_") if value is True else f"{name}: {shortened(value)}"
            )
    return ", ".join(filter(None, details))


def quarantine(answer: Any) -> None:
    for record in answer["records"]:
        entity = f", entity {record['entity_id']}" if record["entity_id"] else ""
        say(
            f"{record['source_file']} line "
            f"{record['line']}{entity}{'' if record['is_open'] else ' (moot)'}"
        )
        say(f"  Refused: {record['reason']}\n  {' '.join(record['raw'][:160].split())}")
    if not answer["total"]:
        say("No refused record needs you.")
    elif more := answer["total"] - len(answer["records"]):
        say(f"And {more:,} more. See --limit.")


def history(entities: Any) -> None:
    for entity in entities:
        say(
            f"{entity['table']} {entity['id']} is {entity['state']}. Records merged: "
            f"{entity['records']:,}."
        )
        if entity["earlier_changes"]:
            say(f"Earlier changes: {entity['earlier_changes']:,}. See --limit.")
        for change in entity["changes"]:
            line = f" line {change['line']}" if change["line"] else ", which lacks it"
            say(f"\n{when(change['stamp'])} {change['effect']} by {change['file']}{line}")
            if change["fields"]:
                table(
                    ("Item", "Field", "Before", "After"),
                    (
                        (
                            f["item_id"],
                            f["field"],
                            *map(shortened, _contrast(f["before"], f["after"])),
                        )
                        for f in change["fields"]
                    ),
                )
        for record in entity["ignored"]:
            say(
                f"\nNot merged: {record['file']} version {record['version']} line "
                f"{record['line']} is {record['why']}"
            )


def _contrast(before: Any, after: Any) -> tuple[Any, Any]:
    """Two long values without what they share, so that shortening cannot hide the change."""
    if (
        type(before) is list
        and type(after) is list
        and set(map(str, before)) != set(map(str, after))
    ):
        before, after = [x for x in before if x not in after], [x for x in after if x not in before]
    old, new = as_text(before), as_text(after)
    start = len(commonprefix([old, new])) - LONGEST // 2  # noqa: RUF071 (these are not paths)
    if start > 0 and max(len(old), len(new)) > LONGEST:
        return f"…{old[start:]}", f"…{new[start:]}"
    return old, new
