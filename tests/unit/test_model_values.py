"""How a field's values are read, and what an item inherits."""

from copy import deepcopy
from decimal import Decimal

import pytest

from pimbridge.model.items import Origin, items_of_product
from pimbridge.model.values import Field, Value
from tests.support import attribute, item, link, product, resource, whole
from tests.unit.in_memory import Feed

FREE, FEATURES = "Item_free_attributes.csv", "item_structure_features.csv"
COLORS = Field(
    "text",
    is_cvl=True,
    labels={"r": "Red", "g": {"es": "Verde"}, "b": {"en": "Blue", "es": "Azul"}},
)


@pytest.mark.parametrize(
    ("raw", "text", "translations"),
    [
        ("r", "Red", {}),
        ({"key": "r", "value": {"en": "Own", "es": "Rojo"}}, "Red", {"es": "Rojo"}),
        ({"key": "b", "value": {"es": "Own", "de": "Blau"}}, "Blue", {"es": "Azul", "de": "Blau"}),
        ({"key": "g", "value": "Green"}, "Green", {"es": "Verde"}),
        ("g", "g", {"es": "Verde"}),
        ({"key": "x", "value": {"es": "Equis"}}, "x", {"es": "Equis"}),
    ],
)
def test_each_locale_has_the_lists_label_else_the_records_else_the_key(raw, text, translations):
    (value,) = COLORS.read(raw)
    assert (value.text, value.translations) == (text, translations)


@pytest.mark.parametrize("data_type", ["CVL", "CVLString", "CVLLocaleString", "cvlInteger"])
def test_every_type_that_starts_with_cvl_is_a_list(data_type):
    defined = attribute("ItemA", DataType=data_type, IsMultiValue=True, AllowedValues={"a": "A"})
    feed = Feed(product(1, item(11, ItemA="a;b")), attributes=[defined])
    assert feed.cells(FREE, "Default_Value") == ["A", "b"]
    assert feed.cells("attributes.csv", "AttributeDataType") == ["CVL"]


@pytest.mark.parametrize(
    ("value_type", "fitting", "misfits"),
    [
        ("decimal", [1, Decimal("1.5"), "-2.50"], ["call for price", "1,5", True, "NaN"]),
        ("integer", [1, Decimal("2.0"), "003"], [Decimal("1.5"), "12 pcs", False]),
        ("boolean", [True, "False"], [1, "yes"]),
        ("date", ["2020-04-18", "2020-04-18T10:00:00Z"], ["04/18/2020", "soon"]),
    ],
)
def test_a_value_that_contradicts_its_type_is_kept_as_text(value_type, fitting, misfits):
    noted = []
    values = Field(value_type).read(fitting + misfits, noted)
    assert [value.type for value in values] == [value_type] * len(fitting) + ["text"] * len(misfits)
    assert noted == [value.text for value in values[len(fitting) :]]


def test_a_wrong_type_is_a_finding_on_whatever_holds_it():
    names = ("ProductA", "ItemB", "ResourceC")
    own = item(11, ItemB={"en": "call"}) | {"Resources": [resource("a", ResourceC="x")]}
    feed = Feed(
        product(1, own, Attributes={"ProductA": "call"}),
        attributes=[attribute(name, DataType="Double") for name in names],
    )
    assert feed.found("wrong_type") == ["product 1", "item 11", "item 11"]
    assert feed.cells(FREE, "Default_Value") == ["call", "call"]


def test_a_value_is_read_with_the_field_that_holds_it_and_knows_its_origin():
    defined = [
        attribute("ProductStatus", DataType="CVL", AllowedValues={"2": "Approved"}),
        attribute("ItemStatus", DataType="CVL", AllowedValues={"2": "Discontinued"}),
    ]
    items = [item(11), item(12, ItemStatus="2"), item(13, ProductStatus="2")]
    feed = Feed(product(1, *items, Attributes={"ProductStatus": "2"}), attributes=defined)
    assert [
        (i.values["ItemStatus"], i.fields.origin("ItemStatus")) for i in feed.items.values()
    ] == [
        ((Value("Approved", key="2"),), Origin("ProductStatus", True)),
        ((Value("Discontinued", key="2"),), Origin("ItemStatus", False)),
        ((Value("Approved", key="2"),), Origin("ProductStatus", False)),
    ]


def test_an_item_without_a_structure_is_a_finding_unless_a_listed_field_gives_one():
    items = [item(11, ItemA=1), item(12, ItemA=2, ItemFamily={"key": "Fans", "value": "All fans"})]
    items.append(item(13, ItemA=3, ItemFamily="Fans") | {"FieldSetId": "Pumps\u200b"})
    feed = Feed(
        product(1, *items, FieldSetId=None),
        attributes=[attribute("ItemA", "Fans")],
        settings={"structure_fields": "ItemFamily"},
    )
    assert feed.cells("items.csv", "StructureID") == ["", "Fans", "Pumps"]
    assert feed.cells(FEATURES, "Default_Value") == ["2"]
    assert feed.found("item_without_structure") == ["item 11"]


def test_a_member_that_no_file_shows_is_a_finding():
    own = item(11) | {"SpecificationValues": [{"Value": 1}], "Empty": []}
    assert Feed(product(1, own)).found("unpublished_member") == ["member SpecificationValues"]


def test_the_model_changes_neither_its_product_nor_its_context():
    links = [link("Any", "Product", 2), link("Any", "Item", 404)]
    given = whole(
        product(1, item(11, ItemA=["a", "b"]), OutboundLinks=links, Resources=[resource("a")])
    )
    feed = Feed(given, product(2, item(21)))
    before = deepcopy((given, feed.context.numbers))
    assert items_of_product(given, feed.context) == feed.products[0]
    assert (given, feed.context.numbers) == before
    assert feed.products[0].looked_up == {"1", "11", "2", "21", "404"}
