"""Problems with the files that arrive."""

from collections.abc import Iterator
from shlex import quote

from pimbridge.accumulator import ledger, snapshots
from pimbridge.config import settings
from pimbridge.database import Database
from pimbridge.inriver.names import DEFINITIONS, PRODUCTS
from pimbridge.operations.problems.problem import (
    GRACE,
    SILENCE,
    Problem,
    age_of,
    exclude_command,
    options,
)


def find(db: Database) -> list[Problem]:
    return [*_files(db), *_snapshot(db), *_silence(db)]


def _files(db: Database) -> Iterator[Problem]:
    bu = options(db)
    for file in db.dicts("describe_unloaded_files", status="failed"):
        advice = "Have it sent again" + (
            " under the same key, or" if file["is_replaceable"] else ", and"
        )
        yield Problem(
            "file-error",
            file["id"],
            f"Files that cannot be read: {file['count']}. The latest is {file['key']}: "
            f"{file['error']}.",
            f"{advice}: {exclude_command(db, file['key'], file['version'])}",
        )
    for file in db.dicts("describe_unloaded_files", status="waiting"):
        is_killer = file["open_attempts"] >= ledger.MAX_CRASHES
        cause = "its loader keeps dying" if is_killer else file["error"] or "not tried yet"
        yield Problem(
            "waiting-files",
            "",
            f"Files that wait to be loaded: {file['count']}, such as {file['key']}: {cause}.",
            f"A load or sweep tries again. If this lasts: pimbridge events {quote(file['key'])} "
            f"{bu}",
            is_alert=age_of(file["since"]) > GRACE,
        )
    for line in db.dicts("describe_quarantine"):
        yield Problem(
            "quarantine",
            line["file_id"],
            f"Quarantined records: {line['count']}. The latest is {line['source_file']} line "
            f"{line['line']}: {line['reason']}.",
            "Have the records sent again, or correct the file. To see them: pimbridge quarantine "
            f"{bu}",
        )
    for replay in db.dicts("describe_replay"):
        message = f"Files still marked for replay: {replay['count']}."
        yield Problem(
            "replay", "", message, f"pimbridge replay {bu}", age_of(replay["since"]) > GRACE
        )
    for event in db.dicts("list_recent_corrections"):
        yield Problem(
            "correction",
            event["id"],
            f"{event['source_file']} was written again. Entities that this changed: "
            f"{event['changed']}.",
            "Nothing, if that was meant. If not: "
            + exclude_command(db, event["source_file"], event["version"]),
        )


def _snapshot(db: Database) -> Iterator[Problem]:
    if not (snapshot := snapshots.inspect(db)):
        return
    (facts,) = db.dicts("describe_snapshot", stamp=snapshot.stamp)
    name, is_settled = f"snapshot of {snapshot.stamp}", age_of(facts["loaded_at"]) > GRACE
    if snapshot.unloaded:
        message = (
            f"The {name} is partly loaded, which holds every run: "
            f"{', '.join(snapshot.unloaded[:5])}."
        )
        yield Problem(
            "partial-snapshot", snapshot.stamp, message, "Have the part sent again.", is_settled
        )
    elif facts["absent"]:
        yield Problem(
            "absent-products",
            snapshot.stamp,
            f"Live products that the {name} lacks: {facts['absent']}.",
            f"If that snapshot is complete: pimbridge prune {options(db)}",
            is_settled,
        )
    is_patching = settings.stored(db).get("delta_mode", {}).get("value") == "patch"
    if (
        is_patching
        and facts["follows_deltas"]
        and facts["attributes_dropped"] + facts["items_dropped"]
    ):
        yield Problem(
            "whole-entity-deltas",
            snapshot.stamp,
            f"The {name} dropped what no delta had removed: {facts['attributes_dropped']} values, "
            f"{facts['items_dropped']} items.",
            "If inRiver's deltas carry whole entities, set delta_mode to replace.",
            is_alert=False,
        )


def _silence(db: Database) -> Iterator[Problem]:
    for table, what in ((PRODUCTS, "product file"), (DEFINITIONS, "AttributeFile")):
        if age_of(last := db.value("get_last_arrival", entity_type=table)) > SILENCE:
            message = f"No {what} has arrived since {last:%F %R} UTC."
            yield Problem("no-files", table, message, "Check that inRiver's export is running.")
