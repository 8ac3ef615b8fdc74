import csv
import io

import pytest

from tests.support import (
    ATTRIBUTE_FILE,
    TREE,
    attribute,
    attribute_file,
    delta,
    item,
    link,
    node,
    parse_csv,
    product,
    resource,
    under,
)

# Each column that mentions an id, by the file and column that define it.
MENTIONS = {
    ("items.csv", "Item#"): "Item# Item_Product# Item_Product Referenced_Item# Component_Item#",
    ("attributes.csv", "AttributeID"): "AttributeID",
    ("structures.csv", "StructureID"): "StructureID",
    ("category.csv", "Structure_ID"): "Parent_Structure_ID Structure_IDs",
}


def assert_no_id_dangles(work):
    for home, columns in MENTIONS.items():
        mentioned = {
            one
            for name in work.feed()
            for row in work.rows(name)
            for column in columns.split()
            for one in row.get(column, "").split("|")
        }
        assert mentioned - {""} <= set(work.cells(*home))


def change(column, assignment, csv_name="items.csv"):
    return (
        f"UPDATE csv_template_config SET {assignment} "
        f"WHERE csv_name = '{csv_name}' AND column_name = '{column}'"
    )


def transform(sources, chain):
    names = ", ".join(f"'{name}'" for name in sources.split())
    return (
        f"UPDATE csv_template_config SET transformation = '{chain}' WHERE source_value IN ({names})"
    )


def mapping(field, column, rule="", entity="Item", csv_name="items.csv", active=True):
    return (
        "INSERT INTO field_mapping (inriver_entity, inriver_field, heiler_csv, heiler_column, "
        "transformation_rule, active) "
        f"VALUES ('{entity}', '{field}', '{csv_name}', '{column}', '{rule}', {active})"
    )


def decorator(*row):
    columns = "entity_type, entity_id, decorator_type, decorator_value"
    return f"INSERT INTO decorator_data ({columns}) VALUES {row}"


def setting(name, value):
    return (
        f"INSERT INTO settings (name, value) VALUES {name, value} "
        "ON CONFLICT (name) DO UPDATE SET value = excluded.value"
    )


def test_active_mappings_are_tried_in_id_order_before_the_templates_source(work):
    work.sql(change("UPC", "transformation = 'prefix(#)', default_value = 'none'"))
    work.sql(mapping("ItemOff", "UPC", active=False))
    for arguments in (("ItemB", "UPC", "upper"), ("ItemA", "UPC"), ("ItemA", "Added")):
        work.sql(mapping(*arguments))
    given = {"ItemB": "b", "ItemA": "a", "ItemUPCCode": "u", "ItemOff": "off"}
    work.publish(product(1, *(item(n, **dict([*given.items()][n:])) for n in range(4))))
    assert work.cells("items.csv", "UPC") == ["#B", "#a", "#u", "none"]
    assert [*work.rows("items.csv")[0].items()][-1] == ("Added", "a")


def test_the_template_gives_each_columns_place_and_source(work):
    work.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value, "
        "position) VALUES ('items.csv', 'Last', 'decorator', 'role', NULL), "
        "('items.csv', 'First', 'static', 'a, b', 1)"
    )
    work.sql(decorator("item", "11", "role", "spare"))
    work.sql("DELETE FROM csv_template_config WHERE column_name = 'UPC'")
    work.publish(product(1, item(11)))
    cells = [*work.rows("items.csv")[0].items()]
    assert (cells[0], cells[-1]) == (("First", "a, b"), ("Last", "spare"))
    assert "UPC" not in dict(cells)


def test_a_legacy_id_replaces_the_published_id_in_every_file(work):
    replaced = {"attribute": "ItemVoltage", "structure": "ItemCapacitors", "item": "11"}
    for subject, name in (replaced | {"category": "501"}).items():
        work.sql(decorator(subject, name, "legacy_id", f"old-{subject}"))
    work.sql(decorator("attribute", "ItemVoltage", "purpose", "facet"))
    work.with_sample().run()
    assert_no_id_dangles(work)
    for (name, column), subject in zip(
        MENTIONS, ("item", "attribute", "structure", "category"), strict=True
    ):
        assert f"old-{subject}" in work.cells(name, column)
    assert work.rows("purpose.csv") == [{"AttributeID": "old-attribute", "Purpose": "facet"}]


def test_a_purpose_follows_a_pair_and_needs_its_attribute(work):
    work.sql(decorator("attribute", "ProductMainSupplier", "purpose", "facet"))
    work.sql(decorator("attribute", "ItemGone", "purpose", "facet"))
    work.publish(product(1, item(11)))
    assert work.cells("purpose.csv", "AttributeID") == ["ItemMainSupplier"]
    assert work.findings() == [("purpose_without_attribute", "attribute ItemGone")]


def test_whatever_lacks_a_required_value_is_left_out_everywhere(work):
    for csv_name, column in (
        ("items.csv", "UPC"),
        ("category.csv", "Structure_Name"),
        ("attributes.csv", "AttributeName_es"),
        ("media.csv", "Title"),
    ):
        work.sql(change(column, "required = true", csv_name))
    spanish = attribute("ItemUPCCode", Name={"es": "UPC"})
    work.write(ATTRIBUTE_FILE, attribute_file(spanish, attribute("ItemOut", "Fans")))
    work.write(TREE, node(1), node(2, 1, Attributes={"ChannelNodeName": "Kept"}))
    members = {
        "FieldSetId": "Fans",
        "InboundLinks": under(1, 2),
        "Resources": [resource("a"), resource("b", ResourceTitle="B")],
    }
    items = [item(11, ItemUPCCode=1, ItemOut=1), item(12, ItemOut=1), item(13, ItemUPCCode=3)]
    items = [one | {"OutboundLinks": [link("ItemBundle", "Product", 1)]} for one in items]
    work.publish(product(1, *items, **members))
    assert_no_id_dangles(work)
    assert work.cells("itemdataflex.csv", "Item#", "Structure_IDs") == [
        ("IR11", "2"),
        ("IR13", "2"),
    ]
    assert work.cells("bundles.csv", "Component_Item#", "Sequence") == [
        ("IR13", "1"),
        ("IR11", "1"),
    ]
    assert work.cells("media.csv", "File_Name", "Sequence") == [("b", "1")] * 2
    assert work.cells("item_structure_features.csv", "AttributeID") == []
    left_out = {entity for kind, entity in work.findings() if kind == "required_value_missing"}
    assert {"item 12", "category 1", "attribute ItemOut"} <= left_out


def test_an_id_may_be_transformed_if_every_column_of_it_is(work):
    work.sql(transform("attribute_id structure_id item_number target_number", "hashed_id(9)"))
    work.sql(transform("category_id parent_id category_ids", "prefix(c)"))
    assert work.with_sample().run().code == 0
    assert_no_id_dangles(work)
    assert {len(number) for number in work.cells("items.csv", "Item#")} == {9}


BROKEN = [
    (change("UPC", "csv_name = 'item.csv'"), "Did you mean items.csv?"),
    (change("UPC", "column_name = ' '"), "Give the column a header"),
    (change("EAN", "column_name = 'UPC'"), "Rename or delete"),
    (change("UPC", "source_type = 'field'"), "Use one of: inriver_field"),
    (change("UPC", "source_value = NULL"), "Name what fills"),
    (change("ID_Source", "source_value = 'idsource'"), "Did you mean id_source?"),
    (change("UPC", "transformation = 'uper'"), "Did you mean upper?"),
    (change("Item_Product", "transformation = 'lower'", "media.csv"), "same transformation"),
    (mapping("ProductId", "Item#", entity="Product"), "item_number_fields"),
    (mapping("ChannelNodeName", "Name", entity="ChannelNode"), "Use one of: Product, Item"),
    (mapping("ItemA", "A", "truncate"), "truncate(40)"),
    (decorator("product", "1", "purpose", "x"), "Use one of: attribute"),
    (decorator("item", "1", "legacy_id", ""), "Fill it in"),
    (decorator("item", "12", "legacy_id", "taken"), "item 11 already has"),
    (decorator("item", "11", "legacy_id", "second"), "Delete one row"),
    (setting("delimeter", ";"), "Did you mean delimiter?"),
    (setting("delimiter", ";;"), "one punctuation mark"),
    (setting("items.csv:quote_character", ","), "other than the delimiter"),
    (setting("encoding", "utf-16"), "utf-16-le"),
    (setting("line_ending", "cr"), "crlf or lf"),
    (setting("hold_rows_lost_percent", "101"), "0 to 100"),
    (setting("delta_mode", "merge"), "patch keeps"),
    (setting("stamp_time_zone", "Eastern"), "America/New_York"),
    (setting("items.csv:file_name", "out/items.csv"), "without a folder"),
    (setting("items.csv:file_name", "Media.csv"), "Choose another"),
]


def test_a_broken_row_stops_the_run_with_its_table_id_and_mend(work):
    work.sql(decorator("item", "11", "legacy_id", "taken"))
    work.publish(product(1, item(11)))
    before = sorted(work.out.rglob("*"))
    for statement, mend in BROKEN:
        table = statement.removeprefix("INSERT ").split()[1]
        work.sql(f"CREATE TABLE saved AS TABLE {table}")
        ((row_id,),) = work.sql(f"{statement} RETURNING id")
        result = work.generate("--force")
        assert result.code == 1, statement
        assert f"{table} row id {row_id}: " in result.err, statement
        assert mend in result.err
        work.sql(f"DELETE FROM {table}; INSERT INTO {table} TABLE saved; DROP TABLE saved")
    assert sorted(work.out.rglob("*")) == before


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        (transform("item_number target_number", "truncate(3)"), "IR11 and IR12 both IR1"),
        (transform("item_number target_number", "map(IR12=)"), "IR12 empty"),
        (transform("attribute_id", "hashed_id(1)"), "keeps ids apart"),
        (decorator("attribute", "ItemVoltage", "legacy_id", "ProductId"), "both be published"),
        ("DELETE FROM csv_template_config WHERE column_name = 'Item_Product'", "for its ids"),
        ("DELETE FROM settings WHERE name = 'bom'", "no row named bom"),
    ],
)
def test_configuration_that_would_spoil_the_feed_publishes_nothing(work, statement, message):
    work.publish(product(1, item(11), item(12)), product(2, item(21)))
    before = work.manifest()
    work.sql(statement)
    result = work.generate("--force")
    assert (result.code, message in result.err) == (1, True)
    assert work.manifest() == before
    assert message in work.problems()["failed-run"]["message"]


def test_the_default_dialect_is_utf_8_commas_and_crlf_and_an_empty_file_has_its_header(work):
    work.publish(product(1, item(11, ItemUPCCode='é,"')))
    assert work.feed()["bundles.csv"] == b"Item#,Component_Item#,Sequence\r\n"
    assert work.feed()["items.csv"].endswith('\r\nIR11,,,,,,,,"é,""",,,new\r\n'.encode())


def test_each_part_of_the_dialect_is_a_setting_for_all_files_or_for_one(work):
    chosen = {"delimiter": "tab", "quote_character": "'", "quoting": "all", "line_ending": "lf"}
    for name, value in (chosen | {"encoding": "utf-16-le", "bom": "true"}).items():
        work.set(name, value.replace("'", "''"))
    work.set("purpose.csv:delimiter", ";")
    work.publish(product(1, item(11, ItemUPCCode="it's\t😀")))
    assert work.feed()["purpose.csv"] == "\ufeff'AttributeID';'Purpose'\n".encode("utf-16-le")
    text = work.feed()["Item_free_attributes.csv"].decode("utf-16")
    _, row = csv.reader(io.StringIO(text), delimiter="\t", quotechar="'")
    assert row == ["IR11", "ItemUPCCode", "UPC", "1", "it's\t😀", "", ""]


def test_a_character_that_the_encoding_lacks_is_a_finding(work):
    work.set("items.csv:encoding", "cp1252")
    work.publish(product(1, item(11, ItemUPCCode="é😀")))
    assert b",\xe9?," in work.feed()["items.csv"]
    assert work.finding_counts() == {"character_replaced": 1}


def test_a_renamed_file_takes_the_place_of_the_old_one(work):
    work.publish(product(1, item(11)))
    work.set("items.csv:file_name", "Articles.csv")
    work.generate()
    assert (len(work.feed()), "items.csv" in work.feed()) == (12, False)
    assert parse_csv(work.feed()["Articles.csv"])[1][0] == "IR11"


def test_an_undecided_column_holds_the_run_until_it_has_a_source(work):
    work.sql(change("EAN", "source_type = 'undecided'"))
    result = work.with_sample().run("--bu", "gm")
    assert (result.code, "columns of items.csv: EAN" in result.err, work.feed()) == (1, True, {})
    work.sql(mapping("ItemEANCode", "EAN"))
    assert work.generate().code == 0


def test_a_number_that_is_written_like_an_older_one_gives_way(work):
    work.sql(transform("item_number target_number", "pad(5)"))
    work.write(delta(2), product(2, item(1, ItemLegacyPIMItemNo="0123")))
    work.publish(product(1, item(11, ItemLegacyPIMItemNo="123")))
    assert work.cells("items.csv", "Item#") == ["00123", "00IR1"]


def test_config_check_lists_each_broken_setting_of_one_file(work):
    for name in ("delimiter", "encoding", "format_decimal", "format_date"):
        work.set(name, "x")
    assert len(work.cli("config", "check").out.splitlines()) == 4
