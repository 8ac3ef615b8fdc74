"""What changes between two of a unit's runs."""

from pimbridge.batches import Progress
from pimbridge.compare.feeds import compare
from pimbridge.database import Database
from pimbridge.errors import UsageError
from pimbridge.jsonb import Json
from pimbridge.runs import published_items

_LISTED = 1000  # changed Item#s


def diff(db: Database, old_id: str | None, new_id: str | None, progress: Progress) -> Json:
    kept = {run["id"]: run for run in db.dicts("list_kept_runs")}
    if old_id is None or new_id is None:
        old_id, new_id = _default_runs(kept)
    for run_id in (old_id, new_id):
        if run_id not in kept:
            raise UsageError(f"{run_id} is not a run whose files are kept. See: pimbridge runs")
    old, new = kept[old_id], kept[new_id]
    return {
        "business_unit": db.unit,
        "old_run": {"run_id": old_id, "status": old["status"]},
        "new_run": {"run_id": new_id, "status": new["status"]},
        **_items(db, old_id, new_id),
        **compare(old["folder"], new["folder"], progress=progress, trust_hashes=True),
    }


def _default_runs(kept: dict[str, Json]) -> tuple[str, str]:
    """What the shops show against the newest run. If that is what they show, the two newest."""
    if len(kept) < 2:
        raise UsageError(
            "There are not two runs to compare yet. Make one with: pimbridge generate --dry-run"
        )
    newest, previous, *_ = kept
    published = [run for run in kept.values() if run["published_at"]]
    shown = max(published, key=lambda run: run["published_at"])["id"] if published else newest
    return previous if shown == newest else shown, newest


def _items(db: Database, old_id: str, new_id: str) -> Json:
    before, after = (
        published_items.unpack(db.value("get_kept_roster", id=id_)) for id_ in (old_id, new_id)
    )
    renumbered = after.follow(before)
    return {
        "items": {kind: len(numbers) for kind, numbers in after.changes_since(before).items()},
        "item_numbers_changed": len(renumbered),
        "item_number_changes": [change._asdict() for change in renumbered[:_LISTED]],
    }
