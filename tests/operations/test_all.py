"""The target all. In the sample, item 13 is live only in bk."""

import pytest

from pimbridge.config.layout import DAILY
from tests.support import delta, item, product, whole


@pytest.fixture
def work(work):
    work.with_sample().run()
    setting(work, "all_units", "gm, bk")
    setting(work, "all_configuration_unit", "gm")
    return work


def setting(work, name, value):
    statement = f"UPDATE settings SET value = '{value}' WHERE name = '{name}'"
    assert work.cli("sql", statement, "--bu", "all").code == 0


def column(work, name, header):
    return sorted(row[header] for row in work.rows(name, "all"))


def test_all_has_the_seven_daily_files_with_every_units_items(work):
    assert work.generate(unit="all").code == 0
    assert set(work.feed("all")) == set(DAILY)
    for name in DAILY:
        rows = {tuple(row.items()) for unit in ("gm", "bk") for row in work.rows(name, unit)}
        assert sorted(tuple(row.items()) for row in work.rows(name, "all")) == sorted(rows)


@pytest.mark.parametrize(("gm_day", "bk_day", "winner"), [(1, 2, "bk"), (2, 1, "gm")])
def test_an_item_in_two_units_comes_once_from_its_newest_record(work, gm_day, bk_day, winner):
    work.write(
        delta(gm_day, "GEM"),
        product(7, item(71, ItemManufacturer="gm"), Attributes={"ProductId": "P"}),
    )
    work.write(
        delta(bk_day, "BAK"),
        product(7, item(71, ItemManufacturer="bk"), Attributes={"ProductId": "P"}),
    )
    work.load()
    work.generate(unit="all")
    assert [
        row["Manufacturer"] for row in work.rows("items.csv", "all") if row["Item#"] == "IR71"
    ] == [winner]
    assert column(work, "Item_free_attributes.csv", "Item_Product#").count("IR71") == 2


def test_the_named_units_configuration_is_used(work):
    work.sql(
        "UPDATE csv_template_config SET column_name = 'Barcode' WHERE column_name = 'UPC'", "bk"
    )
    setting(work, "all_configuration_unit", "bk")
    work.generate(unit="all")
    assert "012345678905" in column(work, "items.csv", "Barcode")


@pytest.mark.parametrize(
    "clash", [item(11, ItemLegacyPIMItemNo="other"), item(99, ItemLegacyPIMItemNo="1400000000011")]
)
def test_units_that_disagree_on_an_item_number_hold_it(work, clash):
    work.write(delta(1, "BAK"), product(1, clash))
    work.load()
    result = work.generate(unit="all")
    assert (result.code, "disagree" in result.err, work.feed("all")) == (1, True, {})


def test_a_unit_in_shadow_holds_it(work):
    work.cli("shadow", "--bu", "bk")
    assert "bk: it is in shadow" in work.generate(unit="all").err


def test_a_held_unit_holds_it_and_no_other_unit(work):
    work.write(delta(1, "BAK"), {"EntityId": 1, "Deleted": True})
    work.load()
    assert [work.generate(unit=unit).code for unit in ("bk", "all", "gm")] == [1, 1, 0]
    assert "bk: its last run is held" in work.problems("all")["held-run"]["message"]


def test_an_unknown_unit_names_the_row_and_the_mend(work):
    setting(work, "all_units", "gm, nowhere")
    result = work.generate(unit="all")
    assert (result.code, "settings row id" in result.err, "bk, gm" in result.err) == (1, True, True)


def test_a_small_units_loss_holds_it_before_that_unit_has_run_and_after_a_forced_dry_run(work):
    work.write(delta(1, "BAK"), *(whole(product(n, item(1000 + n))) for n in range(100, 600)))
    work.write(delta(1), *(whole(product(n, item(5000 + n))) for n in range(700, 715)))
    work.run("--force")
    assert work.generate(unit="all").code == 0
    work.write(delta(2), *({"EntityId": n, "Deleted": True} for n in range(700, 715)))
    work.load()
    assert "gm: 15 of 19 items are gone" in work.generate(unit="all").err
    work.generate("--dry-run", "--force")
    assert "gm: its last run is held" in work.generate(unit="all").err
    assert "held-run" in work.problems()
    work.generate("--force")
    assert work.generate(unit="all").code == 0


@pytest.mark.parametrize("unit", ["gm", "bk"])
def test_an_item_has_the_number_that_its_own_unit_writes(work, unit):
    work.sql(
        "UPDATE csv_template_config SET transformation = 'prefix(X-)' "
        "WHERE source_value IN ('item_number', 'target_number')",
        unit,
    )
    work.run("--force")
    work.generate("--force", unit="all")
    own = {row["Item#"] for unit in ("gm", "bk") for row in work.rows("items.csv", unit)}
    assert set(column(work, "items.csv", "Item#")) == own
    assert set(column(work, "Item_free_attributes.csv", "Item_Product#")) == own


def test_an_item_has_its_own_units_fields_and_decorators_and_none_that_it_withholds(work):
    work.sql(
        "INSERT INTO csv_template_config (csv_name, column_name, source_type, source_value) VALUES "
        "('items.csv', 'Price', 'inriver_field', 'Item<UNIT>Price'), "
        "('items.csv', 'Rank', 'decorator', 'rank')"
    )
    work.sql(
        "INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value) "
        "VALUES ('item', '71', 'rank', 'top');"
        "UPDATE settings SET value = 'ItemCost' WHERE name = 'withheld_attributes'",
        "bk",
    )
    work.deliver(delta(1, "BAK"), whole(product(7, item(71, ItemBKPrice=5, ItemCost=3))))
    work.generate("--force", unit="all")
    (row,) = [row for row in work.rows("items.csv", "all") if row["Item#"] == "IR71"]
    assert (row["Price"], row["Rank"]) == ("5", "top")
    assert "ItemCost" not in column(work, "Item_free_attributes.csv", "AttributeID")
