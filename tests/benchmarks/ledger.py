"""A unit with years of files behind it."""

import bisect
import os
import time
from datetime import UTC, datetime, timedelta
from unittest import mock

from botocore.client import BaseClient

from pimbridge import database
from pimbridge.accumulator import ledger, sweep
from pimbridge.inriver.names import Version
from tests.benchmarks.bench import ENVIRONMENT, Cost
from tests.benchmarks.catalog import key, write
from tests.benchmarks.lines import show

FILES = 100_000

# As if each had been loaded, without the hour that loading them would take.
MARK_LOADED = """
    WITH events AS (
        INSERT INTO file_processing_events (event_type, file_id, source_file)
        SELECT event_type, id, key
        FROM files, unnest(ARRAY['file_start', 'file_complete']) AS event_type
        RETURNING id, file_id, event_type
    )
    UPDATE files SET status = 'loaded', loaded_at = now(), event_id = events.id
    FROM events WHERE file_id = files.id AND event_type = 'file_complete'
"""


def many_files(session):
    """100,000 files in the ledger"""
    bench, now = session.new_bench(), datetime.now(UTC)
    stamps = [now - timedelta(minutes=15 * n) for n in range(FILES, 0, -1)]
    versions = [Version(key(stamp), "1", "", 0, stamp) for stamp in stamps]
    with database.connect(bench.dsn) as db:
        ledger.register(db.use("gm"), "s3://bucket", versions)
        db.script(MARK_LOADED)
        bench.settle()
        requests = []
        with _listing(versions, requests):
            start = time.perf_counter()
            sweep.discover(db, "s3://bucket", ["GEM"], float("inf"))
            assert not ledger.to_load(db)
        show(
            "a sweep that finds nothing, less S3",
            Cost(time.perf_counter() - start),
            note=f"{len(requests)} listings",
        )

    lines = [session.catalog.product(n) for n in range(100)]
    loader = bench.warm_loader()
    event = bench.upload(write(bench.folder / "delta", lines), key(now))
    show("a delta of 100 products, handlers", Cost(loader(event), loader.close()))
    show("status", bench.command("status"))
    show("events of one file", bench.command("events", versions[0].key.rpartition("/")[2]))


def _listing(versions, requests):
    """moto sorts the whole bucket for each page, which would be all that we measured."""
    keys = [version.key for version in versions]

    def call(client, operation, asked):
        requests.append(operation)
        after = bisect.bisect(keys, max(asked["Prefix"], asked.get("KeyMarker", "")))
        page = [v for v in versions[after : after + 1000] if v.key.startswith(asked["Prefix"])]
        fields = ("Key", "VersionId", "ETag", "Size", "LastModified")
        more = {"IsTruncated": True, "NextKeyMarker": page[-1].key} if len(page) == 1000 else {}
        return {"Versions": [dict(zip(fields, v[:5], strict=True)) for v in page], **more}

    os.environ.update(ENVIRONMENT)
    return mock.patch.object(BaseClient, "_make_api_call", call)
