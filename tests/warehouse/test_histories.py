"""However files and repairs arrive between builds, Silver ends up as a fresh build makes it."""

import os
import random
from datetime import timedelta

import pytest

from pimbridge import database
from pimbridge.accumulator import items, timeline
from pimbridge.warehouse import changes, versions
from pimbridge.warehouse.build import empty_queue
from tests.integration import model
from tests.integration.histories import (
    ITEMS,
    NODES,
    PRODUCTS,
    START,
    busy_product,
    history,
    random_product,
)
from tests.integration.test_any_order import deliver, repair_at_random, shuffled
from tests.support import Workspace
from tests.warehouse.support import IN_ONE_WORKER, build, dump, start_again

pytestmark = IN_ONE_WORKER
SEEDS = range(int(os.environ.get("WAREHOUSE_SEEDS", "2")))
FORGET_SILVER = """
    DROP SCHEMA silver_gm, warehouse_gm CASCADE;
    TRUNCATE warehouse_files, warehouse_resource_changes, warehouse_definitions
"""


def attributes(entity):
    return {name: raw for name, raw in entity.get("Attributes", {}).items() if raw is not None}


def live_at(work, moment):
    def select(columns, kind):
        rows = work.sql(f"SELECT {columns}, attributes FROM silver_gm.{kind}_as_of('{moment}')")
        return sorted(rows, key=lambda row: row[0])

    return {
        "products": select("product_id", "products"),
        "channel_nodes": select("node_id", "channel_nodes"),
        "items": select("item_id, product_id", "items"),
    }


def live_in(state):
    """What test_any_order shows a fresh load of these files to give."""
    live = {"products": [], "channel_nodes": [], "items": []}
    for (table, entity_id), (data, is_deleted, _) in sorted(state.catalog().items()):
        if not is_deleted:
            live[table].append((entity_id, attributes(data)))
    for item_id in sorted(state.held):
        owner = state.owners[item_id]
        item = state.entities["products", owner].items[item_id]
        live["items"].append((item_id, owner, attributes(item)))
    return live


@pytest.mark.parametrize("seed", SEEDS)
def test_incremental_builds_equal_a_fresh_one_and_give_the_catalog_of_any_moment(work, seed):
    rng, arrived, pruned = random.Random(seed), [], set()
    files = history(rng, products=busy_product if seed % 2 else random_product)
    work.set("delta_mode", mode := rng.choice(["patch", "patch", "patch", "replace"]))
    for file in shuffled(rng, files):
        deliver(work, file)
        arrived.append(file)
        if rng.random() < 0.4:
            repair_at_random(rng, work, arrived, pruned)
        if rng.random() < 0.3 or len(arrived) == len(files):
            build(work)
            for moment in (START + timedelta(hours=hours) for hours in range(-12, 8 * 24, 12)):
                so_far = [file for file in arrived if file.time <= moment]
                state = model.State(so_far, {time for time in pruned if time <= moment}, mode)
                assert live_at(work, moment) == live_in(state), moment

    incremental = dump(work, "silver_gm")
    work.sql(FORGET_SILVER)
    assert build(work, "--full-refresh")["tests_passed"]
    assert dump(work, "silver_gm") == incremental


def repeating(rng):
    """Products that often come again as they were, which is what a build tries to skip."""
    stock = [rng.choice([random_product, busy_product])(rng) for _ in range(7)]
    return lambda rng: rng.choice(stock)


def lives(db):
    found = {
        "items": items.states(db, map(str, ITEMS)),
        "products": timeline.states(db, "products", map(str, PRODUCTS)),
        "channel_nodes": timeline.states(db, "channel_nodes", map(str, NODES)),
    }
    return {(kind, id_): repr(life) for kind in found for id_, life in found[kind].items() if life}


def test_the_queue_misses_no_entity_whose_history_changed(work):
    """Without dbt this is quick enough to check after every step of many more histories."""
    build(work)  # a missing table would queue everything
    skipped = 0
    for seed in range(4 * len(SEEDS)):
        rng, arrived, pruned, before = random.Random(seed), [], set(), {}
        start_again(place := Workspace(work.dsn, work.folder / str(seed)))
        place.set("delta_mode", rng.choice(["patch", "patch", "replace"]))
        for file in shuffled(rng, history(rng, products=repeating(rng))):
            deliver(place, file)
            arrived.append(file)
            if rng.random() < 0.3:
                repair_at_random(rng, place, arrived, pruned)
            with database.connect(work.dsn) as db, db.use("gm").transaction():
                changes.queue(db, full_refresh=False)
                versions.queue_items_of_queued_products(db)
                queued = set(db.script("SELECT kind, id FROM warehouse_queue"))
                empty_queue(db)
                after = lives(db)
            changed = {key for key in {*before, *after} if before.get(key) != after.get(key)}
            assert changed <= queued, f"seed {seed}, {file.key}"
            before = after
            if file.kind != "listing" and "PRODUCT" in file.key:
                skipped += any(("products", str(r["EntityId"])) not in queued for r in file.records)
    assert skipped
