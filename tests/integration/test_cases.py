"""The small exports in tests/cases, each of which once gave a wrong or a silent result."""

import shutil

from tests.support import ROOT

FREE = "Item_free_attributes.csv"


def run(work, case, folder="export"):
    shutil.copytree(ROOT / "tests/cases" / case / folder, work.export, dirs_exist_ok=True)
    assert work.run().code == 0


def values(work, attribute):
    rows = work.cells(FREE, "AttributeID", "Item_Product#", "Default_Value", "Value_es")
    return [row[1:] for row in rows if row[0] == attribute]


def test_an_inherited_choice_is_read_with_the_products_list(work):
    run(work, "paired-fields-other-cvl")
    assert values(work, "ItemStatus") == [("N11", "Approved", ""), ("N12", "In stock", "")]


def test_a_plain_label_keeps_the_records_translations(work):
    run(work, "cvl-translations-dropped")
    assert values(work, "ItemColor") == [("N11", "Red", "Rojo")]
    assert [text for _, text, _ in values(work, "ItemFinish")] == ["Matt", "Gloss", "Matt"]
    assert ("ItemFinish", "CVL") in work.cells("attributes.csv", "AttributeID", "AttributeDataType")


def test_item_numbers_that_only_look_different_are_one_number(work):
    run(work, "item-number-lookalikes")
    assert work.cells("items.csv", "Item#") == ["AB1", "IR12", "IR13", "IR14", "ab1", "IR16"]
    assert work.finding_counts() == {"shared_id": 4, "similar_ids": 1}


def test_an_items_own_category_counts(work):
    run(work, "item-linked-to-node")
    assert work.cells("itemdataflex.csv", "Structure_IDs") == ["C501"]


def test_index_orders_links_and_an_inactive_one_gives_no_row(work):
    run(work, "link-index-and-inactive")
    assert work.cells("bundles.csv", "Component_Item#", "Sequence") == [("N21", "1"), ("N22", "2")]
    assert work.rows("references.csv") == []


def test_a_products_links_to_its_own_items_are_no_references(work):
    run(work, "productitems-plural")
    assert (work.rows("references.csv"), work.findings()) == ([], [])


def test_a_files_second_role_is_a_finding(work):
    run(work, "image-in-two-roles")
    assert work.cells("media.csv", "File_Name") == ["front.jpg", "x/1.jpg", "y/1.jpg"]
    assert work.findings() == [("repeated_file", "item 11")]


def test_the_joining_character_in_a_value_is_a_finding(work):
    run(work, "separator-in-value")
    assert work.findings() == [("separator_in_value", "item 11")] * 2


def test_a_move_that_only_the_nodes_report_is_a_finding(work):
    run(work, "category-moved-on-node-only")
    assert work.findings() == []
    run(work, "category-moved-on-node-only", "later")
    assert work.cells("itemdataflex.csv", "Structure_IDs") == ["C501"]
    assert work.findings() == [("category_contradiction", "product 1")]
