from tests.support import (
    ATTRIBUTE_FILE,
    attribute,
    attribute_file,
    deletion,
    delta,
    item,
    link,
    product,
    resource,
)


def legacy(entity_id, number):
    return item(entity_id, ItemLegacyPIMItemNo=number)


def test_each_item_of_a_live_product_has_a_row(work):
    work.publish(product(1, item(11), item(12)), product(2), product(3, item(31)), deletion(3))
    assert work.cells("items.csv", "Item#") == work.cells("itemdataflex.csv", "Item#")
    assert work.cells("items.csv", "Item#") == ["IR11", "IR12"]
    assert work.findings() == [("product_without_items", "product 2")]


def test_an_item_belongs_to_the_product_that_named_it_last(work):
    def owner(entity_id, *items):
        return product(entity_id, *items, Attributes={"ProductId": f"P{entity_id}"})

    work.write(delta(2), owner(1, item(11)))
    work.write(delta(3), owner(2))
    work.publish(owner(1, item(11), item(12)), owner(2, item(11), item(12)))
    assert work.cells("items.csv", "Item#", "ProductId") == [("IR11", "P1"), ("IR12", "P2")]
    assert work.finding_counts() == {"item_under_two_products": 2}


def test_the_item_number_is_the_items_own_legacy_number_and_the_lowest_id_keeps_it(work):
    items = [legacy(100, "A"), legacy(99, " A "), legacy(3, " "), legacy(4, 14), legacy(5, "IR3")]
    work.publish(product(1, *items, item(6), Attributes={"ItemLegacyPIMItemNo": "B"}))
    assert work.cells("items.csv", "Item#", "ID_Source") == [
        ("IR100", "new"),
        ("A", "migrated"),
        ("IR3", "new"),
        ("14", "migrated"),
        ("IR5", "new"),
        ("IR6", "new"),
    ]
    assert sorted(work.findings()) == [("shared_id", "item 100"), ("shared_id", "item 5")]


def test_the_item_numbers_fields_are_a_setting(work):
    work.set("item_number_fields", "ItemUPCCode, ItemLegacyPIMItemNo")
    work.publish(product(1, item(1, ItemUPCCode="U", ItemLegacyPIMItemNo="L"), legacy(2, "M")))
    assert work.cells("items.csv", "Item#") == ["U", "M"]


def test_a_published_item_number_that_changes_or_passes_on_raises_an_alert(work):
    work.publish(product(1, legacy(1, "A"), legacy(2, "B")))
    work.publish(product(1, legacy(1, "C")))
    assert "which became C" in work.problems()["item-number-changed"]["message"]
    result = work.publish(product(1, legacy(1, "C"), legacy(3, "B")))
    assert "Item#s that change: 1" in result.err
    assert "passed to item 3" in work.problems()["item-number-changed"]["message"]


def test_an_item_inherits_whole_values_wherever_it_has_none(work):
    inherited = {"ProductMainSupplier": {"en": "P", "es": "p"}}
    own = [None, "", {"en": None}, {"en": "I"}, 0]
    items = [item(n, ItemMainSupplier=value) for n, value in enumerate(own)]
    work.publish(product(1, *items, item(9), Attributes=inherited))
    assert work.cells("items.csv", "Main_Supplier") == ["P", "P", "P", "I", "0", "P"]
    values = work.cells("Item_free_attributes.csv", "AttributeID", "Attribute_Name", "Value_es")
    assert values == [("ItemMainSupplier", "Main Supplier", es) for es in [*"ppp", "", "", "p"]]


def test_a_pair_is_published_under_the_items_id_but_product_id_is_never_paired(work):
    names = ("ProductId", "ItemId", "ProductColor", "ItemColor", "ProductAlone")
    work.write(ATTRIBUTE_FILE, attribute_file(*map(attribute, names)))
    work.publish(product(1, item(11), Attributes=dict.fromkeys(names[::2], "x")))
    used = {"ProductId", "ItemColor", "ProductAlone"}
    assert set(work.cells("Item_free_attributes.csv", "AttributeID")) == used
    assert set(work.cells("attributes.csv", "AttributeID")) == used | {"ItemId"}


def test_each_column_takes_the_first_of_its_sources_that_has_a_value(work):
    names = "Manufacturer ManufacturerItemNo UPCCode EANCode GTINCode WatscoItemNo ItemQuantity"
    names += " ItemQuantityType SupplierShortDescriptionEN SupplierLongDescriptionEN"
    full = item(1, **{f"Item{name}": name for name in names.split()})
    work.publish(product(1, full, item(2), Attributes={"ProductShortDescription": "short"}))
    (first, second), (flex, _) = work.rows("items.csv"), work.rows("itemdataflex.csv")
    assert ",".join(first.values()) == (
        "IR1,,,SupplierShortDescriptionEN,SupplierLongDescriptionEN,Manufacturer,"
        "ManufacturerItemNo,,UPCCode,EANCode,GTINCode,new"
    )
    assert ",".join(flex.values()) == "IR1,GM,WatscoItemNo,ItemQuantity,ItemQuantityType,100_2"
    assert second["Short_Description"] == "short"


def test_media_are_the_items_then_the_products_with_each_file_once(work):
    own = [resource("b", ResourceTitle={"en": "Mine", "es": "Mío"}), resource(None)]
    shared = [resource("a"), resource("b", ResourceTitle="Theirs")]
    work.publish(product(1, item(11) | {"Resources": own}, Resources=shared))
    assert work.cells("media.csv", "File_Name", "Title", "Sequence") == [
        ("b", "Mine", "1"),
        ("a", "", "2"),
    ]
    assert work.finding_counts() == {
        "locale_without_column": 1,
        "repeated_file": 1,
        "resource_without_file": 1,
    }


def test_links_are_the_items_then_the_products_less_those_that_are_skipped(work):
    own = [
        link("Accessory", "Item", 22),
        link("Accessory", "Product", "2"),
        link("Accessory", "Item", 11),
        link("Accessory", "Item", 31),
        link("ItemResource", "Resource", 21),
        link("ItemBundle", "Item", 404),
        link("ItemBundle", "Item", 21),
    ]
    inherited = [link("ProductItem", "Item", 21), link("ProductBundle", "Product", 2)]
    work.publish(
        product(1, item(11) | {"OutboundLinks": own}, OutboundLinks=inherited),
        product(2, item(21), item(22)),
        product(3, item(31)),
        deletion(3),
    )
    assert work.cells("references.csv", "Item#", "Reference_Type", "Referenced_Item#") == [
        ("IR11", "Accessory", "IR22"),
        ("IR11", "Accessory", "IR21"),
    ]
    bundles = work.cells("bundles.csv", "Component_Item#", "Sequence")
    assert bundles == [("IR21", "1"), ("IR21", "2"), ("IR22", "3")]
    assert work.findings() == [("link_target_not_live", "item 11")] * 2


def test_the_bundle_link_types_are_a_setting(work):
    work.set("bundle_link_types", "Kit")
    links = [link("Kit", "Item", 12), link("ItemBundle", "Item", 12)]
    work.publish(product(1, item(11) | {"OutboundLinks": links}, item(12)))
    assert work.cells("bundles.csv", "Component_Item#") == ["IR12"]
    assert work.cells("references.csv", "Reference_Type") == ["ItemBundle"]
