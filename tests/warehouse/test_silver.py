"""Silver has what inRiver said, and when."""

from datetime import UTC, datetime
from decimal import Decimal

from pimbridge import database
from tests.support import (
    ATTRIBUTE_FILE,
    attribute,
    attribute_file,
    deletion,
    delta,
    item,
    link,
    product,
    snapshot,
)
from tests.warehouse.support import IN_ONE_WORKER, build, dump

pytestmark = IN_ONE_WORKER
VALUES = """
    SELECT attribute_id, sequence, locale, cvl_key, value_text, value_number, value_boolean,
        value_timestamp
    FROM silver_gm.item_values ORDER BY 1, 2, 3
"""


def definitions(label):
    return attribute_file(
        attribute("ItemAmps", "Motors", DataType="Double"),
        attribute("ItemCount", DataType="Integer"),
        attribute("ItemLaunch", DataType="DateTime"),
        attribute("ItemSafe", DataType="Boolean"),
        attribute("ItemUnit", DataType="CVL", AllowedValues={"EA": label}),
    )


def days(work, kind, key, entity_id):
    """The day of each version, negative for a deletion."""
    rows = work.sql(
        f"SELECT dbt_valid_from, is_deleted FROM silver_gm.{kind}_history "
        f"WHERE {key} = '{entity_id}' ORDER BY version"
    )
    return [-moment.day if is_deleted else moment.day for moment, is_deleted in rows]


def test_values_are_typed_and_follow_the_attribute_file(work):
    work.write(ATTRIBUTE_FILE, definitions("Each"))
    values = {
        "ItemAmps": [1.50, "n/a", "9" * 200_000],
        "ItemCount": "1e3",
        "ItemLaunch": ["2026-W19-1", "2026-05-04T00:30+23:00", "now", "0001-01-01T00:00+05:00"],
        "ItemSafe": ["TRUE", "yes"],
        "ItemText": {"es": "{{ 1 }} '); --"},
        "ItemUnit": "EA",
    }
    links = [link("Off", "Item", 1) | {"IsActive": False}, link("On", "Item", 2.0)]
    work.deliver(
        delta(1), product(1, item(11, **values) | {"OutboundLinks": links}), product(2, item(21))
    )
    build(work)
    untyped = (None, None, None)
    assert work.sql(VALUES) == [
        ("ItemAmps", 1, "en", None, "1.5", Decimal("1.5"), None, None),
        ("ItemAmps", 2, "en", None, "n/a", *untyped),
        ("ItemAmps", 3, "en", None, "9" * 200_000, *untyped),
        ("ItemCount", 1, "en", None, "1e3", *untyped),
        ("ItemLaunch", 1, "en", None, "2026-W19-1", None, None, datetime(2026, 5, 4, tzinfo=UTC)),
        (
            *("ItemLaunch", 2, "en", None, "2026-05-04T00:30+23:00", None, None),
            datetime(2026, 5, 3, 1, 30, tzinfo=UTC),
        ),
        ("ItemLaunch", 3, "en", None, "now", *untyped),
        ("ItemLaunch", 4, "en", None, "0001-01-01T00:00+05:00", *untyped),
        ("ItemSafe", 1, "en", None, "TRUE", None, True, None),
        ("ItemSafe", 2, "en", None, "yes", *untyped),
        ("ItemText", 1, "es", None, "{{ 1 }} '); --", *untyped),
        ("ItemUnit", 1, "en", "EA", "Each", *untyped),
    ]
    assert work.sql("TABLE silver_gm.field_set_attributes") == [("Motors", "ItemAmps")]
    assert work.sql(
        "SELECT sequence, link_type_id, linked_entity_id, is_active FROM silver_gm.entity_links"
    ) == [(1, "On", "2", True), (2, "Off", "1", False)]

    work.deliver(ATTRIBUTE_FILE, definitions({"en": "Piece", "es": "Pieza"}))
    assert build(work)["merged"] == {"channel_nodes": 0, "products": 1, "items": 1}
    assert [row[2:5] for row in work.sql(VALUES)[-2:]] == [
        ("en", "EA", "Piece"),
        ("es", "EA", "Pieza"),
    ]
    assert work.sql("TABLE silver_gm.cvl_values") == [("ItemUnit", "EA", "Piece", {"es": "Pieza"})]
    assert days(work, "items", "item_id", 11) == [1]


def test_only_a_change_makes_a_version_and_only_a_change_is_merged_again(work):
    def logo(title):
        return {"Resources": [{"EntityId": 900, "Attributes": {"ResourceTitle": title}}]}

    first = product(1, item(11, V=1) | logo("old"), item(12, V=1), Attributes={"P": 1})
    second = product(2, item(21, V=1) | logo("old"))
    work.write(snapshot(1), first, second)
    work.write(delta(2), product(1, item(11, V=2)), product(1, item(11, V=1)))
    work.write(delta(3), product("1", item(11, V=1, W=None), item(12) | {"Resources": []}))
    work.write(delta(4), product(1, item(11) | logo("new")))
    work.write(delta(5), product(2, item(21, V=2)), product(1, deletion(11, "Item")))
    work.write(delta(6), product(2, deletion(21, "Item")))
    work.deliver(snapshot(7), first, product(2), product(3, item(31)))
    build(work)
    assert days(work, "products", "product_id", 1) == [1]
    assert days(work, "items", "item_id", 11) == [1, 2, 2, -5, 7]
    assert days(work, "items", "item_id", 12) == [1]
    assert days(work, "resources", "resource_id", 900) == [1, 4, -6, 7]
    assert work.sql("SELECT attributes FROM silver_gm.resources_as_of('2026-05-05 18:00+00')") == [
        ({"ResourceTitle": "new"},)
    ]

    work.deliver(snapshot(8), first, product(2, item(22)))
    assert build(work)["merged"] == {"channel_nodes": 0, "products": 1, "items": 2}
    assert work.sql(
        "SELECT source_file_name, source_s3_uri FROM silver_gm.items WHERE item_id = '12'"
    ) == [(snapshot(1).rpartition("/")[2], str(work.export / snapshot(1)))]


def test_a_full_refresh_reports_and_repairs_what_differs_and_disturbs_no_reader(work):
    assert work.with_sample().run("--bu", "gm").code == 0
    build(work)
    work.sql("CREATE VIEW gold_gm.mine AS SELECT * FROM gold_gm.items")
    right = dump(work, "silver_gm"), dump(work, "gold_gm")
    work.sql("""
        UPDATE silver_gm.items_history SET attributes = '{}' WHERE item_id = '11' AND version = 1;
        INSERT INTO warehouse_gm.int_product_values (product_id) VALUES ('stray');
        DELETE FROM warehouse_gm.int_gold_item_values WHERE item_number = '1400000000021'
    """)
    with database.connect(work.dsn) as reader, reader.snapshot():
        for layer, relations in zip(("silver_gm", "gold_gm"), right, strict=True):
            reader.script("; ".join(f"TABLE {layer}.{name}" for name in relations))
        built = build(work, "--full-refresh", code=1)
        assert reader.script("TABLE gold_gm.mine").rowcount
    assert [(found["relation"], found["examples"]) for found in built["differences"]] == [
        ("silver_gm.items_history", ["11"]),
        ("warehouse_gm.int_gold_item_values", ["1400000000021"]),
        ("warehouse_gm.int_product_values", ["stray"]),
    ]
    assert built["warnings"] == [
        "Silver has values of attributes that the AttributeFile does not define. Rows: 1."
    ]
    assert (dump(work, "silver_gm"), dump(work, "gold_gm")) == right
