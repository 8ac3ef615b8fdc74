from collections import Counter

import pytest

from tests.benchmarks.catalog import write_export
from tests.cutover.conftest import edit, replace
from tests.cutover.scramble import source, write_heiler
from tests.support import EXPECTED, command, delta, item, product

TABLES = ("csv_template_config", "field_mapping", "decorator_data", "settings")


def adopt(work, folder, *options):
    result = work.cli("config", "adopt", folder, "--json", *options)
    assert result.code == 0, result.err
    return result.json


def columns(report):
    return {(f["file_name"], c["header"]): c for f in report["files"] for c in f["columns"]}


def stored(work):
    return [work.sql(f"SELECT * FROM {table} ORDER BY id") for table in TABLES]


def legacy_ids(work, subject):
    where = f"entity_type = '{subject}' AND decorator_type = 'legacy_id'"
    return dict(work.sql(f"SELECT entity_id, decorator_value FROM decorator_data WHERE {where}"))


def test_a_scramble_is_undone_and_only_its_stale_values_differ(work):
    write_export(work.export, 150, seed=3)
    work.load()
    truth = write_heiler(work.dsn, heiler := work.folder / "heiler", seed=3, renames=False)

    found = columns(adopt(work, heiler, "--yes"))

    names = ("source_type", "source_value", "transformation")
    rows = work.sql(f"SELECT column_name, {', '.join(names)} FROM csv_template_config")
    adopted = {header: source(dict(zip(names, rest, strict=True))) for header, *rest in rows}
    with_values = [place for place in truth.sources if found[place]["verdict"] != "empty"]
    assert len(with_values) > 60
    assert {p: adopted[p[1]] for p in with_values} == {p: truth.sources[p] for p in with_values}
    work.generate()
    files = command("compare", heiler, work.out / "gm", "--json").json["files"]
    changed = {(f["name"], name): c["count"] for f in files for name, c in f["columns"].items()}
    assert Counter(changed) == truth.stale != {}
    assert not any(f["form"] or f["only_old"]["count"] or f["only_new"]["count"] for f in files)


@pytest.mark.parametrize("seed", range(3))
def test_even_the_small_sample_is_reproduced_from_a_scramble(gm, seed):
    write_heiler(gm.dsn, heiler := gm.folder / "heiler", seed, stale=0)
    adopt(gm, heiler, "--yes")
    gm.generate()
    assert (result := command("compare", heiler, gm.out / "gm")).code == 0, result.out


def test_nothing_is_written_unless_told_to(gm, heiler):
    before = stored(gm)
    result = gm.cli("config", "adopt", heiler)
    assert (result.code, stored(gm)) == (0, before)
    assert "--yes" in result.err
    assert "gm is live" in result.err


def test_a_saved_proposal_is_what_adopt_would_write(gm, heiler):
    before = stored(gm)
    adopt(gm, heiler, "--save", gm.folder / "proposal")
    assert stored(gm) == before
    assert gm.cli("config", "import", gm.folder / "proposal", "--yes").code == 0
    assert adopt(gm, heiler)["changes"] == {}


def test_our_own_files_change_nothing(gm):
    assert adopt(gm, EXPECTED / "gm")["changes"] == {}


def test_values_count_for_more_than_a_header(gm, heiler):
    replace(heiler / "items.csv", "MPN;Vendor", "Main_Supplier;Manufacturer_Item#")
    found = columns(adopt(gm, heiler))
    assert found["items.csv", "Main_Supplier"]["source"] == "inriver_field ItemManufacturerItemNo"


def test_a_transformed_column_is_flagged_and_left_blank(gm, heiler):
    replace(heiler / "items.csv", "Northwind Supply", "NORTHWIND SUPPLY")
    replace(heiler / "items.csv", "Contoso Electric", "CONTOSO ELECTRIC")
    vendor = columns(adopt(gm, heiler, "--yes"))["items.csv", "Vendor"]
    assert vendor["verdict"] == "near"
    assert "ItemMainSupplier" in vendor["source"]
    gm.generate()
    assert b"orthwind" not in gm.feed()["items.csv"].lower()


def test_a_column_that_the_operator_mended_is_kept_and_follows_its_header(gm, heiler):
    gm.sql(
        "INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column, transformation_rule) "
        "VALUES ('ChannelNodeActiveinEcommerceGM, ChannelNodeActiveInEcommerce', 'category.csv', "
        "'Flag', 'map(true=Y, false=N)'), ('ItemVoltage', 'items.csv', 'Volts', NULL)"
    )
    assert columns(adopt(gm, heiler, "--yes"))["category.csv", "Online"]["verdict"] == "placed"
    mappings = gm.sql("SELECT heiler_column, active FROM field_mapping ORDER BY id")
    assert mappings == [("Online", True), ("Volts", False)]


def many_items(work, heiler, fields, cells):
    """100 items with these fields, and an items.csv with these cells, by an item's number."""
    items = (item(1000 + n, ItemLegacyPIMItemNo=f"L{n}", **fields(n)) for n in range(100))
    work.write(delta(1), product(99, *items))
    work.load()
    lines = [f"L{n};{cells(n)}\n" for n in range(100)]
    (heiler / "items.csv").write_text("".join(["No;X\n", *lines]))
    return columns(adopt(work, heiler))["items.csv", "X"]


def test_two_flags_that_are_mostly_false_are_not_a_match(gm, heiler):
    flag = many_items(
        gm, heiler, lambda n: {"ItemFlag": n < 3}, lambda n: "true" if n > 96 else "false"
    )
    assert flag["verdict"] != "placed"


def test_two_fields_with_the_same_values_are_a_tie(gm, heiler):
    found = many_items(gm, heiler, lambda n: {"ItemA": f"v{n}", "ItemB": f"v{n}"}, "v{}".format)
    assert found["verdict"] == "tie"
    assert "ItemB" in found["source"] + found["note"]


def test_a_field_with_a_fallback_is_found(gm, heiler):
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemOld": f"old{n}", "ItemNew": f"new{n}" if n % 3 == 0 else None},
        lambda n: f"new{n}" if n % 3 == 0 else f"old{n}",
    )
    assert (found["verdict"], found["source"]) == ("placed", "inriver_field ItemNew, ItemOld")


def test_a_rare_field_is_in_the_sample(gm, heiler, monkeypatch):
    monkeypatch.setattr("pimbridge.adopt.sample._SPREAD", 2)
    found = many_items(
        gm,
        heiler,
        lambda n: {"ItemRare": "rare" if n == 77 else None},
        lambda n: "rare" * (n == 77),
    )
    assert found["source"] == "inriver_field ItemRare"


def test_a_renamed_attribute_is_known_by_its_values(gm, heiler):
    for name in ("attributes.csv", "Item_free_attributes.csv"):
        replace(heiler / name, "Manufacturer Item No", "Part number")
    adopt(gm, heiler, "--yes")
    assert legacy_ids(gm, "attribute")["ItemManufacturerItemNo"] == "7022"


def test_an_id_without_evidence_is_listed_and_not_guessed(gm, heiler):
    for name in ("attributes.csv", "item_structure_features.csv"):
        replace(heiler / name, "Energy Star", "Discontinued")
    ids = adopt(gm, heiler, "--yes")["ids"]["attribute"]
    assert "ItemEnergyStar" not in legacy_ids(gm, "attribute")
    assert ids["examples"] == ["7007"]


def test_categories_of_one_name_are_told_apart_by_their_parents(gm, heiler):
    nodes = [
        {
            "EntityId": node,
            "EntityTypeId": "ChannelNode",
            "Attributes": {"ChannelNodeName": "Accessories"},
            "InboundLinks": [{"SourceEntityTypeId": "ChannelNode", "SourceEntityId": parent}],
        }
        for node, parent in {601: 501, 602: 503, 603: 602}.items()
    ]
    gm.write("GEM/CHANNEL/ChannelStructure_002.jsonl", *nodes)
    gm.load()
    theirs = [["601", "9003"], ["602", "9001"], ["77", "601"]]  # our numbers, for other nodes
    added = [[node, "Accessories", parent, "Y"] for node, parent in theirs]
    edit(heiler / "category.csv", lambda rows: rows + added, ";")
    adopt(gm, heiler, "--yes")
    found = legacy_ids(gm, "category")
    assert [found[node] for node in ("601", "602", "603")] == ["602", "601", "77"]


def test_the_named_encoding_becomes_the_feeds(gm, heiler):
    for path in heiler.iterdir():
        path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    refusal = gm.cli("config", "adopt", heiler)
    assert refusal.code == 1
    assert "--encoding" in refusal.err
    adopt(gm, heiler, "--encoding", "cp1252", "--yes")
    gm.generate()
    assert "µF".encode("cp1252") in gm.feed()["attributes.csv"]


def test_a_missing_file_and_a_stranger_are_both_reported(gm, heiler):
    (heiler / "media.csv").unlink()
    (heiler / "prices.csv").write_text("Item;Price\n1400000000011;9.99\n")
    report = adopt(gm, heiler)
    assert [f["csv_name"] for f in report["files"] if not f["file_name"]] == ["media.csv"]
    assert report["other_files"] == ["prices.csv"]


def test_files_without_our_item_numbers_name_the_setting(gm, heiler):
    for path in heiler.iterdir():
        path.write_bytes(path.read_bytes().replace(b"14000000000", b"99"))
    result = gm.cli("config", "adopt", heiler)
    assert result.code == 1
    assert "item_number_fields" in result.err


@pytest.mark.parametrize(
    "arguments",
    [["nowhere"], [EXPECTED / "gm", "--encoding", "x"], [EXPECTED / "gm", "--bu", "all"]],
)
def test_a_wrong_call_exits_2(gm, arguments):
    assert gm.cli("config", "adopt", *arguments).code == 2
