"""What a run says about itself, and the verdict on it."""

from datetime import UTC, datetime

from pimbridge.database import Database
from pimbridge.heiler.feed import Feed
from pimbridge.jsonb import Json
from pimbridge.runs import checks, published_items, report

LISTED = 100  # the most entries of one kind that a manifest lists


class Review:
    """A written feed, set against the last published run."""

    def __init__(self, db: Database, feed: Feed, files: dict[str, Json], holds: list[str]) -> None:
        self.db, self.feed, self.files = db, feed, files
        last = next(iter(db.dicts("get_last_published_run")), None)
        before = (
            published_items.unpack(last["roster"]) if last else published_items.PublishedItems()
        )
        self.compared_with = last and last["id"]
        self.files_before = last["manifest"]["files"] if last else {}
        self.holds = [
            *holds,
            *checks.emptiness(feed),
            *checks.shrinkage(feed.config.limits, feed.roster, files, before, self.files_before),
        ]
        self.renumbered = feed.roster.follow(before)
        self.changes = feed.roster.changes_since(before)

    def is_held(self, force: bool) -> bool:
        return checks.NO_ITEMS in self.holds or (bool(self.holds) and not force)

    def manifest(self, run_id: str, outcome: str, is_shadow: bool, sources: Json) -> Json:
        counts = {kind: len(numbers) for kind, numbers in self.changes.items()}
        return {
            "business_unit": self.db.unit,
            "run_id": run_id,
            "generated_at": datetime.now(UTC),
            "outcome": outcome,
            "is_shadow": is_shadow,
            "holds": self.holds,
            "files": self.files,
            **sources,
            "findings": dict(sorted(self.feed.findings.counts.items())),
            "compared_with": self.compared_with,
            "items": {"total": len(self.feed.roster.ids), **counts},
            "item_numbers_changed": len(self.renumbered),
            "item_number_changes": [change._asdict() for change in self.renumbered[:LISTED]],
        }

    def report(self, manifest: Json) -> bytes:
        earlier = self.db.column("list_earlier_manifests", most=report.RUNS_CHARTED - 1)[::-1]
        return report.render(manifest, earlier, self.changes, self.feed.findings, self.files_before)
