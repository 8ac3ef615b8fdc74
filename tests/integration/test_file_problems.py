"""What status says about files, and what makes it stop."""

import gzip
import json
import os
import shlex
import time

import pytest

from pimbridge import database
from pimbridge.accumulator import ledger, reading
from pimbridge.accumulator.load import load_all
from tests.support import TREE, deletion, delta, item, node, product, resource, snapshot

SECOND_PART = TREE.replace("001", "002")


def nodes(work):
    return sorted(work.live("channel_nodes"))


def follow(work, kind):
    """Give the command that status advises."""
    advice = work.problems()[kind]["next_step"]
    result = work.cli(*shlex.split(advice.partition("pimbridge ")[2]), "--yes")
    assert result.code == 0, result.err


def write_days_ago(work, days, key, *records):
    moment = time.time() - days * 86_400
    os.utime(work.write(key, *records), (moment, moment))


@pytest.mark.parametrize(
    "key",
    [
        f"{TREE}.gz",
        "GM/Channel/channelstructure_001.ndjson.gz",
        "GEM/CHANNEL/2026-05-02/ChannelStructure_20260502_001.jsonl.gz",
    ],
)
def test_a_listing_stays_itself_under_another_ending_case_date_or_unit_folder(work, key):
    write_days_ago(work, 1, TREE, node(1), node(2))
    work.deliver(key, gzip.compress(json.dumps(node(1)).encode()))
    assert nodes(work) == ["1"]


def test_status_says_when_a_rejected_line_keeps_a_listing_from_deleting(work):
    work.deliver(TREE, node(1), node(2))
    work.deliver(TREE, node(1), b"[]\n")
    work.deliver(TREE, node(1), b"[1]\n")
    assert "keeps 1 category" in work.problems()["incomplete-listing"]["message"]
    work.deliver(TREE, node(1))
    assert (nodes(work), "incomplete-listing" in work.problems()) == (["1"], False)


def test_status_says_when_a_rejected_line_keeps_a_correction_from_replacing(work):
    work.deliver(delta(1), product(1))
    work.deliver(delta(1), product(2), b"[]\n")
    assert delta(1) in work.problems()["incomplete-correction"]["message"]
    work.deliver(delta(1), product(2))
    assert "incomplete-correction" not in work.problems()


@pytest.mark.parametrize("stamp", ["", "_2026050{}000000"])
def test_the_advised_command_removes_every_delivery_of_a_part_that_is_left_behind(work, stamp):
    def deliver(day, part, *records):
        key = f"GEM/CHANNEL/ChannelStructure{stamp.format(day)}_00{part}.jsonl"
        write_days_ago(work, 5 - day, key, *records)
        work.load()

    for day in (1, 2):
        deliver(day, 1, node(1, Attributes={"Day": day}))
        deliver(day, 2, node(2, Attributes={"Day": day}), node(3))
    assert "left-behind-part" not in work.problems()
    deliver(3, 1, node(1), node(3))
    assert "keeps 1 category" in work.problems()["left-behind-part"]["message"]
    follow(work, "left-behind-part")
    assert (nodes(work), "left-behind-part" in work.problems()) == (["1", "3"], False)


def test_a_part_that_is_written_again_unchanged_is_not_left_behind(work):
    write_days_ago(work, 3, SECOND_PART, node(2))
    work.deliver(TREE, node(1))
    assert "left-behind-part" in work.problems()
    work.deliver(SECOND_PART, node(2))
    assert "left-behind-part" not in work.problems()


def test_an_archived_listing_that_brings_categories_back_is_reported(work):
    old = "ChannelStructure_20260501000000_001.jsonl"
    work.write(f"GEM/CHANNEL/{old}", node(1), node(2))
    work.write(f"GEM/archive/{old}", node(1), node(2))
    work.deliver("GEM/CHANNEL/ChannelStructure_20260503000000_001.jsonl", node(1))
    follow(work, "left-behind-part")
    assert nodes(work) == ["1"]


def test_a_snapshot_with_only_a_date_shows_its_missing_part_and_can_be_pruned(work):
    work.write(delta(1), product(9))
    work.write("GEM/PRODUCT/ecommerce_full_20260502_001.jsonl", product(1))
    work.deliver("GEM/PRODUCT/ecommerce_full_20260502_003.jsonl", product(3))
    assert "part 2 has not arrived" in work.problems()["partial-snapshot"]["message"]
    work.deliver("GEM/PRODUCT/ecommerce_full_20260502_002.jsonl", product(2))
    assert work.cli("prune", "20260502", "--yes").code == 0
    assert work.live().keys() == {"1", "2", "3"}


def test_a_daily_file_that_is_written_again_is_no_correction(work):
    work.deliver("GEM/PRODUCT/ecommerce_20260502.jsonl", product(1))
    work.deliver("GEM/PRODUCT/ecommerce_20260502.jsonl", product(2))
    assert work.live().keys() == {"1", "2"}


@pytest.mark.parametrize(
    ("zone", "stamp", "is_unclear"),
    [
        ("America/New_York", "20251102010000", True),
        ("America/New_York", "20251102015959", True),
        ("America/New_York", "20251102005959", False),
        ("America/New_York", "20251102020000", False),
        ("America/New_York", "20250309023000", True),  # the hour that spring skips
        ("Australia/Lord_Howe", "20250406014500", True),  # half an hour is repeated
        ("UTC", "20251102013000", False),
    ],
)
def test_a_stamp_in_a_repeated_hour_is_reported_until_the_next_snapshot(
    work, zone, stamp, is_unclear
):
    work.set("stamp_time_zone", zone)
    work.deliver(f"GEM/PRODUCT/ecommerce_{stamp}.jsonl", product(1))
    assert ("unclear-stamp" in work.problems()) == is_unclear
    work.deliver(snapshot(1), product(1))
    assert "unclear-stamp" not in work.problems()


def numbered(item_id, **attributes):
    return item(item_id, ItemLegacyPIMItemNo=f"N{item_id}", **attributes)


WHOLE = product(
    1,
    numbered(11, ItemVoltage="115"),
    numbered(12),
    Attributes={"ProductId": "P1"},
    Resources=[resource("a.jpg")],
)
CUT_OFF = b'{"EntityId": 1, "Items": [{"EntityId": 11, "Attri\n'


@pytest.mark.parametrize(
    ("key", "record", "is_resolved"),
    [
        pytest.param(delta(3), WHOLE, True, id="restated"),
        pytest.param(delta(3), deletion(1), True, id="deleted"),
        pytest.param(snapshot(3), product(1), True, id="in a snapshot"),
        pytest.param(delta(2), product(2), True, id="corrected"),
        pytest.param(
            delta(3),
            WHOLE | {"Items": [numbered(11, ItemVoltage=None), deletion(12, "Item")]},
            True,
            id="restated as cleared and deleted",
        ),
        pytest.param(delta(3), product(1, numbered(11, ItemVoltage="9")), False, id="patched"),
        pytest.param(delta(3), WHOLE | {"Attributes": {}}, False, id="lacks a value"),
        pytest.param(
            delta(3), WHOLE | {"Items": [numbered(11), numbered(12)]}, False, id="lacks an item's"
        ),
        pytest.param(
            delta(3),
            {name: WHOLE[name] for name in WHOLE if name != "Resources"},
            False,
            id="lacks a list",
        ),
        pytest.param(
            delta(3), WHOLE | {"Items": [*WHOLE["Items"], item(13)]}, False, id="holds a fragment"
        ),
        pytest.param(snapshot(3), product(2), False, id="not in the snapshot"),
        pytest.param(snapshot(2), WHOLE, False, id="in an earlier snapshot"),
    ],
)
def test_only_what_makes_up_for_a_quarantined_line_resolves_it(work, key, record, is_resolved):
    work.write(delta(1), WHOLE)
    work.deliver(delta(2), CUT_OFF, product(2))
    work.deliver(key, record)
    assert ("quarantine" not in work.problems()) == is_resolved
    assert work.cli("quarantine", "--json").json["total"] == (0 if is_resolved else 1)


def test_a_patch_does_not_make_up_for_a_new_products_line(work):
    work.write(delta(1), CUT_OFF, product(2))
    work.write(delta(2), {"EntityId": 1, "Attributes": {"ProductId": "P1"}})
    work.deliver(delta(3), product(1, item(11), Attributes={"ProductId": "P1"}))
    assert "quarantine" in work.problems()
    work.deliver(delta(4), WHOLE)
    assert "quarantine" not in work.problems()
    work.cli("exclude", delta(4), "--yes")
    assert "quarantine" in work.problems()
    work.cli("exclude", delta(1), "--entity", 1, "--yes")
    assert "quarantine" not in work.problems()


def test_a_line_without_an_id_takes_a_snapshot_without_gaps_and_one_with_an_id_a_prune(work):
    work.write(delta(1), b"[]\n", CUT_OFF, product(2))
    totals = []
    for part in (2, 1):
        work.deliver(snapshot(2, part), product(part + 1))
        totals.append(work.cli("quarantine", "--json").json["total"])
    work.cli("prune", "--yes")
    assert (totals, "quarantine" in work.problems()) == ([2, 1], False)


@pytest.mark.parametrize("kind", ["waiting-files", "replay"])
def test_retries_of_a_repeating_exception_back_off_to_one_a_day(work, monkeypatch, kind):
    def fail(*arguments, **options):
        raise RuntimeError("the disk is on fire")

    work.write(delta(1), product(1))
    if kind == "replay":
        work.load()
        work.sql("UPDATE file_processing_events SET replay_date = now()")
    waits = []
    with monkeypatch.context() as patch, database.connect(work.dsn) as db:
        patch.setattr(reading, "read", fail)
        work.load()
        for _ in range(15):
            work.sql("UPDATE files SET retry_at = now() WHERE retry_at IS NOT NULL")
            assert len(list(load_all(db.use("gm"), ledger.to_load(db)))) == 1
            ((hours,),) = work.sql("SELECT extract(epoch FROM retry_at - now()) / 3600 FROM files")
            waits.append(round(float(hours or 0), 1))
        assert ledger.to_load(db) == []
    assert waits == [0] * 6 + [0.5, 1, 2, 4, 8, 16, 24, 24, 24]
    message = work.problems()[kind]["message"]
    assert "16 attempts in a row" in message and "the disk is on fire" in message
    assert work.cli("replay").code == 0
    assert (kind in work.problems(), work.live().keys()) == (False, {"1"})
