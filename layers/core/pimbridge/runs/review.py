"""What a run says about itself, and the verdict on it."""

from datetime import UTC, datetime

import msgspec

from pimbridge.database import Database
from pimbridge.jsonb import Json
from pimbridge.runs import checks, published_items, report
from pimbridge.runs.assembly import WrittenFile
from pimbridge.runs.feed import NO_ITEMS, Feed

LISTED = 100  # the most entries of one kind that a manifest lists


def _described(feed: Feed, written: WrittenFile) -> Json:
    file = feed.config.files[written.csv_name]
    last_sources = ((column.name, column.sources[-1]) for column in file.columns)
    return msgspec.structs.asdict(written) | {
        "dialect": msgspec.to_builtins(file.dialect),
        "columns": [
            {"name": name, "computed": source.value if source.type == "computed" else None}
            for name, source in last_sources
        ],
    }


class Review:
    """A written feed, set against the last published run."""

    def __init__(self, db: Database, feed: Feed, holds: list[str]) -> None:
        files = {name: _described(feed, file) for name, file in feed.files.items()}
        self.db, self.feed, self.files = db, feed, files
        checksums = {
            product: checksum
            for part in feed.index.parts.values()
            for product, checksum in zip(part.product_ids, part.checksums, strict=True)
        }
        self.items = published_items.PublishedItems(
            feed.item_ids,
            feed.item_numbers,
            [checksums[product] for product in feed.product_ids],
            [True] * len(feed.item_ids),
            feed.category_ids,
        )
        last = next(iter(db.dicts("get_last_published_run")), None)
        before = (
            published_items.unpack(last["roster"]) if last else published_items.PublishedItems()
        )
        self.compared_with = last and last["id"]
        self.files_before = last["manifest"]["files"] if last else {}
        self.holds = [
            *holds,
            *checks.shrinkage(feed.config.limits, self.items, files, before, self.files_before),
        ]
        self.renumbered = self.items.follow(before)
        self.changes = self.items.changes_since(before)

    def is_held(self, force: bool) -> bool:
        return NO_ITEMS in self.holds or (bool(self.holds) and not force)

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
            "items": {"total": len(self.items.ids), **counts},
            "item_numbers_changed": len(self.renumbered),
            "item_number_changes": [change._asdict() for change in self.renumbered[:LISTED]],
        }

    def report(self, manifest: Json) -> bytes:
        earlier = self.db.column("list_earlier_manifests", most=report.RUNS_CHARTED - 1)[::-1]
        return report.render(manifest, earlier, self.changes, self.feed.findings, self.files_before)
