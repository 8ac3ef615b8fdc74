"""A database that release 0.1.0 really made opens whole. make_release.py says what is in it."""

import shutil

import pytest

from tests.support import delta, product
from tests.upgrade import release

# Each table of the release that an upgrade must leave as it is, with the columns that it had.
KEPT = {
    "csv_template_config": "id, csv_name, column_name, source_type, source_value, transformation",
    "field_mapping": "id, inriver_entity, inriver_field, heiler_csv, heiler_column, active",
    "decorator_data": "id, entity_type, entity_id, decorator_type, decorator_value",
    "settings": "name, value",
    "files": "id, key, version, status, sha256",
    "file_processing_events": "id, event_type, source_file, records_processed, metadata::text",
    "records": "file_id, position, digest, entity_id",
    "exclusions": "file_id, entity_id",
    "prunes": "name_stamp",
    "runs": "id, status, folder, published_at",
}


@pytest.fixture
def old(work):
    work.runs = release.restore(work)
    return work


def upgrade(work):
    result = work.cli("migrate")
    assert result.code == 0, result.err


def rows(work):
    return {table: set(work.sql(f"SELECT {KEPT[table]} FROM {table}")) for table in KEPT}


def catalog(work):
    return {
        table: work.sql(f"SELECT id, data, deleted, source_file FROM {table} ORDER BY id")
        for table in ("products", "channel_nodes", "attribute_file")
    }


def ledger(work):
    return work.sql("""
        SELECT key, name_stamp, part, listing, record_count, rejected_count, is_excluded,
            is_withdrawn, ARRAY(SELECT entity_id FROM exclusions WHERE file_id = id)
        FROM files ORDER BY key
    """)


def run_files(work, run_id):
    folder = work.out / "_runs/gm" / run_id
    return {p.name: p.read_bytes() for p in folder.glob("*.csv") if p.name != "findings.csv"}


def test_all_that_was_stored_is_still_there(old):
    before = rows(old)
    upgrade(old)
    after = rows(old)
    assert all(before.values())
    for table in KEPT:
        assert before[table] <= after[table], table
    assert len(after["csv_template_config"]) == len(before["csv_template_config"])
    lines = old.cli("quarantine", "--json").json["records"]
    assert sorted(line["entity_id"] for line in lines) == ["5", "70"]  # and no Channel root


def test_the_upgraded_catalog_and_feed_equal_a_fresh_loads(old, new_workspace):
    fresh = new_workspace()
    shutil.copytree(old.export, fresh.export, dirs_exist_ok=True)
    assert fresh.load().code == 0
    for decision in release.DECISIONS:
        assert fresh.cli(*decision).code == 0
    assert catalog(old) != catalog(fresh)
    upgrade(old)
    assert catalog(old) == catalog(fresh)
    assert ledger(old) == ledger(fresh)
    assert (old.generate().code, fresh.generate().code) == (0, 0)
    assert old.feed() == fresh.feed()


def test_the_next_run_reads_no_file_again_and_is_published_with_the_fixes(old):
    assert {"N611", "N801", "N821"} <= set(old.cells("items.csv", "Item#"))
    starts = "SELECT count(*) FROM file_processing_events WHERE event_type = 'file_start'"
    before = old.sql(starts)
    result = old.run()
    assert result.code == 0, result.err
    assert old.sql(starts) == before
    assert old.manifest()["run_id"] not in old.runs
    assert old.manifest()["holds"] == []
    volts = dict(old.cells("itemdataflex.csv", "Item#", "Voltage"))
    assert {number: volts[number] for number in volts if number.startswith("N")} == {
        "N610": "115",
        "N612": "230",
        "N620": "115",
        "N701": "460",
        "N811": "115",
    }
    assert "Barcode" in old.rows("items.csv")[0]
    assert b"OLD" not in old.feed()["category.csv"]


def test_the_next_run_is_checked_against_the_last_one_of_the_release(old):
    old.sql("UPDATE settings SET value = '0' WHERE name = 'hold_above_rows'")
    old.write(delta(1), product(1, Deleted=True), product(62, Deleted=True))
    assert old.run().code == 1
    assert old.manifest()["run_id"] == old.runs[-1]


def test_an_old_run_can_be_republished_and_compared(old):
    first, last = old.runs
    assert run_files(old, first) != run_files(old, last)
    assert old.run().code == 0
    newest = old.feed()
    assert "Barcode" in old.cli("diff", first, last, "--bu", "gm").out
    result = old.cli("republish", first, "--bu", "gm", "--out", old.out)
    assert result.code == 0, result.err
    assert old.feed() == run_files(old, first)
    assert old.cli("live").code == 0
    assert old.generate("--force").code == 0  # that run had rows which were excluded since
    assert old.feed() == newest


def test_old_decisions_can_be_undone(old):
    upgrade(old)
    assert not old.live().keys() & {"80", "82", "90"}
    for decision in release.DECISIONS[1:]:
        assert old.cli(*decision, "--undo").code == 0
    assert old.live().keys() >= {"80", "82", "90"}


def test_the_questions_work_on_what_was_stored(old):
    upgrade(old)
    for question in ("status", "runs", "events", "history N612", "explain N612", "config check"):
        result = old.cli(*question.split())
        assert result.code == 0, (question, result.err)


def test_a_configuration_that_the_release_exported_can_be_imported(old, new_workspace):
    fresh = new_workspace()
    shutil.copytree(old.export, fresh.export, dirs_exist_ok=True)
    fresh.load()
    result = fresh.cli("config", "import", old.folder / "config", "--yes")
    assert result.code == 0, result.err
    assert fresh.generate().code == 0
    assert "Voltage" in fresh.rows("itemdataflex.csv")[0]


def test_the_error_that_a_killed_load_left_after_a_move_is_resolved(old):
    old.sql(f"""
        INSERT INTO files (
            key, version, version_no, location, etag, size, modified_at, kind, is_shared,
            sort_name, stamp, status, error, sha256
        )
        VALUES
            ('GEM/a.jsonl', '1', 1, '/before', 'a', 9, now(), 'delta', false, 'a', now(), 'failed',
                'this version has gone from the source', NULL),
            ('GEM/a.jsonl', '2', 2, '{old.export}', 'b', 9, now(), 'delta', false, 'a', now(),
                'loaded', NULL, 'abc')
    """)
    upgrade(old)
    assert "file-error" not in old.problems()
