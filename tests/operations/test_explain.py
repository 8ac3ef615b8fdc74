import pytest

from tests.support import delta, item, product, snapshot, whole

FULL = "GEM/PRODUCT/2026/04/ecommerce_629037_full_20260401020000_001.jsonl"
APRIL_13 = "GEM/PRODUCT/2026/04/ecommerce_629037_20260413221143_001.jsonl"


@pytest.fixture
def work(work):
    work.with_sample().load()
    return work


def explained(work, name):
    return work.cli("explain", name, "--bu", "gm", "--json").json


def cells(answer, csv):
    return [cell for row in answer["rows"] if row["csv"] == csv for cell in row["cells"]]


def cell(answer, csv, column):
    return next(cell for cell in cells(answer, csv) if cell["column"] == column)


@pytest.mark.parametrize("number", ["1400000000011", "1400000000012", "1400000000021", "IR41"])
def test_the_explained_rows_are_the_published_rows(work, number):
    work.generate()
    answer = explained(work, number)
    for name in work.feed():
        shown = [
            {c["column"]: c["value"] for c in row["cells"]}
            for row in answer["rows"]
            if row["csv"] == name
        ]
        assert shown == [row for row in work.rows(name) if next(iter(row.values())) == number]
    assert work.cli("explain", number, "--bu", "gm").code == 0


def test_a_cell_names_its_field_its_heir_its_row_and_its_file(work):
    ((row_id,),) = work.sql(
        "SELECT id FROM csv_template_config WHERE column_name = 'Main_Supplier'"
    )
    assert cell(explained(work, "11"), "items.csv", "Main_Supplier") == {
        "column": "Main_Supplier",
        "value": "Northwind Supply",
        "source": "inriver_field ItemMainSupplier",
        "field": "ProductMainSupplier",
        "taken_from": "product",
        "configuration": f"csv_template_config {row_id}",
        "source_file": FULL,
    }
    own = cell(explained(work, "12"), "items.csv", "Main_Supplier")
    assert (own["field"], own["taken_from"]) == ("ItemMainSupplier", "item")


def test_a_value_names_the_file_that_last_changed_it(work):
    found = cells(explained(work, "11"), "item_structure_features.csv")
    files = {c["field"]: c["source_file"] for c in found if c["column"] == "Default_Value"}
    assert files == {"ItemVoltage": APRIL_13, "ItemCapacitance": FULL}


def test_an_empty_cell_names_the_file_that_cleared_its_field(work):
    work.write(delta(1), product(1, item(11, ItemUPCCode=None)))
    work.load()
    found = cell(explained(work, "11"), "items.csv", "UPC")
    assert (found["value"], found["source_file"]) == ("", delta(1))


def test_a_mapped_field_names_its_mapping_row(work):
    work.sql(
        "INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column) "
        "VALUES ('ItemVoltage', 'items.csv', 'UPC')"
    )
    found = cell(explained(work, "11"), "items.csv", "UPC")
    assert (found["value"], found["configuration"]) == ("370/440", "field_mapping 1")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("1400000000013", f"Item 13 of product 1 was removed by {APRIL_13} line 1"),
        ("31", f"Product 3 was deleted by {APRIL_13} line 4"),
        ("5", "quarantined"),
        ("2", "is a product"),
        ("777", "No record"),
    ],
)
def test_a_missing_item_has_its_reason(work, name, reason):
    answer = explained(work, name)
    assert not answer["is_in_feed"]
    assert reason in " ".join(answer["reasons"])


def test_an_item_that_lacks_a_required_value_says_which(work):
    work.sql("UPDATE csv_template_config SET required = true WHERE column_name = 'UPC'")
    answer = explained(work, "12")
    assert (answer["is_in_feed"], answer["rows"]) == (False, [])
    assert "because UPC is empty" in answer["reasons"][0]
    linked = cells(explained(work, "11"), "items.csv")
    assert linked[0]["value"] == "1400000000011"


def test_a_pruned_an_excluded_and_a_renumbered_item_each_say_so(work):
    work.write(snapshot(1), product(1, item(11, ItemLegacyPIMItemNo="NEW")))
    work.write(delta(2), product(7, item(71)))
    work.load()
    work.cli("prune", "--bu", "gm", "--yes")
    work.cli("exclude", delta(2), "--bu", "gm", "--yes")
    assert "pruned" in explained(work, "21")["reasons"][0]
    assert f"{delta(2)} is excluded" in explained(work, "71")["reasons"][0]
    assert "has another now" in explained(work, "1400000000011")["reasons"][0]


def test_a_quarantined_line_is_cited_only_for_an_id_that_it_holds_whole(work):
    work.write(delta(1), b'{"EntityId": 8, "Items": [{"EntityId": 123456, "Attr\n', product(6))
    work.load()
    assert "quarantined" in explained(work, "123456")["reasons"][0]
    assert "No record" in explained(work, "345")["reasons"][0]
    assert "No record" in explained(work, "a(b[\\")["reasons"][0]


def test_categories_that_the_nodes_decide_are_put_down_to_the_nodes(work):
    work.write(snapshot(1), whole(product(1, item(11))))
    work.load()
    found = cell(explained(work, "11"), "itemdataflex.csv", "Structure_IDs")
    assert (found["value"], found["field"], found["taken_from"]) == (
        "100_2",
        "OutboundLinks",
        "category",
    )
    assert found["source_file"] == "GEM/CHANNEL/ChannelStructure_001.jsonl"


def test_an_item_is_found_by_its_number_as_written(work):
    work.sql(
        "UPDATE csv_template_config SET transformation = 'prefix(G)' "
        "WHERE source_value IN ('item_number', 'target_number')"
    )
    answer = explained(work, "GIR41")
    assert (answer["item_id"], answer["item_number"]) == ("41", "GIR41")


@pytest.mark.parametrize("has_run", [False, True])
def test_an_item_is_found_by_any_cell_of_items_csv(work, has_run):
    if has_run:
        work.generate()
    work.deliver(delta(1), product(2, item(21, ItemEANCode='é"9')))
    assert explained(work, "012345678905")["item_id"] == "11"
    assert explained(work, 'é"9')["item_id"] == "21"
    assert [match["item_id"] for match in explained(work, "P1001")["matches"]] == ["11", "12"]
    assert "1400000000012" in work.cli("explain", "P1001", "--bu", "gm").out
    assert "Searched: every Item#" in explained(work, "12345678905")["reasons"][0]


def test_leading_zeros_do_not_make_a_value_another_items_id(work):
    assert "No record" in explained(work, "013")["reasons"][0]


def test_an_item_that_has_gone_is_found_by_its_values_and_old_number(work):
    work.generate()
    work.deliver(delta(1), product(1, item(11, ItemLegacyPIMItemNo="NEW")))
    work.generate()
    assert "was removed by" in explained(work, "RC-80")["reasons"][0]
    assert "has another now" in explained(work, "1400000000011")["reasons"][0]


def test_a_fragment_names_the_quarantined_line_even_after_a_patch(work):
    work.write(delta(1), b'{"EntityId": 8, "Items": [{"EntityId": 81, "Attr\n', product(6))
    work.deliver(delta(2), product(8, item(81, ItemVoltage="1")))
    fragment, line = explained(work, "81")["reasons"]
    assert ("send product 8 whole" in fragment, f"{delta(1)} line 1" in line) == (True, True)


def test_a_moved_item_that_was_deleted_names_its_last_product(work):
    work.write(delta(1), product(2, item(12, ItemLegacyPIMItemNo="1400000000012")))
    work.deliver(delta(2), {"EntityId": 2, "Deleted": True})
    assert f"Product 2 was deleted by {delta(2)}" in explained(work, "1400000000012")["reasons"][0]


def test_an_item_that_one_record_adds_and_removes_is_explained(work):
    work.deliver(delta(1), product(1, item(14), {"EntityId": 14, "Deleted": True}))
    assert f"Item 14 of product 1 was removed by {delta(1)}" in explained(work, "14")["reasons"][0]


def test_a_column_that_is_newer_than_the_last_run_is_searched(work):
    work.generate()
    work.sql(
        "INSERT INTO field_mapping (inriver_field, heiler_csv, heiler_column) "
        "VALUES ('ItemVoltage', 'items.csv', 'Voltage')"
    )
    assert explained(work, "208/230")["item_id"] == "21"


@pytest.mark.parametrize("written", ["É1".encode(), rb"\u00c91"])
def test_a_quarantined_line_is_found_by_text_that_is_not_ascii(work, written):
    work.deliver(delta(1), b'{"EntityId": 8, "Number": "%s", "Attr\n' % written, product(6))
    assert "quarantined" in explained(work, "É1")["reasons"][0].partition("Searched")[0]
