"""What configuration can say about cells and rows, and what it refuses."""

import csv
import io

import pytest

from pimbridge.errors import ConfigError
from pimbridge.model.findings import Finding
from pimbridge.runs.findings import Findings
from tests.support import attribute, item, node, product
from tests.unit.in_memory import Feed, cell_of, column, config

FREE = "Item_free_attributes.csv"
TYPES = {
    "ItemX": "Double",
    "ItemN": "Integer",
    "ItemB": "Boolean",
    "ItemD": "DateTime",
    "ItemS": "String",
}
TYPED = [attribute(name, DataType=kind) for name, kind in TYPES.items()]
FORMATS = {
    "format_decimal": "decimals(2) | decimal_comma",
    "format_boolean": "map(true=ja, false=nein)",
    "format_date": "date(MM/DD/YYYY)",
}


def mapping(header, field="ItemA", csv_name="items.csv"):
    row = {"inriver_entity": None, "inriver_field": field, "transformation_rule": None}
    return row | {"heiler_csv": csv_name, "heiler_column": header, "active": True}


@pytest.mark.parametrize(
    ("chain", "given", "cell"),
    [
        ("decimals(2) | decimal_comma", 69, "69,00"),
        ("decimals(2)", ["2.675", "-0.001", "n/a", 10**30], f"2.68|0.00|n/a|{10**30}.00"),
        ("decimals(0)", "2.5", "3"),
        ("decimal_comma", ["1.5", "a.b"], "1,5|a.b"),
        ("date(MM/DD/YYYY)", ["2020-04-18T09:05:00Z", "soon"], "04/18/2020|soon"),
        ("date(D.M.YY HH:mm:ss)", "2020-04-08T09:05:00", "8.4.20 09:05:00"),
    ],
)
def test_numbers_and_dates_can_be_formatted(chain, given, cell):
    assert cell_of(given, chain) == cell


def test_a_format_setting_applies_to_every_value_of_its_type_and_to_no_other():
    values = {"ItemX": 69, "ItemN": 7, "ItemB": False, "ItemD": "2020-04-18", "ItemS": "1.5"}
    feed = Feed(
        product(1, item(11, **values), item(12, ItemX="call")), attributes=TYPED, settings=FORMATS
    )
    assert feed.cells(FREE, "Default_Value") == ["69,00", "7", "nein", "04/18/2020", "1.5", "call"]
    assert set(feed.cells("attributes.csv", "Multi_Value")) == {"nein"}


def test_a_columns_or_a_files_own_format_comes_first():
    assert cell_of(1.5, "prefix($)", attributes=TYPED, settings=FORMATS) == "$1,50"
    assert cell_of(1.5, "decimals(3)", attributes=TYPED, settings=FORMATS) == "1.500"
    assert cell_of(True, "map(true=Y)", settings=FORMATS) == "Y"
    assert (
        cell_of(1.5, attributes=TYPED, settings=FORMATS | {"items.csv:format_decimal": ""}) == "1.5"
    )


def test_a_value_has_a_row_in_each_language_that_it_has():
    values = {
        "ItemA": {"en": "Red", "es": "Rojo", "de": "Rot"},
        "ItemB": 1,
        "ItemC": {"es": "Solo"},
    }
    feed = Feed(
        product(1, item(11, **values)),
        attributes=[attribute("ItemA", Name={"en": "Colour", "es": "Color"})],
        settings={f"{FREE}:languages": "en, es"},
        columns=[column(FREE, "Language", "computed", "language", "map(en=English, es=Español)")],
    )
    assert feed.cells(FREE, "Language", "Attribute_Name", "Default_Value") == [
        ("English", "Colour", "Red"),
        ("Español", "Color", "Rojo"),
        ("English", "ItemB", "1"),
        ("Español", "ItemC", "Solo"),
    ]
    assert feed.found("locale_without_column") == ["item 11, attribute ItemA"]


def test_untranslated_values_can_be_repeated_in_every_language():
    feed = Feed(
        product(1, item(11, ItemA={"en": "Red", "es": "Rojo"}, ItemB=1)),
        settings={f"{FREE}:languages": "en, es", f"{FREE}:repeat_untranslated": "true"},
    )
    assert feed.cells(FREE, "Default_Value") == ["Red", "Rojo", "1", "1"]


def test_any_other_row_is_repeated_in_each_language_that_one_of_its_cells_has():
    names = [{"en": "Fans", "es": "Ventiladores"}, "Pumps"]
    feed = Feed(
        nodes=[node(n, Attributes={"ChannelNodeName": name}) for n, name in enumerate(names)],
        settings={"category.csv:languages": "en, es"},
    )
    rows = feed.cells("category.csv", "Structure_ID", "Structure_Name")
    assert rows == [("0", "Fans"), ("0", "Ventiladores"), ("1", "Pumps")]


def test_several_fields_can_be_joined_into_one_cell():
    joined = column(
        "items.csv", "Title", "joined_fields", "ItemA, ItemB, ItemC", 'join(" - ") | upper'
    )
    feed = Feed(product(1, item(11, ItemC="c - d", ItemA="a"), item(12)), columns=[joined])
    assert (feed.cells("items.csv", "Title"), feed.found("separator_in_value")) == (
        ["A - C - D", ""],
        [],
    )


@pytest.mark.parametrize(
    ("given", "chain", "is_finding"),
    [
        (["a|b", "c"], None, True),
        (["a;b", "c"], "join(;)", True),
        (["a|b", "c"], "join(;)", False),
        (["a|b", "c"], "replace(|, /)", False),
        (["a|b", "c"], "first", False),
        ("a|b", None, False),
    ],
)
def test_the_joining_character_in_a_joined_value_is_a_finding(given, chain, is_finding):
    added = column("items.csv", "X", "inriver_field", "ItemX", chain)
    feed = Feed(product(1, item(11, ItemX=given)), columns=[added])
    assert bool(feed.found("separator_in_value")) == is_finding


@pytest.mark.parametrize(
    "settings",
    [{"withheld_attributes": "Filler, ItemUPCCode, 7, ItemNew"}, {"published_attributes": "ItemA"}],
)
def test_a_withheld_attribute_has_no_rows_but_can_still_fill_a_column(settings):
    feed = Feed(
        product(1, item(11, ItemA=1, ItemB=2, ItemUPCCode=3, ItemNew=4)),
        attributes=[attribute("ItemA", "S"), attribute("ItemB", "S"), attribute("ItemUPCCode")],
        decorators=[("attribute", "ItemB", "legacy_id", "7")],
        settings=settings,
    )
    for name in (FREE, "attributes.csv", "attributemap.csv"):
        assert feed.cells(name, "AttributeID") == ["ItemA"]
    assert (feed.cells("items.csv", "UPC"), feed.found("undefined_attribute")) == (["3"], [])


def test_a_decorator_can_name_its_entity_by_the_published_id():
    feed = Feed(
        product(1, item(11, ItemLegacyPIMItemNo="N1", ItemA=1), item(12, ItemA=2)),
        attributes=[attribute("ItemA")],
        settings={"withheld_attributes": "Filler, ItemLegacyPIMItemNo"},
        decorators=[
            ("attribute", "ItemA", "legacy_id", "70"),
            ("attribute_id", "70", "unit", "V"),
            ("attribute_id", "70", "purpose", "Facet"),
            ("item_number", "N1", "rank", "top"),
        ],
        columns=[column(FREE, name, "decorator", name) for name in ("unit", "rank")],
    )
    assert feed.cells(FREE, "unit", "rank") == [("V", "top"), ("V", "")]
    assert feed.cells("purpose.csv", "AttributeID", "Purpose") == [("70", "Facet")]


def test_names_in_configuration_are_trimmed():
    built = config(
        mappings=[mapping("UPC\u200b ", " ItemA", " items.csv")],
        settings={" items.csv:bom": "true"},
    )
    columns = built.files["items.csv"].columns
    assert [[s.value for s in c.sources] for c in columns if "UPC" in c.name] == [
        ["ItemA", "ItemUPCCode"]
    ]
    assert built.files["items.csv"].dialect.bom


def test_every_broken_row_is_listed_with_its_column():
    with pytest.raises(ConfigError) as raised:
        config(
            settings={
                "delimiter": ";;",
                "format_date": "date(%d)",
                "hold_above_rows": "x",
                "a": "",
            },
            columns=[
                column("items.csv", "A", "inriver_field", "ItemA", "replace( ,-)"),
                column("items.csv", "B", "inriver_field", "ItemA", "join( - )"),
                column("items.csv", "ean", "static", ""),
            ],
            mappings=[mapping("upc")],
            decorators=[("item", "1", "purpose", " "), ("item_number", "A", "legacy_id", "B")],
        )
    assert sorted(problem.column for problem in raised.value.problems) == [
        *("column_name", "decorator_value", "entity_type", "heiler_column", "name"),
        *("transformation", "transformation", "value", "value", "value"),
    ]
    for fix in ('replace(" ", -)', 'join(" - ")', "only in case. Write UPC."):
        assert fix in str(raised.value)


def test_findings_that_repeat_share_a_row_and_the_rare_ones_come_first():
    findings = Findings()
    findings.add(Finding("locale_without_column", f"item {n}", "no de") for n in range(13_000))
    findings.add([Finding("unpublished_member", "member A", "x")] * 3)
    _, rare, common = csv.reader(io.StringIO(findings.as_csv().decode("utf-8-sig")))
    assert rare == ["unpublished_member", "member A", "x", "1"]
    assert (common[1].endswith("item 99; and 12,900 more"), common[3]) == (True, "13000")
    assert findings.counts == {"locale_without_column": 13_000, "unpublished_member": 1}
