"""What people do to files and folders by accident costs no more than it must."""

import json
import os
import shutil

import pytest

from pimbridge import database
from pimbridge.accumulator import history
from tests.support import SAMPLE, delta, item, product, snapshot, whole

UNSTORABLE = [b"NaN", b'"\\ud800"', b'"\\u0000"', b'"\xff"', b"1e999"]


def live(work, table="products"):
    return [row[0] for row in work.sql(f"SELECT id FROM {table} WHERE NOT deleted ORDER BY id")]


@pytest.mark.parametrize("between", [b",", b",\n  "])
@pytest.mark.parametrize("value", UNSTORABLE)
def test_a_bad_record_in_an_array_costs_only_itself(work, value, between):
    records = (
        b'{"EntityId": 70}',
        b'{"EntityId": 71, "Attributes": {"a": %s}}' % value,
        b'{"EntityId": 72}',
    )
    work.write("GEM/Product_1.json", b"[" + between.join(records) + b"]")
    assert work.load().code == 0
    assert live(work) == ["70", "72"]
    assert work.sql("SELECT line, entity_id FROM quarantine") == [(2, "71")]


@pytest.mark.parametrize("value", UNSTORABLE)
def test_a_bad_definition_costs_only_itself(work, value):
    members = (
        b'{"AttributeId": "ItemA", "SortOrder": 1.5}, {"AttributeId": "ItemB", "Name": %s}' % value
    )
    work.write(
        "GEM/AttributeFile.json", b'[{"EntityTypeId": "Item", "Attributes": [%s]}]' % members
    )
    work.load()
    assert live(work, "attribute_file") == ["ItemA"]
    assert work.sql("SELECT entity_id FROM quarantine") == [("ItemB",)]


def test_an_attribute_file_that_lost_its_item_group_holds_the_first_run(work):
    groups = json.loads((SAMPLE / "SHARED/AttributeFile.json").read_text())
    work.with_sample().write(
        "SHARED/AttributeFile.json", groups[1], json.dumps(groups[2]).encode()[:-9]
    )
    result = work.run("--bu", "gm")
    assert (result.code, "defines no Item attribute" in result.err) == (1, True)


def test_prune_refuses_a_snapshot_from_which_an_entity_is_excluded(work):
    work.write(delta(1), product(1, item(11)))
    work.write(snapshot(2), product(1, item(11)), product(2))
    work.load()
    work.cli("exclude", snapshot(2), "--entity", 1, "--yes")
    result = work.cli("prune", "--yes")
    assert (result.code, "excluded entity" in result.err, live(work)) == (2, True, ["1", "2"])


def test_an_empty_upload_over_a_loaded_snapshot_part_holds_nothing(work):
    work.with_sample(products=False).write(snapshot(1), whole(product(1, item(11))))
    work.load()
    work.write(snapshot(1))
    assert (work.load().code, work.generate().code) == (1, 0)


def test_the_folder_above_the_export_is_not_taken_for_a_unit(work):
    result = work.with_sample().cli("load", work.folder)
    assert (result.code, str(work.export) in result.err) == (2, True)


def test_a_stray_folder_and_a_dangling_link_are_skipped_with_a_word(work):
    work.write(delta(1), product(1))
    work.write("2025-old/x.json", product(2))
    (work.export / delta(2)).symlink_to("nowhere")
    result = work.load()
    assert (result.code, live(work)) == (0, ["1"])
    assert "2025-old" in result.err
    assert delta(2) in result.err


def test_an_excluded_failure_stays_excluded_in_a_copy_of_the_folder(work):
    work.write(delta(1), b"garbage")
    work.load()
    work.cli("exclude", delta(1), "--yes")
    assert work.cli("load", shutil.copytree(work.export, work.folder / "copy")).code == 0


def test_a_touched_file_has_not_gone(work):
    path = work.write(delta(1), product(1))
    work.load()
    os.utime(path, (0, 0))
    assert "gone" not in work.cli("replay", "--from-event", 1).err


def test_a_load_says_what_a_correction_deletes(work):
    work.write(delta(1), product(1), product(2), product(3))
    work.load()
    work.write(delta(1), product(1))
    assert "Deleted 2 entities that" in work.load().err


def test_deletions_that_snapshots_repeat_are_not_all_read_again(work):
    work.write(snapshot(1), product(1, item(11)))
    for day in range(2, 8):
        work.write(snapshot(day), {"EntityId": 1, "Deleted": True})
    work.load()
    with database.connect(work.dsn) as db:
        assert len(history.steps(db.use("gm"), "products", ["1"])["1"]) == 3
    assert work.sql(
        "SELECT deleted, source_file, data -> 'Items' -> 0 -> 'EntityId' FROM products"
    ) == [(True, snapshot(7), 11)]


def test_an_argument_that_is_not_text_is_a_wrong_call(work):
    assert work.cli("explain", "\udcff").code == 2
