"""Kinds of damage that must be held under default settings, at any size of catalog.

Each does its harm to a Shop, and gives words that the hold must have and what it must blame.
"""

import json
from itertools import islice

from pimbridge import database, schema
from tests.benchmarks.catalog import NODES
from tests.holds.shop import day
from tests.support import ATTRIBUTE_FILE, TREE

SNAPSHOT = day(0, is_full=True)
CONFIGURATION = "configuration"


def _patch_all(shop, attributes):
    return shop.send(day(1), (shop.patch(n, attributes) for n in range(shop.size)))


def _describe_all(shop, describe):
    def patch(n):
        texts = shop.product(n)["Attributes"]["ProductShortDescription"]
        return shop.patch(n) | {"Attributes": {"ProductShortDescription": describe(texts)}}

    return shop.send(day(1), map(patch, range(shop.size)))


def _lines(shop, name):
    with (shop.source / name).open("rb") as file:
        yield from file


def fields_cleared(shop):
    cleared = dict.fromkeys(("ItemSupplierLongDescriptionEN", "ItemUPCCode", "ItemManufacturer"))
    return "items lost UPC in items.csv", _patch_all(shop, cleared)


def every_number_zero(shop):
    return "items changed ItemItemQuantity", _patch_all(shop, {"ItemItemQuantity": 0})


def every_upc_rounded(shop):
    return "items changed UPC in items.csv", _patch_all(shop, {"ItemUPCCode": "1.23E+11"})


def languages_swapped(shop):
    name = _describe_all(shop, lambda texts: texts | {"en": texts["es"], "es": texts["en"]})
    return "items changed ProductShortDescription (es)", name


def only_spanish(shop):
    return "items lost Short_Description", _describe_all(shop, lambda texts: {"es": texts["es"]})


def numbers_slip(shop):
    def slipped(n):
        number = 1_400_000_000_000 + shop.catalog.item_id(n + 1)
        return shop.patch(n, {"ItemLegacyPIMItemNo": str(number)})

    return "passed to another item", shop.send(day(1), map(slipped, range(shop.size)))


def resources_emptied(shop):
    bare = (shop.patch(n, Resources=[]) | {"Resources": []} for n in range(shop.size * 19 // 100))
    return "items lost images or documents", shop.send(day(1), bare)


def tree_without_links(shop):
    nodes = (json.loads(line) | {"InboundLinks": []} for line in _lines(shop, TREE))
    return "lost or changed Parent_Structure_ID", shop.send(TREE, nodes)


def tree_without_names(shop):
    nodes = [json.loads(line) for line in _lines(shop, TREE)]
    for node in nodes:
        node["Attributes"]["ChannelNodeName"] = None
    return "lost or changed Structure_Name in", shop.send(TREE, nodes)


def tree_cut_short(shop):
    return "items lost Structure_IDs", shop.send(
        TREE, islice(_lines(shop, TREE), NODES * 91 // 100)
    )


def attribute_file_cut_short(shop):
    groups = json.loads((shop.source / ATTRIBUTE_FILE).read_bytes())
    del groups[-1]["Attributes"][-170:]
    return "lost or changed AttributeName in", shop.send(ATTRIBUTE_FILE, [groups])


def decorators_emptied(shop):
    """As if they had been there for the published run, which has Heiler's attribute ids."""
    shop.sql(
        "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
        "SELECT 'attribute', id, 'legacy_id', 7000 + row_number() OVER () FROM attribute_file"
    )
    shop.out = shop.folder / "out"
    assert shop.night("--force")["status"] == "published"
    shop.cli("config", "export", folder := shop.folder / "config")
    header = (folder / "decorator_data.csv").read_bytes().splitlines(keepends=True)[0]
    (folder / "decorator_data.csv").write_bytes(header)
    assert shop.cli("config", "import", folder, "--yes").code == 0
    return "attribute ids are gone", CONFIGURATION


def another_companys_products(shop):
    return "The items grow", shop.send(day(1), map(shop.line, range(shop.size, 3 * shop.size)))


def snapshot_sent_again_cut_short(shop):
    name = shop.send(SNAPSHOT, islice(_lines(shop, SNAPSHOT), shop.size // 10))
    return f"records of {SNAPSHOT} are gone", name


def snapshot_cut_in_mid_line(shop):
    *whole, last = islice(_lines(shop, SNAPSHOT), shop.size // 10)
    return "is cut off", shop.send(day(1, is_full=True), [*whole, last[:500]])


def only_part_of_snapshot_fails(shop):
    return "No part of the newest snapshot", shop.send(day(1, is_full=True), [b"<html>"])


def deleted_before_going_live(shop):
    shop.out = shop.folder / "out"
    shop.cli("shadow")
    assert shop.night()["status"] == "dry_run"
    name = shop.send(day(1), map(shop.deletion, range(shop.size * 99 // 100)))
    preview = shop.cli("live")
    assert "its next run is held" in preview.out and "Item#s are gone" in preview.err
    return "Item#s are gone", name


def new_database(shop):
    shop.sql("DROP SCHEMA inriver_gm CASCADE")
    with database.connect(shop.dsn) as db:
        schema.migrate(db, "gm")
    for name in (ATTRIBUTE_FILE, TREE):
        shop.write(name, *_lines(shop, name))
    shop.send(day(1), [shop.line(0)])
    return "Item#s are gone", None


def forced_into_a_scratch_folder(shop):
    name = shop.send(day(1), map(shop.deletion, range(shop.size // 2)))
    scratch = shop.cli("generate", "--force", "--out", shop.folder / "scratch", "--json")
    assert scratch.json["status"] == "published"
    return "Item#s are gone", name


def a_little_deleted_each_night(shop):
    shop.out, step = shop.folder / "out", shop.size * 4 // 100
    for night in range(3):
        assert shop.night()["status"] == "published"
        name = shop.send(
            day(night + 1), map(shop.deletion, range(night * step, (night + 1) * step))
        )
    return "fewer items than on", name


ALL = [
    fields_cleared,
    every_number_zero,
    every_upc_rounded,
    languages_swapped,
    only_spanish,
    numbers_slip,
    resources_emptied,
    tree_without_links,
    tree_without_names,
    tree_cut_short,
    attribute_file_cut_short,
    decorators_emptied,
    another_companys_products,
    snapshot_sent_again_cut_short,
    snapshot_cut_in_mid_line,
    only_part_of_snapshot_fails,
    deleted_before_going_live,
    new_database,
    forced_into_a_scratch_folder,
    a_little_deleted_each_night,
]


def check(shop, words, blamed, generate):
    """`generate` makes the run and gives its summary."""
    before = shop.blowers_files()
    summary = generate()
    assert summary["status"] == "held", summary["holds"]
    assert shop.blowers_files() == before
    holds = [hold for hold in summary["hold_details"] if words in hold["message"]]
    assert holds, summary["holds"]
    named = {cause["file"] or cause["kind"] for cause in holds[0]["causes"]}
    assert named == {blamed or "other"}, holds[0]
