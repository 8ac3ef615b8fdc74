import hashlib
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import msgspec
import pytest

from pimbridge import database, storage
from pimbridge.runs import run
from pimbridge.runs.publish import Destination
from tests.support import delta, item, parse_csv, product, whole


@pytest.fixture
def triggers(work):
    """The run ids that Blower is told of. A first run is published already."""
    work.publish(product(1, item(11)))
    return []


def generate(work, triggers, run_id, **options):
    site = Destination(
        str(work.out), str(work.out / "gm"), True, lambda run_id, _: triggers.append(run_id)
    )
    with database.connect(work.dsn) as db:
        return msgspec.to_builtins(run.generate(db.use("gm"), site, run_id, **options))


def test_the_manifest_describes_the_files_and_the_runs_folder_keeps_them(work):
    work.with_sample(products=False).write("GEM/PRODUCT/latest.jsonl", product(2))
    work.publish(product(1, item(11, ItemUPCCode="two\nlines")))
    manifest = work.manifest()
    assert len(manifest["files"]) == 12
    for name, content in work.feed().items():
        entry = manifest["files"][name]
        assert (entry["rows"], entry["bytes"]) == (len(parse_csv(content)) - 1, len(content))
        assert entry["sha256"] == hashlib.sha256(content).hexdigest()
        assert (work.out / "_runs/gm" / manifest["run_id"] / name).read_bytes() == content
    assert manifest["newest_file"] == "GEM/PRODUCT/latest.jsonl"
    assert manifest["findings"] == {"item_without_structure": 1, "product_without_items": 1}


def test_a_dry_run_and_a_unit_in_shadow_publish_nothing(work, triggers):
    before = work.manifest()
    assert generate(work, triggers, "a", dry_run=True)["status"] == "dry_run"
    work.cli("shadow")
    assert generate(work, triggers, "b", force=True)["status"] == "dry_run"
    assert (work.manifest(), triggers) == (before, [])


def test_blower_is_not_told_twice_in_twenty_minutes_of_the_same_files(work, triggers):
    generate(work, triggers, "first")
    generate(work, triggers, "same")
    work.deliver(delta(2), whole(product(2, item(21))))
    generate(work, triggers, "other")
    work.cli("exclude", delta(2), "--yes")
    generate(work, triggers, "back")
    work.sql("UPDATE runs SET triggered_at = triggered_at - interval '21 minutes'")
    for _ in range(2):
        generate(work, triggers, "later")
    assert triggers == ["first", "other", "back", "later"]


def test_a_publication_that_dies_is_finished_before_the_next_run(work, triggers, monkeypatch):
    before, feed, copy = work.manifest(), work.feed(), storage.copy

    def die(source, target):
        if "media.csv" in target:
            raise OSError("the disk is full")
        copy(source, target)

    work.deliver(delta(2), whole(product(2, item(21))))
    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(storage, "copy", die)
        generate(work, triggers, "died")
    assert (work.manifest(), work.feed(), triggers) == (before, feed, [])
    assert len(list((work.out / "gm").iterdir())) == 13
    assert "the disk is full" in work.problems()["unfinished-publication"]["message"]
    generate(work, triggers, "next", dry_run=True)
    assert (work.manifest()["run_id"], triggers) == ("died", ["died"])
    assert "unfinished-publication" not in work.problems()


def test_a_republication_that_dies_tells_blower_once_a_run_finishes_it(work, triggers, monkeypatch):
    first = work.manifest()["run_id"]
    work.publish(product(2, item(21)))
    with monkeypatch.context() as patch:
        patch.setattr(storage, "copy", Mock(side_effect=OSError("the disk is full")))
        assert work.cli("republish", first, "--out", work.out).code == 1
    assert generate(work, triggers, "night")["status"] == "dry_run"
    assert (work.manifest()["run_id"], triggers) == (first, [first])


def test_two_databases_take_turns_in_one_folder(work, triggers, new_workspace, monkeypatch):
    other, copy, order = new_workspace(), storage.copy, []
    other.publish(product(2, item(21)))
    other.out = work.out

    def slowly(source, target):
        order.append(Path(source).parent.name)
        time.sleep(0.02)
        copy(source, target)

    monkeypatch.setattr(storage, "copy", slowly)
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda each, run_id: generate(each, [], run_id), (work, other), "ab"))
    assert "".join(order) in ("a" * 13 + "b" * 13, "b" * 13 + "a" * 13)
    for name, entry in work.manifest()["files"].items():
        assert entry["sha256"] == hashlib.sha256(work.feed()[name]).hexdigest()


def test_two_runs_for_one_unit_never_interleave(work, triggers):
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda run_id: generate(work, triggers, run_id), "abc"))
    runs = work.sql("SELECT id, manifest ->> 'compared_with' FROM runs ORDER BY published_at")
    assert [earlier for _, earlier in runs[1:]] == [run_id for run_id, _ in runs[:-1]]
    assert triggers == [runs[1][0]]


def test_a_run_reads_one_state_of_the_catalog_while_loading_goes_on(work, triggers):
    def load_meanwhile(*_):
        assert work.deliver(delta(2), whole(product(2, item(21)))).code == 0

    work.deliver(delta(2), whole(product(3, item(31))))
    generate(work, triggers, "a", progress=load_meanwhile)
    assert work.cells("items.csv", "Item#") == ["IR11", "IR31"]
    assert work.live().keys() == {"1", "2"}


def test_republish_puts_a_run_back_and_returns_the_unit_to_shadow(work, triggers):
    first, feed = work.manifest()["run_id"], work.feed()
    work.publish(whole(product(2, item(21))))
    assert work.cli("republish", first, "--out", work.out).code == 0
    assert "in shadow" in work.generate().err
    assert (work.manifest()["run_id"], work.feed()) == (first, feed)


def test_runs_are_kept_35_days_and_the_one_that_the_shops_show_for_longer(work, triggers):
    first = work.manifest()["run_id"]
    generate(work, triggers, "shown")
    generate(work, triggers, "recent", dry_run=True)
    work.sql("UPDATE runs SET started_at = now() - interval '36 days'")
    work.sql("UPDATE runs SET started_at = now() - interval '34 days' WHERE id = 'recent'")
    folder = Path(generate(work, triggers, "now", dry_run=True)["run_folder"])
    assert {path.name for path in folder.parent.iterdir()} == {"shown", "recent", "now"}
    assert work.cli("republish", first, "--out", work.out).code == 2
