"""A run that copies rows from the run before must give what a rebuild gives."""

import itertools
import random
import zlib
from pathlib import Path

import msgspec
import pytest

from pimbridge import database, processes
from pimbridge.config import tables
from pimbridge.model.numbers import outline
from pimbridge.runs import catalog, feed, index, rendering, reuse
from tests.support import (
    ATTRIBUTE_FILE,
    TREE,
    attribute,
    attribute_file,
    deletion,
    delta,
    item,
    link,
    node,
    product,
    resource,
    snapshot,
    under,
)

PRODUCTS, NODES = range(1, 13), range(50, 55)
ITEMS = range(100, 120)
STATEMENTS = [
    "UPDATE csv_template_config SET required = NOT required WHERE column_name = 'UPC'",
    "UPDATE csv_template_config SET required = NOT required WHERE column_name = 'Structure_Name'",
    "UPDATE settings SET value = translate(value, ',;', ';,') WHERE name = 'delimiter'",
    "UPDATE settings SET value = 'ItemUPCCode' WHERE name = 'item_number_fields'",
    "DELETE FROM decorator_data",
    "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
    "SELECT 'item', '101', 'legacy_id', 'N1' WHERE NOT EXISTS (SELECT FROM decorator_data)",
]


class Catalog:
    """Changes one input of a run at a time."""

    def __init__(self, work, seed):
        self.work, self.rng, self.minutes = work, random.Random(seed), itertools.count(500)
        self.keys, self.records = [], {}
        self.definitions()
        self.tree()
        self.send(*map(self.product, PRODUCTS))

    def some(self, choices, most=2):
        return self.rng.sample(choices, self.rng.randint(0, most))

    def links(self):
        to_items = [
            link(self.rng.choice(["Any", "ItemBundle"]), "Item", n) for n in self.some(ITEMS)
        ]
        return to_items + [link("Any", "Product", n) for n in self.some(PRODUCTS, 1)]

    def item(self, n):
        pick = self.rng.choice
        values = {"ItemLegacyPIMItemNo": pick([None, *(f"N{n}" for n in range(25))])}
        values |= {
            "ItemUPCCode": pick([None, n, n]),
            pick(["ItemA", "ItemNew"]): pick(["k", {"de": "x"}]),
        }
        members = {"OutboundLinks": self.links(), "FieldSetId": pick(["S", "Odd", None])}
        return (
            item(n, **values) | members | pick([{}, {"InboundLinks": under(*self.some(NODES, 1))}])
        )

    def product(self, n):
        members = {"OutboundLinks": self.links(), "Resources": [resource("a.jpg")]}
        members |= self.rng.choice([{}, {"InboundLinks": under(*self.some(NODES))}])
        members["Attributes"] = {"ProductId": self.rng.choice([None, "P", "P", "P"])}
        self.records[n] = product(n, *map(self.item, self.some(ITEMS, 3)), **members)
        return self.records[n]

    def send(self, *records, kind="", minute=None):
        hours, minutes = divmod(minute or next(self.minutes), 60)
        self.keys.append(f"GEM/PRODUCT/ecommerce_{kind}20260501{hours:02}{minutes:02}00_001.jsonl")
        self.work.write(self.keys[-1], *records)

    def definitions(self):
        labels = {"k": self.rng.choice(["One", "Two"])}
        choice = attribute("ItemA", *self.some(["S", "T"]), DataType="CVL", AllowedValues=labels)
        self.work.write(ATTRIBUTE_FILE, attribute_file(choice, attribute("ItemUPCCode")))

    def tree(self):
        def one(n):
            named = [link("Any", "Product", p) for p in self.some(PRODUCTS, 1)]
            named += [link("Any", "Item", i) for i in self.some(ITEMS, 1)]
            values = {"ChannelNodeID": self.rng.choice([None, None, "x", "y"])}
            values["ChannelNodeName"] = self.rng.choice([None, "Name", "Name"])
            return node(n, Attributes=values, OutboundLinks=named)

        self.work.write(TREE, *map(one, sorted(self.rng.sample(NODES, 4))))

    def change(self):
        one = self.rng.choice(PRODUCTS)
        self.rng.choice(
            [
                *[lambda: self.send(self.product(one))] * 4,
                lambda: self.send(deletion(one)),
                lambda: self.send(self.records[one], minute=self.rng.randrange(1, 499)),
                lambda: self.send(*self.records.values(), kind="full_"),
                lambda: self.work.write(self.rng.choice(self.keys), self.product(one)),
                lambda: self.work.cli(
                    "exclude", self.rng.choice(self.keys), "--version", 1, "--yes"
                ),
                lambda: self.work.sql(self.rng.choice(STATEMENTS)),
                self.tree,
                self.definitions,
            ]
        )()
        self.work.load()


def write(work, name, earlier=None, unit="gm"):
    """The feed, and the bytes of its CSV files and findings."""
    folder = work.folder / str(name)
    with database.connect(work.dsn) as db, db.use(unit).snapshot():
        written = feed.write_feed(db, str(folder), earlier and str(work.folder / str(earlier)))
    return written, {path.name: path.read_bytes() for path in folder.glob("*.csv")}


def in_three_processes(monkeypatch):
    monkeypatch.setattr(rendering, "ITEMS_PER_PROCESS", 1)
    monkeypatch.setattr(rendering, "ITEMS_PER_SHARE", 1)
    monkeypatch.setattr(processes, "CORES", 3)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_changes_the_files_and_findings_equal_a_rebuilds(work, monkeypatch, seed):
    monkeypatch.setattr(reuse, "_check_a_sample", lambda *_: None)  # it must not be needed
    if seed == 3:
        in_three_processes(monkeypatch)
    if seed % 2:
        work.sql(STATEMENTS[0])
        work.sql(
            "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) "
            "VALUES ('items.csv', 'Changed', 'computed', 'changed_at')"
        )
    changing, reused = Catalog(work, seed), 0
    work.load()
    write(work, 1)
    for night in range(2, 32):
        changing.change()
        written, files = write(work, night, earlier=night - 1)
        rebuilt, expected = write(work, f"rebuilt {night}")
        assert files == expected
        assert (written.files, written.item_numbers) == (rebuilt.files, rebuilt.item_numbers)
        reused += written.reuse.reused
    assert reused > 80


@pytest.fixture
def first(work):
    work.with_sample().load()
    return write(work, "first")[1]


def test_only_the_changed_product_and_those_that_depend_on_it_are_rendered(work, first):
    assert write(work, "same", "first")[0].reuse == feed.Reuse(reused=3, rendered=0)
    work.deliver(delta(1), product(1, item(11, ItemVoltage="1")))
    written, _ = write(work, "value", "same")
    assert written.reuse.rendered == 1
    old, new = index.differing_ranges(index.read(str(work.folder / "same")), written.index)[
        "items.csv"
    ]
    assert [first["items.csv"][start:end].count(b"\r\n") for start, end in old] == [2]
    assert old == new
    work.deliver(delta(2), product(1, item(11, ItemLegacyPIMItemNo="other")))
    assert write(work, "number", "value")[0].reuse.rendered > 1


@pytest.mark.parametrize("name", ["items.csv", "media.csv", index.INDEX])
@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_bytes(path.read_bytes()[:-9]),
        lambda path: path.write_bytes(
            path.read_bytes().replace(b"1400000000011", b"1400000000099")
        ),
    ],
)
def test_a_missing_or_altered_earlier_file_only_makes_the_run_slower(work, first, name, damage):
    damage(work.folder / "first" / name)
    written, files = write(work, "second", "first")
    assert (files, written.reuse) == (first, feed.Reuse(reused=0, rendered=3))


def test_an_index_in_another_releases_form_is_ignored(work, first):
    path = work.folder / "first" / index.INDEX
    stored = msgspec.msgpack.decode(path.read_bytes()[:-4])
    stored["parts"]["gm"] |= {"entries": [], "findings": [], "checksums": []}
    content = msgspec.msgpack.encode(stored)
    path.write_bytes(content + zlib.crc32(content).to_bytes(4))
    written, files = write(work, "second", "first")
    assert (files, written.reuse) == (first, feed.Reuse(reused=0, rendered=3))


@pytest.mark.parametrize("fields", [(), ("A",), ("A", 'B "\\'), ('B "\\', "A")])
def test_the_short_form_of_a_product_has_the_outline_of_the_whole(work, fields):
    plain = [None, "", " ", "\u200b", "7", " 7", "é", "null", '"', 0, -1, 1.50, True, False]
    values = [*plain, [], ["7"], {}, {"en": "7"}, {"key": None}]
    chance, products = random.Random(1), []

    def attributes():
        return {
            name: chance.choice(values) for name in ("A", 'B "\\', "C") if chance.random() < 0.6
        }

    for n in range(1, 300):
        items = [{"EntityId": f"{n}-{k}", "Attributes": attributes() or None} for k in range(n % 3)]
        products.append({"EntityId": n, "Attributes": attributes() or None, "Items": items or None})
    work.deliver(delta(1), *products)
    with database.connect(work.dsn) as db:
        rules = msgspec.structs.replace(tables.read(db.use("gm")).rules, item_number_fields=fields)
        ids = [str(given["EntityId"]) for given in products]
        short = catalog.read_products_to_outline(db, ids, next(iter(fields), None))
        whole = catalog.read_products(db, ids)
        assert [outline(p, rules) for p in short] == [outline(p, rules) for p in whole]


def test_other_code_reuses_nothing(work, first, monkeypatch):
    monkeypatch.setattr(catalog, "code_fingerprint", lambda: "other")
    assert write(work, "second", "first")[0].reuse.reused == 0


def test_the_sample_catches_a_change_that_the_fingerprint_missed(work, first):
    work.sql("""UPDATE products SET data = jsonb_set(data, '{Attributes,ProductId}', '"edited"')""")
    written, files = write(work, "second", "first")
    assert (b"edited" in files["items.csv"], written.reuse.reused) == (True, 0)
    assert "taken to be unchanged" in written.reuse.mismatch


def test_several_processes_give_the_same_bytes(work, first, monkeypatch):
    in_three_processes(monkeypatch)
    assert write(work, "second")[1] == first
    assert write(work, "third", "second")[1] == first


def test_the_target_all_reuses_rows_too(work, first):
    for name, value in (("all_units", "gm, bk"), ("all_configuration_unit", "gm")):
        work.cli(
            "sql", f"UPDATE settings SET value = '{value}' WHERE name = '{name}'", "--bu", "all"
        )
    write(work, "all 1", unit="all")
    work.deliver(delta(1, "BAK"), product(1, item(11, ItemLegacyPIMItemNo="1400000000011")))
    written, files = write(work, "all 2", "all 1", unit="all")
    assert (files, written.reuse.reused > 0) == (write(work, "all 3", unit="all")[1], True)


def test_changed_at_is_the_export_time_of_the_items_own_or_its_products_last_change(work):
    work.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value, "
        "transformation) VALUES ('items.csv', 'Changed', 'computed', 'changed_at', 'date(MM/DD)')"
    )
    work.write(delta(2), product(1, item(11, ItemA=2)), product(2, Attributes={"ProductId": "P"}))
    work.write(delta(3), product(1, item(11, ItemA=2)))
    work.publish(product(1, item(11), item(12)), product(2, item(21)))
    assert work.cells("items.csv", "Changed") == ["05/02", "05/01", "05/02"]


def test_data_that_a_replay_repairs_is_rendered_again(work, monkeypatch):
    monkeypatch.setattr(reuse, "_check_a_sample", lambda *_: None)
    work.with_sample().load()
    work.sql("""UPDATE products SET data = jsonb_set(data, '{Attributes,ProductId}', '"edited"')""")
    write(work, "first")
    work.cli("replay", "--from-event", 1, "--bu", "gm")
    assert b"edited" not in write(work, "second", "first")[1]["items.csv"]


def test_a_late_repeat_after_a_prune_moves_changed_at(work, monkeypatch):
    monkeypatch.setattr(reuse, "_check_a_sample", lambda *_: None)
    work.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) "
        "VALUES ('items.csv', 'Changed', 'computed', 'changed_at')"
    )
    one, other = (product(n, item(10 + n, ItemLegacyPIMItemNo=n)) for n in (1, 2))
    for day, records in ((1, [one, other]), (2, [other]), (5, [one, other])):
        work.deliver(snapshot(day), *records)
    assert work.cli("prune", snapshot(2), "--yes").code == 0
    write(work, "first")
    work.deliver(snapshot(3), one, other)
    assert b"2026-05-03" in write(work, "second", "first")[1]["items.csv"]
