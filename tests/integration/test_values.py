from decimal import Decimal

import pytest

from tests.support import ATTRIBUTE_FILE, attribute, attribute_file, delta, item, product

FREE, FEATURES = "Item_free_attributes.csv", "item_structure_features.csv"
TEXTS = [
    *('3/8" x "3/4"', "a,b", "a\nb\r\nc\rd", "a\u2028b\x85", "end\\", "C:\\temp", "\\N", "\\."),
    *("😀 é", "0123", "-40", "=1+1", " padded\t", "1e5", "null", "\x01\x02", "\ufeff", "\\u0000"),
]


def rendered(work, name, cases):
    """The rows that each JSON text gives, as the value of the attribute `name`."""
    line = '{"EntityId": %d, "Attributes": {"Filler": 1}, '
    line += '"Items": [{"EntityId": %d, "Attributes": {"Filler": 1, "%s": %s}}]}\n'
    work.publish(*((line % (n, n, name, given)).encode() for n, given in enumerate(cases)))
    rows = work.rows(FREE)
    return {
        given: [
            "/".join([row["Default_Value"], row["Value_es"], row["Value_fr-CA"]]).rstrip("/")
            for row in rows
            if row["Item_Product#"] == f"IR{n}"
        ]
        for n, given in enumerate(cases)
    }


@pytest.mark.parametrize("is_patched", [False, True])
def test_text_survives_exactly(work, is_patched):
    given = [*TEXTS, 123456789012345678901234567890]
    if is_patched:  # a record is copied as it came, but a merged one passes through Python
        work.write(delta(2), product(1, FieldSetId=None))
    work.publish(product(1, *(item(n, ItemUPCCode=value) for n, value in enumerate(given))))
    assert [i["Attributes"]["ItemUPCCode"] for i in work.live()["1"]["Items"]] == given
    assert work.cells("items.csv", "UPC") == list(map(str, given))
    assert work.cells(FREE, "Default_Value") == list(map(str, given))


def test_numbers_keep_their_digits_through_a_merge(work):
    digits = "0.12345678901234567890123456789012345678900"
    work.write(delta(1), b'{"EntityId": 1, "Attributes": {"A": %s}}' % digits.encode())
    work.deliver(delta(2), product(1, Attributes={"B": 1}))
    assert work.live()["1"]["Attributes"]["A"].as_tuple() == Decimal(digits).as_tuple()


def test_each_kind_of_value_has_its_rows(work):
    nothing = ["null", '""', "{}", "[]", '{"en": null, "es": ""}', '[null, ""]', '{"keys": []}']
    cases = {given: [] for given in nothing} | {
        "0": ["0"],
        "-0.0": ["0"],
        "false": ["false"],
        "true": ["true"],
        "12.0": ["12"],
        "1200": ["1200"],
        "1.50E+2": ["150"],
        "1e-7": ["0.0000001"],
        "1e21": ["1" + "0" * 21],
        '"a;b"': ["a;b"],
        '{"en": "a", "es": "b", "fr-CA": "c"}': ["a/b/c"],
        '{"es": "b"}': ["/b"],
        '{"en": "a", "de": "d"}': ["a"],
        '["a", null, 2.0]': ["a", "2"],
    }
    assert rendered(work, "ItemUPCCode", cases) == cases
    assert work.finding_counts() == {"locale_without_column": 1}


def test_a_choice_gives_its_allowed_label_else_the_records_else_its_key(work):
    cases = {
        '{"key": "EA", "value": "Mine"}': ["Each"],
        '{"key": "BX", "value": "Box"}': ["Box"],
        '{"key": "BX", "value": {"en": "Box", "es": "Caja"}}': ["Box/Caja"],
        '{"key": "BX", "value": null}': ["BX"],
        '"CS"': ["Case"],
        '"EA;CS"': ["EA;CS"],
    }
    assert rendered(work, "ItemItemQuantityType", cases) == cases


def test_several_values_are_a_row_each_or_are_joined_in_a_column(work):
    work.sql(
        "UPDATE csv_template_config SET source_value = 'ItemCountryofOrigin' "
        "WHERE column_name = 'UPC'"
    )
    cases = {
        '"US;XX; CA"': ["United States", "XX", "Canada"],
        '{"keys": ["MX", "DE", "FR"], "values": ["?", "Germany"]}': ["Mexico", "Germany", "FR"],
    }
    assert rendered(work, "ItemCountryofOrigin", cases) == cases
    assert work.cells(FREE, "Sequence") == [*"123123"]
    assert work.cells("items.csv", "UPC") == ["|".join(labels) for labels in cases.values()]


def test_a_value_is_a_feature_if_its_attribute_lists_the_items_structure(work):
    work.write(ATTRIBUTE_FILE, attribute_file(attribute("ItemA", "Fans"), attribute("ItemB")))
    items = [item(1, ItemA=1, ItemB=2), item(2, ItemA=3) | {"FieldSetId": "Pumps"}]
    work.publish(product(1, *items, FieldSetId="Fans"))
    assert work.cells("items.csv", "StructureID") == ["Fans", "Pumps"]
    assert work.cells(FEATURES, "StructureID", "Default_Value") == [("Fans", "1")]
    assert work.cells(FREE, "Default_Value") == ["2", "3"]


def test_attributes_and_structures_come_from_the_attribute_file_or_from_use(work):
    types = ["String", "Integer", "Double", "Boolean", "CVL", "CVLString", "LocaleString", "Xml"]
    defined = [attribute(f"Item{n}", DataType=kind) for n, kind in enumerate(types)]
    name = {"stringMap": {"en": "Size", "fr-CA": "Taille"}}
    defined.append(attribute("ProductSize", "Fans", Name=name, IsMultiValue=True, SortOrder=5))
    others = [
        {"EntityTypeId": "Resource", "Attributes": [attribute("ResourceA", "Pictures")]},
        {"StructureEntities": [{"Id": "Pumps", "Name": "All pumps"}]},
    ]
    work.write(ATTRIBUTE_FILE, attribute_file(*defined) + others)
    work.publish(product(1, item(1, ItemNew=1, ItemEmpty=None), FieldSetId="Odd"))
    text = "CHARACTER_STRING"
    heiler = [text, "INTEGER", "DECIMAL", "BOOLEAN", "CVL", "CVL", text, text]
    assert [",".join(row.values()) for row in work.rows("attributes.csv")] == [
        *(f"Item{n},Item{n},{kind},,,false" for n, kind in enumerate(heiler)),
        f"ProductSize,Size,{text},,Taille,true",
        f"ItemNew,ItemNew,{text},,,false",
    ]
    structures = work.cells("structures.csv", "StructureID", "StructureName")
    assert structures == [("Fans", "Fans"), ("Pumps", "All pumps"), ("Odd", "Odd")]
    assert [list(row.values()) for row in work.rows("attributemap.csv")] == [
        ["Fans", "ProductSize", "5"]
    ]
    assert work.finding_counts() == {"undefined_attribute": 1, "undefined_structure": 1}
