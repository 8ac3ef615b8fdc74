"""The catalog is the merge of its files in export order, however they arrived."""

import os
import random
from collections import Counter

import boto3
import pytest
from moto import mock_aws

from pimbridge import database, storage
from pimbridge.accumulator import bucket, ledger
from pimbridge.accumulator.load import load
from tests.integration import model
from tests.integration.histories import busy_product, content, history
from tests.support import ATTRIBUTE_FILE, SAMPLE, deletion, delta, item, product

SEEDS = range(int(os.environ.get("HISTORY_SEEDS", "8")))
SURE = product(99, item(999, ItemLegacyPIMItemNo="SURE"))  # a feed without items is never published
MORE_COLUMNS = """
    INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) VALUES
        ('items.csv', 'Of item', 'computed', 'item_entity_id'),
        ('items.csv', 'Of product', 'computed', 'product_entity_id'),
        ('items.csv', 'Volts', 'inriver_field', 'ItemVoltage')
"""


def stored(work):
    return {
        (table, row[0]): row[1:]
        for table in model.TABLES.values()
        for row in work.sql(f"SELECT id, data, deleted, source_file FROM {table}")
    }


def assert_same(catalog, expected):
    assert catalog == expected
    assert model.as_text(catalog) == model.as_text(expected)  # Python takes true for 1


def deliver(work, file):
    path = work.write(file.key, content(file))
    os.utime(path, (file.time.timestamp(),) * 2)
    result = work.load()
    assert result.code == 0, result.err


def shuffled(rng, files):
    """A folder holds one version of a key at a time, so only those keep their order."""
    places = rng.sample(files, len(files))
    versions = {file.key: iter([f for f in files if f.key == file.key]) for file in files}
    return [next(versions[file.key]) for file in places]


def exclude(work, file, entity=None, *options):
    only = ("--entity", entity) if entity else ()
    return work.cli("exclude", file.key, "--version", file.version, *only, "--yes", *options)


def repair_at_random(rng, work, arrived, pruned):
    file = rng.choice(arrived)
    snapshots = [f for f in arrived if (f.kind, f.part) == ("snapshot", 1) and f.is_complete]
    match rng.choice(["file", "entity", "entity", "undo", "prune", "prune", "unprune", "replay"]):
        case "file" if exclude(work, file).code == 0:
            file.excluded.add(None)
        case "entity":
            listed = [f for f in arrived if f.kind == file.kind == "listing"] or [file]
            entity = str(rng.choice(rng.choice(listed).records)["EntityId"])
            if exclude(work, file, entity).code == 0:
                file.excluded.add(entity)
        case "undo":
            file = next((f for f in arrived if f.excluded), file)
            assert exclude(work, file, None, "--undo").code == 0
            file.excluded.clear()
        case "prune" if snapshots:
            if work.cli("prune", (file := rng.choice(snapshots)).key, "--yes").code == 0:
                pruned.add(file.time)
        case "unprune" if pruned:
            assert work.cli("prune", "--undo", "--yes").code == 0
            pruned.remove(max(pruned))
        case "replay":
            work.sql(
                f"UPDATE file_processing_events SET replay_date = NOW() WHERE id >= {len(arrived)}"
            )
            assert work.load().code == 0


def published(work):
    if not (work.export / ATTRIBUTE_FILE).exists():
        work.write(ATTRIBUTE_FILE, (SAMPLE / ATTRIBUTE_FILE).read_bytes())
        work.write(delta(30), SURE)
        work.sql(MORE_COLUMNS)
    result = work.run("--force")
    assert result.code == 0, result.err
    assert len(work.feed()) == 12
    return work.feed()


def published_items(work):
    published(work)
    rows = work.cells("items.csv", "Of item", "Item#", "Of product", "Volts")
    items = {row[0]: row[1:] for row in rows}
    assert len(items) == len(rows)
    assert items.pop("999") == ("SURE", "99", "")
    return items


@pytest.mark.parametrize("seed", SEEDS)
def test_any_order_of_delivery_gives_the_models_catalog_and_the_same_bytes(new_workspace, seed):
    rng, work, in_order = random.Random(seed), new_workspace(), new_workspace()
    files, mode = history(rng), rng.choice(["patch", "patch", "replace"])
    arrived, pruned, modes = [], set(), [rng.choice(["patch", "replace"]), mode]
    for count, file in enumerate(shuffled(rng, files)):
        work.set("delta_mode", now := modes[count > 5])
        deliver(work, file)
        arrived.append(file)
        if rng.random() < 0.2:
            again = rng.choice(arrived).key
            deliver(work, [f for f in arrived if f.key == again][-1])
        if rng.random() < 0.6:
            repair_at_random(rng, work, arrived, pruned)
        assert_same(stored(work), model.State(arrived, pruned, now).catalog())

    in_order.set("delta_mode", mode)
    for file in files:
        deliver(in_order, file)
    for file in files:
        for entity in file.excluded:
            assert exclude(in_order, file, entity).code == 0
    # Files that came after a prune can make the command refuse it now, so its row is copied.
    for time in pruned:
        in_order.sql(f"INSERT INTO prunes VALUES ('{time:%F %T}')")
    if pruned:
        assert in_order.cli("replay", "--from-event", 1).code == 0
    assert_same(stored(in_order), stored(work))
    assert published_items(work) == model.State(files, pruned, mode).published_items()
    assert work.feed() == published(in_order)


@pytest.mark.parametrize("seed", SEEDS)
def test_moved_items_fragments_and_contested_numbers_are_published_as_the_model_says(work, seed):
    rng, arrived, pruned = random.Random(seed), [], set()
    files = history(rng, products=busy_product)
    work.set("delta_mode", mode := rng.choice(["patch", "patch", "patch", "replace"]))
    for file in shuffled(rng, files):
        deliver(work, file)
        arrived.append(file)
        if rng.random() < 0.4:
            repair_at_random(rng, work, arrived, pruned)
        if rng.random() < 0.2 or len(arrived) == len(files):
            assert published_items(work) == model.State(arrived, pruned, mode).published_items()


def test_the_histories_do_hold_moved_items_fragments_and_contests_that_the_lowest_id_loses():
    cases = Counter()
    for seed in range(8):
        state = model.State(history(random.Random(seed), products=busy_product))
        items = state.published_items()
        left_behind = {
            item_id
            for (_, product_id), entity in state.entities.items()
            for item_id in entity.items
            if state.owners[item_id] != product_id
        }
        cases.update(
            moved=len(left_behind & items.keys()),
            moved_then_deleted=len(left_behind - state.held.keys()),
            fragment=len(state.held.keys() - items.keys()),
            contest=sum(ids[0] != min(ids) for ids in state.rivals().values()),
        )
    assert min(cases.values()) >= 1, cases


@pytest.mark.parametrize("removal", [product(2, deletion(11, "Item")), deletion(2)])
@pytest.mark.parametrize("days", [(1, 2, 3), (3, 2, 1), (2, 3, 1)], ids=str)
def test_an_item_that_moves_and_is_then_deleted_does_not_come_back(work, days, removal):
    def numbered(item_id, volts=""):
        return item(item_id, ItemLegacyPIMItemNo=f"N{item_id}", ItemVoltage=volts)

    records = {
        1: product(1, numbered(11, "115"), numbered(12)),
        2: product(2, numbered(11, "230")),
        3: removal,
    }
    for day in days:
        work.deliver(delta(day), records[day])
    assert published_items(work) == {"12": ("N12", "1", "")}


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_a_buckets_versions_may_load_in_any_order_and_twice(work, seed):
    rng = random.Random(seed)
    files = history(rng, stamped_only=True)
    with mock_aws(), database.connect(work.dsn) as db:
        storage.client.cache_clear()
        s3 = boto3.client("s3")
        s3.create_bucket(Bucket="landing")
        s3.put_bucket_versioning(Bucket="landing", VersioningConfiguration={"Status": "Enabled"})
        for file in files:
            s3.put_object(Bucket="landing", Key=f"in/{file.key}", Body=content(file))
        versions = [version for key in bucket.versions("s3://landing/in", "") for version in key]
        ledger.register(db.use("gm"), "s3://landing/in", versions)
        ids = ledger.to_load(db) * 2
        for file_id in rng.sample(ids, len(ids)):
            load(db, file_id)
        assert work.cli("load", "s3://landing/in").code == 0
    storage.client.cache_clear()
    assert_same(stored(work), model.State(files).catalog())
