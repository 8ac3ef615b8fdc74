"""The loader's limits and short cuts, none of which may change a result."""

import gzip
import json

import pytest

from pimbridge import database
from pimbridge.accumulator import history, reading, storing
from pimbridge.inriver import records
from tests.support import TREE, deletion, delta, item, node, product, snapshot

ROOT = {"EntityId": 500, "EntityTypeId": "Channel", "Attributes": {"ChannelName": "Web"}}


def test_the_root_of_the_tree_is_skipped_and_counted(work):
    from_root = [{"SourceEntityTypeId": "Channel", "SourceEntityId": 500}]
    work.deliver(TREE, ROOT, node(501, InboundLinks=from_root), node(502))
    work.deliver(TREE, ROOT, node(501, InboundLinks=from_root))
    event = work.last_event()
    assert (event["records_rejected"], event["metadata"]["skipped"]) == (0, 1)
    assert list(work.live("channel_nodes")) == ["501"]
    work.publish(product(1, item(11, ItemLegacyPIMItemNo="N")))
    assert not [kind for kind, entity in work.findings() if "50" in entity]


def test_a_listing_of_only_the_root_deletes_nothing(work):
    work.deliver(TREE, ROOT, node(501))
    assert work.deliver(TREE, ROOT).code == 1
    assert list(work.live("channel_nodes")) == ["501"]


@pytest.mark.parametrize(
    ("name", "start", "filler", "reason"),
    [
        ("Product_1.json.gz", b"[", b"1,", "records are bad: at line 1 it is not a JSON object"),
        ("Product_1.jsonl.gz", b"", b"x\n", "records are bad: at line 1 it is not JSON"),
        ("Product_1.json.gz", b"[[", b"1,", "a record is over 16 MiB"),
    ],
)
def test_a_file_of_junk_is_refused_and_the_next_loads(
    work, monkeypatch, name, start, filler, reason
):
    monkeypatch.setattr(records, "MAX_REJECTED", 1000)
    work.write(f"GEM/{name}", gzip.compress(start + filler * 9_000_000, 1))
    result = work.deliver(delta(1), product(1))
    assert (result.code, reason in result.out + result.err) == (1, True)
    assert (list(work.live()), work.sql("SELECT * FROM quarantine")) == (["1"], [])


def test_a_file_that_the_database_gives_up_on_fails_no_other(work, monkeypatch):
    add_records = storing.add_records

    def slow_for_one(db, file, *arguments, **options):
        if file.key == delta(1):
            db.script("SET LOCAL statement_timeout = 1")
            db.script("SELECT pg_sleep(1)")
        add_records(db, file, *arguments, **options)

    monkeypatch.setattr(storing, "add_records", slow_for_one)
    work.write(delta(1), product(1))
    assert work.deliver(delta(2), product(2)).code == 1
    assert list(work.live()) == ["2"]


def test_a_line_that_a_snapshot_repeats_is_not_parsed_again(work, monkeypatch):
    monkeypatch.setattr(reading, "_BATCH_BYTES", 1)
    lines = [
        product(1, item(11, V=1)),
        {"Id": "2", "FieldValues": {"ProductId": "P"}},  # stored in another form
        product(3, item(31), deletion(32, "Item")),  # not its own merge
        deletion(4),
        product(1, item(11, V=1)),
    ]
    work.deliver(snapshot(1), *lines, product(5, item(51, V=1)))
    first = work.live()
    work.deliver(delta(1), product(1, item(12)), deletion(2), product(4))

    parsed, parse = [], records.parse
    monkeypatch.setattr(records, "parse", lambda raw: parsed.append(raw) or parse(raw))
    work.deliver(snapshot(2), *lines, changed := product(5, item(51, V=2)))
    assert list(map(json.loads, parsed)) == [changed]
    assert work.live() == first | {"5": changed}
    assert work.sql("SELECT DISTINCT source_file FROM products") == [(snapshot(2),)]
    work.cli("replay", "--from-event", work.last_event()["id"])
    assert len(parsed) == 7


def test_loading_and_replaying_read_each_record_about_once(work, monkeypatch):
    read, steps = [], history.steps

    def counted(*arguments, **options):
        chains = steps(*arguments, **options)
        read.extend(step for chain in chains.values() for step in chain)
        return chains

    monkeypatch.setattr(history, "steps", counted)
    for day in range(1, 21):
        work.write(delta(day), product(1, item(day, V=day)))
    work.load()
    merged = work.live()
    assert (len(read), len(merged["1"]["Items"])) == (20, 20)
    work.sql("UPDATE products SET data = '{}'")
    work.cli("replay", "--from-event", 1)
    assert (len(read), work.live()) == (40, merged)


@pytest.fixture
def as_large_files(monkeypatch):
    monkeypatch.setattr(reading, "_LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(reading, "_BATCH_BYTES", 1)


def test_a_large_snapshot_that_fails_at_its_end_changes_nothing(work, as_large_files):
    work.deliver(snapshot(1), product(1))
    lines = b"".join(json.dumps(product(n, item(n))).encode() + b"\n" for n in range(2, 30))
    packed = gzip.compress(json.dumps(product(1)).encode() + b"\n" + lines)
    assert work.deliver(snapshot(2) + ".gz", packed[:-4]).code == 1
    assert work.sql("SELECT id, source_file FROM products") == [("1", snapshot(1))]
    assert work.sql("SELECT count(*) FROM records") == [(1,)]
    assert work.deliver(snapshot(2) + ".gz", packed).code == 0
    assert work.live()["29"] == product(29, item(29))


def test_a_product_that_a_snapshot_has_twice_counts_by_its_net_effect(work, as_large_files):
    work.deliver(snapshot(1), product(1), product(2))
    first = [product(1), product(2), product(3), product(4)]
    work.deliver(snapshot(2), *first, product(1, item(11)), product(3, item(31)), deletion(4))
    event = work.last_event()
    effects = ("inserted", "updated", "deleted", "unchanged")
    assert [event[f"records_{effect}"] for effect in effects] == [1, 1, 1, 4]
    assert work.live() == {"1": product(1, item(11)), "2": product(2), "3": product(3, item(31))}


def test_a_snapshots_short_cut_writes_the_rows_that_the_merge_would(work):
    for day in (1, 2):
        work.deliver(snapshot(day), product(1, item(11)), product(day + 1))
    rows = work.sql("SELECT * FROM products ORDER BY id")
    work.cli("replay", "--from-event", 1)
    assert work.sql("SELECT * FROM products ORDER BY id") == rows


def test_an_entitys_history_is_found_without_reading_a_large_files_index(work):
    work.with_sample().load()
    # A large snapshot that PostgreSQL has not analyzed yet.
    work.sql("""
        ALTER TABLE records SET (autovacuum_enabled = false);
        INSERT INTO records
        SELECT stamp, digest, file_id, n, n, size, is_deletion, is_whole, entity_type, n
        FROM (SELECT * FROM records WHERE entity_type = 'products' LIMIT 1) AS one,
            generate_series(1000000, 1100000) AS n
    """)
    with database.connect(work.dsn) as db, db.use("gm").transaction():
        assert len(history.steps(db, "products", [str(1000000 + n) for n in range(100)])) == 100
        read = db.script("SELECT pg_stat_get_xact_tuples_returned('records_file_id_idx'::regclass)")
        assert read.fetchone() == (0,)
